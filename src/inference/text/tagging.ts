import { setCells, type TextEdit } from '../../conllu/edits';
import { universalPart, type Row, type Sentence } from '../../conllu/sentence';
import { hidesWords } from '../../model/hidden-words';
import type { GivenCells } from '../../model/morphology/tagger';
import type { ScoredSentence } from '../scored-sentence';

export type TagCells = Pick<Row, 'lemma' | 'upos' | 'xpos' | 'feats'>;

export interface TaggingOptions {
  /** Holds the cells that are there. Otherwise the analyzer should ignore them all. */
  readonly keep: boolean;
  /** Predicts XPOS too, if the model knows any for the language. Otherwise it stays as it is. */
  readonly xpos?: boolean;
}

/**
 * The tags and lemma of each word. Undefined for another parser's output, which has no tagger,
 * and for a sentence whose words are hidden.
 */
export function predictTags(
  { sentence, tagger }: ScoredSentence,
  { keep, xpos }: TaggingOptions,
): TagCells[] | undefined {
  if (!tagger || hidesWords(sentence)) return undefined;
  return (keep ? tagger.analyse(givenCells(sentence)) : tagger.guesses()).map((tags, index) =>
    xpos && tags.xpos !== '_' ? tags : { ...tags, xpos: sentence.words[index].xpos },
  );
}

export function taggingEdits(sentence: Sentence, tags: readonly TagCells[]): TextEdit[] {
  return sentence.words.flatMap((row, index) => {
    const { lemma, upos, xpos, feats } = tags[index];
    return setCells(sentence, row, { lemma, upos, xpos, feats });
  });
}

export function lacksTags(sentence: Sentence): boolean {
  return givenCells(sentence).some(({ lemma, upos, feats }) =>
    [lemma, upos, feats].includes(undefined),
  );
}

/** `_` is also the FEATS of a tagged word that has none, and the lemma of a word's later parts. */
export function givenCells({ words }: Sentence): GivenCells[] {
  const hasFeatures = words.some(({ feats }) => feats !== '_');
  return words.map(({ form, lemma, upos, xpos, feats, deprel }) => {
    const isPart = universalPart(deprel) === 'goeswith';
    const given = (cell: string, mayBeEmpty = false): string | undefined =>
      cell !== '_' || mayBeEmpty ? cell : undefined;
    return {
      form,
      lemma: given(lemma, isPart),
      upos: given(upos),
      xpos: given(xpos, isPart),
      feats: given(feats, isPart || (upos !== '_' && hasFeatures)),
    };
  });
}
