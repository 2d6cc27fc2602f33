import type { Row, Sentence } from '../../conllu/sentence';
import type { Random } from '../../trees/random';
import { untagged } from '../tags';

/** Chances of hiding parts of the input while training, so that the network copes without them. */
export interface InputDropout {
  /** All the spelling of one word that shows its tags. */
  readonly word: number;
  /** A single feature of the spelling. */
  readonly feature: number;
  /** One of LEMMA, XPOS and FEATS, in a whole sentence. */
  readonly column: number;
  /** Every column but FORM, in a whole sentence. The tagger learns from what is hidden. */
  readonly tags: number;
  /** Every column but FORM, in a random share of a sentence's words. */
  readonly someTags: number;
}

/** The sentence as the network is to read it, with some of its tags taken out. */
export function withHiddenTags(
  sentence: Sentence,
  dropout: InputDropout,
  random: Random,
): Sentence {
  const draw = random();
  const share = draw < dropout.tags ? 1 : draw < dropout.tags + dropout.someTags ? random() : 0;
  const columns = (['lemma', 'xpos', 'feats'] as const).filter(() => random() < dropout.column);
  const hide = (word: Row): Row => {
    if (random() < share) return untagged(word);
    return columns.reduce((shown, column) => ({ ...shown, [column]: '_' }), word);
  };
  return { ...sentence, words: sentence.words.map(hide) };
}
