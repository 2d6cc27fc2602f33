import type { Row, Sentence } from '../conllu/sentence';

/** The cells that every finished word has, and how to tell that one is not annotated yet. */
export const GAPS = {
  head: ({ head }: Row) => head === '_',
  deprel: ({ deprel }: Row) => deprel === '_',
  // The later parts of a word that was split by mistake may have no tag.
  upos: ({ upos, deprel }: Row) => upos === '_' && deprel !== 'goeswith',
};
export type Gap = keyof typeof GAPS;

/** How many words lack each cell, if any does. */
export type GapCounts = Partial<Record<Gap, number>>;

export function countGaps(counts: GapCounts, { words }: Sentence, gaps: readonly Gap[]): void {
  for (const gap of gaps) {
    const found = words.filter(GAPS[gap]).length;
    if (found > 0) counts[gap] = (counts[gap] ?? 0) + found;
  }
}
