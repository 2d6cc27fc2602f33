import { hasSpaceAfter, wordRange, type Row, type Sentence } from '../conllu/sentence';
import type { Random } from '../trees/random';
import { hashOf } from './hashing';
import type { Architecture } from './model';
import type { RowPairs } from './numeric/graph';

// A word is two sums of hashed features, one of its spelling and one of its tags. There is no
// vocabulary and no language id, so any language can be read and learned. Stored models depend on
// every detail of this file.

/** Chances of spoiling the spelling while training, so that the network copes with unknown words. */
interface SpellingNoise {
  /** All of it is left out, in a word that has a UPOS to go by. */
  readonly word: number;
  /** One feature is left out, or sometimes swapped for another, as an unknown one is by its hash. */
  readonly feature: number;
  readonly random: Random;
}

const SWAPPED_SHARE = 0.2;

const SUFFIX_LENGTHS = [1, 2, 3, 4];
const PREFIX_LENGTHS = [2, 3, 5];
/** Longer XPOS tags are positional and repeat FEATS; only their start is used. */
const LONGEST_XPOS = 6;

/**
 * Says which embeddings add up to which input row. Each sentence takes a position for ROOT and one
 * for each word; position p owns row 2p (spelling) and row 2p + 1 (tags).
 */
export function batchFeatures(
  sentences: readonly Sentence[],
  architecture: Architecture,
  { noise, isKnown }: { noise?: SpellingNoise; isKnown?: (spelling: number) => boolean } = {},
): RowPairs {
  const { lexicalRows, tagRows } = architecture;
  const happens = (chance = 0): boolean => noise !== undefined && noise.random() < chance;
  const pairs: RowPairs = { from: [], to: [] };
  let position = 0;
  const addSpelling = (hash: number): void => {
    if (isKnown?.(hash) === false) return;
    const spoilt = happens(noise?.feature);
    if (spoilt && !happens(SWAPPED_SHARE)) return;
    pairs.from.push(
      spoilt && noise ? Math.floor(noise.random() * lexicalRows) : hash % lexicalRows,
    );
    pairs.to.push(2 * position);
  };
  const addTag = (hash: number): void => {
    pairs.from.push(lexicalRows + (hash % tagRows));
    pairs.to.push(2 * position + 1);
  };

  for (const sentence of sentences) {
    addTag(hashOf('R', ''));
    position++;
    const spacings = spacingOf(sentence);
    sentence.words.forEach((word, index) => {
      if (word.upos === '_' || !happens(noise?.word)) spellingFeatures(word, addSpelling);
      addTag(hashOf('C', casingOf(word.form) + spacings[index]));
      addTag(hashOf('U', word.upos));
      if (word.xpos !== '_') {
        addTag(hashOf('X', word.xpos, 0, word.xpos.length > LONGEST_XPOS ? 2 : word.xpos.length));
      }
      if (word.feats !== '_') {
        for (const feature of word.feats.split('|')) addTag(hashOf('F', feature));
      }
      position++;
    });
  }
  return pairs;
}

/** Training leaves out much of the spelling, above all beside a tag, so all of it at once is too loud. */
const SPELLING_WEIGHTS = { tagged: 0.65, untagged: 0.95 };

/** For parsing: scales the summed rows of `batchFeatures`. */
export function weighSpellings(
  sentences: readonly Sentence[],
  sums: Float32Array,
  { embeddingWidth }: Architecture,
): void {
  let position = 0;
  for (const { words } of sentences) {
    position++;
    for (const { upos } of words) {
      const weight = upos === '_' ? SPELLING_WEIGHTS.untagged : SPELLING_WEIGHTS.tagged;
      const start = 2 * position++ * embeddingWidth;
      for (let at = start; at < start + embeddingWidth; at++) sums[at] *= weight;
    }
  }
}

/** Equal for two sentences exactly when the network reads the same from both. */
export function inputKey(sentence: Sentence): string {
  const spacings = spacingOf(sentence);
  const cells = ({ form, lemma, upos, xpos, feats }: Row, index: number): string =>
    `${form}\t${lemma}\t${upos}\t${xpos}\t${feats}\t${spacings[index]}`;
  return sentence.words.map(cells).join('\n');
}

export function spellingFeatures(word: Row, add: (hash: number) => void): void {
  const form = word.form.toLowerCase();
  add(hashOf('w', form));
  for (const length of SUFFIX_LENGTHS) {
    if (length < form.length) add(hashOf('s', form, form.length - length));
  }
  for (const length of PREFIX_LENGTHS) {
    if (length < form.length) add(hashOf('p', form, 0, length));
  }
  if (word.lemma !== '_') add(hashOf('l', word.lemma.toLowerCase()));
}

function casingOf(form: string): string {
  if (/^\p{Lu}/u.test(form)) return /^.\p{Lu}/u.test(form) ? 'upper' : 'title';
  if (/^\p{L}/u.test(form)) return 'letter';
  return /^\p{N}/u.test(form) ? 'digit' : 'sign';
}

/** What follows each word: a space, no space, or more of the same multiword token. */
function spacingOf(sentence: Sentence): string[] {
  const spacings: string[] = sentence.words.map((word) => (hasSpaceAfter(word) ? ' ' : '|'));
  for (const row of sentence.rows) {
    if (row.kind !== 'multiword') continue;
    const [first, last] = wordRange(row);
    spacings.fill('+', first - 1, last - 1);
    spacings.fill(hasSpaceAfter(row) ? ' ' : '|', last - 1, last);
  }
  return spacings;
}
