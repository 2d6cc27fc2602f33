import type { PlacedSentence } from './sentence';

/** The one stretch in which two versions of a list of sentences differ. */
interface ChangedStretch {
  readonly start: number;
  readonly removed: readonly PlacedSentence[];
  readonly added: readonly PlacedSentence[];
}

/** An edit keeps the objects that it does not touch, so this compares no text. */
export function changeBetween(
  before: readonly PlacedSentence[],
  after: readonly PlacedSentence[],
): ChangedStretch {
  const isSame = (old: PlacedSentence, now: PlacedSentence): boolean =>
    old.sentence === now.sentence;
  let [start, oldEnd, end] = [before === after ? after.length : 0, before.length, after.length];
  while (start < Math.min(oldEnd, end) && isSame(before[start], after[start])) start++;
  while (start < Math.min(oldEnd, end) && isSame(before[oldEnd - 1], after[end - 1])) {
    oldEnd--;
    end--;
  }
  return { start, removed: before.slice(start, oldEnd), added: after.slice(start, end) };
}
