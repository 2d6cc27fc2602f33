import { hashText } from '../../trees/random';
import { grouped } from '../since/origins';
import { NEAR_DUPLICATE, SPLIT_DOCUMENT } from './codes';
import { nameEntry, placeOfEntry, type Entry, type EntryFinding } from './entry';

/** Shorter sentences are alike by chance: in all their words, or in all but one. */
const FEWEST_WORDS = { same: 3, allButOne: 6 };

/** What a later part shares with an earlier one, short of whole sentences. @param parts Train first. */
export function overlapsAmong(parts: readonly (readonly Entry[])[]): EntryFinding[] {
  return parts.slice(1).flatMap((later, index) => {
    const earlier = parts.slice(0, index + 1).flat();
    return earlier.length > 0 ? [...splitDocuments(earlier, later), ...near(earlier, later)] : [];
  });
}

function splitDocuments(earlier: readonly Entry[], later: readonly Entry[]): EntryFinding[] {
  const starts = grouped(earlier, ({ document }) => (document ? [document] : []));
  return later.flatMap((entry) => {
    const [start] = starts.get(entry.document ?? '') ?? [];
    if (!start) return [];
    const message = `The document ‘${entry.document}’ is also at ${nameEntry(start)}. Keep it in one part.`;
    return [warning(entry, SPLIT_DOCUMENT, message)];
  });
}

function near(earlier: readonly Entry[], later: readonly Entry[]): EntryFinding[] {
  const repeated = new Set(earlier.map(({ text }) => text));
  const waiting = grouped(later, (entry) => (repeated.has(entry.text) ? [] : keysOf(entry)));
  const found = new Map<Entry, EntryFinding>();
  for (const other of waiting.size > 0 ? earlier : []) {
    for (const key of keysOf(other)) {
      const left = waiting.get(key)?.filter((entry) => {
        const difference = !found.has(entry) && differenceInWords(entry, other);
        if (difference) {
          const message = `This sentence is nearly ${nameEntry(other)}, in another part of the release: ${difference}.`;
          found.set(entry, warning(entry, NEAR_DUPLICATE, message));
        }
        return !found.has(entry);
      });
      if (left) waiting.set(key, left);
    }
  }
  return [...found.values()];
}

/**
 * Hashes of what stands before and after each word, and each space. Two sentences that are one
 * word apart have one of them in common, so no sentence is compared with all the others.
 */
function keysOf({ wording }: Entry): number[] {
  const words = wording.split(' ').map(hashText);
  if (words.length < FEWEST_WORDS.same) return [];
  const [before, after] = [words, words.toReversed()].map((hashes) => {
    let chain = 0;
    return [0, ...hashes.map((hash) => (chain = Math.imul(chain ^ hash, 0x9e3779b1) >>> 1))];
  });
  const key = (start: number, end: number): number =>
    (Math.imul(before[start], 31) + after[words.length - end]) >> 1;
  if (words.length < FEWEST_WORDS.allButOne - 1) return [key(0, 0)];
  return [key(0, 0), ...words.flatMap((_, at) => [key(at, at + 1), key(at + 1, at + 1)])];
}

/** Undefined if they are not near. */
function differenceInWords(entry: Entry, other: Entry): string | undefined {
  if (entry.wording === other.wording) return 'only capitals or punctuation differ';
  const [here, there] = [entry, other].map(({ wording }) => wording.split(' '));
  if (Math.max(here.length, there.length) < FEWEST_WORDS.allButOne) return undefined;
  for (const end of [-1, 0])
    while (here.length > 0 && here.at(end) === there.at(end))
      for (const words of [here, there]) words.splice(end, 1);
  const shown = ([word]: string[]): string => (word ? `‘${word}’` : 'nothing');
  const isNear = here.length <= 1 && there.length <= 1;
  return isNear ? `it has ${shown(here)} for ${shown(there)}` : undefined;
}

function warning(entry: Entry, code: string, message: string): EntryFinding {
  return [entry, { code, severity: 'warning', message, ...placeOfEntry(entry) }];
}
