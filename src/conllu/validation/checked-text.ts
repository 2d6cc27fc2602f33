import { changeBetween } from '../change';
import type { PlacedSentence, Sentence } from '../sentence';
import type { SentenceCheck } from './check-sentence';

/** A block with the result of its own checks. */
export interface CheckedBlock {
  readonly placed: PlacedSentence;
  readonly check: SentenceCheck;
}

/** Follows a text from version to version, so that a keystroke costs no lookup for each sentence. */
export class CheckedText {
  blocks: readonly PlacedSentence[] = [];
  /** One for each block. */
  checks: readonly SentenceCheck[] = [];
  readonly repeatedIds = new Set<string>();
  private readonly idCounts = new Map<string, number>();

  /** Gives the one block that changed, before and after, unless more did or a repeated id is involved. */
  update(
    blocks: readonly PlacedSentence[],
    check: (sentence: Sentence) => SentenceCheck,
  ): [before: CheckedBlock, after: CheckedBlock] | undefined {
    const change = changeBetween(this.blocks, blocks);
    const [start, end] = [change.start, change.start + change.removed.length];
    const removed = this.checks.slice(start, end);
    const added = change.added.map(({ sentence }) => check(sentence));
    const idsLeft = removed.map((one) => this.tally(one, -1));
    const idsNow = added.map((one) => this.tally(one, 1));
    this.checks = this.checks.slice(0, start).concat(added, this.checks.slice(end));
    this.blocks = blocks;

    if (removed.length !== 1 || added.length !== 1 || idsLeft[0] > 0 || idsNow[0] > 1)
      return undefined;
    return [
      { placed: change.removed[0], check: removed[0] },
      { placed: change.added[0], check: added[0] },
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
