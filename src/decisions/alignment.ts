import { diffArrays } from 'diff';
import type { Row, Sentence } from '../conllu/sentence';

export interface WordOf {
  readonly sentence: Sentence;
  /** Counted from 1. */
  readonly word: number;
  readonly row: Row;
}

/** For each word of some sentences, the word that it was before they were split, joined or retokenised. */
export function formerWords(
  before: readonly Sentence[],
  after: readonly Sentence[],
): [now: WordOf, then: WordOf][] {
  const [old, fresh] = [before, after].map((sentences) =>
    sentences.flatMap((sentence) =>
      sentence.words.map((row, index) => ({ sentence, word: index + 1, row })),
    ),
  );
  const pairs: [WordOf, WordOf][] = [];
  let gone: WordOf[] = [];
  const comparator = ({ row: a }: WordOf, { row: b }: WordOf): boolean =>
    a.form === b.form && a.upos === b.upos && a.deprel === b.deprel;
  for (const { added, removed, count } of diffArrays(old, fresh, { comparator })) {
    const [left, come] = [added ? [] : old.splice(0, count), removed ? [] : fresh.splice(0, count)];
    for (const [index, now] of come.entries()) {
      // A word that was split, merged or respelled is known by what it has kept.
      const then = added
        ? (gone.find(({ row }) => row.form === now.row.form) ??
          gone.find(({ row }) => row.deprel === now.row.deprel && row.upos === now.row.upos))
        : left[index];
      if (then) pairs.push([now, then]);
    }
    gone = removed ? left : [];
  }
  return pairs;
}
