import type { PlacedSentence, Sentence } from '../sentence';
import type { SentenceCheck } from './check-sentence';

/** A block with the result of its own checks. */
export interface CheckedBlock {
  readonly placed: PlacedSentence;
  readonly check: SentenceCheck;
}

/** Follows a text from version to version, so that a keystroke costs no lookup for each sentence. */
export class CheckedText {
  /** One for each block. */
  checks: readonly SentenceCheck[] = [];
  readonly repeatedIds = new Set<string>();
  private blocks: readonly PlacedSentence[] = [];
  private readonly idCounts = new Map<string, number>();

  /** Gives the one block that changed, before and after, unless more did or a repeated id is involved. */
  update(
    blocks: readonly PlacedSentence[],
    check: (sentence: Sentence) => SentenceCheck,
  ): [before: CheckedBlock, after: CheckedBlock] | undefined {
    const old = this.blocks;
    let [start, oldEnd, end] = [0, old.length, blocks.length];
    while (start < Math.min(oldEnd, end) && isSame(old[start], blocks[start])) start++;
    while (start < Math.min(oldEnd, end) && isSame(old[oldEnd - 1], blocks[end - 1])) {
      oldEnd--;
      end--;
    }
    const removed = this.checks.slice(start, oldEnd);
    const added = blocks.slice(start, end).map(({ sentence }) => check(sentence));
    const idsLeft = removed.map((one) => this.tally(one, -1));
    const idsNow = added.map((one) => this.tally(one, 1));
    this.checks = this.checks.slice(0, start).concat(added, this.checks.slice(oldEnd));
    this.blocks = blocks;

    if (removed.length !== 1 || added.length !== 1 || idsLeft[0] > 0 || idsNow[0] > 1)
      return undefined;
    return [
      { placed: old[start], check: removed[0] },
      { placed: blocks[start], check: added[0] },
    ];
  }

  /** Gives the number of sentences that now have this one's id. */
  private tally({ sentId }: SentenceCheck, change: number): number {
    if (!sentId) return 0;
    const count = (this.idCounts.get(sentId.value) ?? 0) + change;
    if (count > 0) this.idCounts.set(sentId.value, count);
    else this.idCounts.delete(sentId.value);
    if (count > 1) this.repeatedIds.add(sentId.value);
    else this.repeatedIds.delete(sentId.value);
    return count;
  }
}

function isSame(first: PlacedSentence, second: PlacedSentence): boolean {
  return first === second || first.sentence === second.sentence;
}
