import { hasSpaceAfter, wordRange, type Row, type Sentence } from '../conllu/sentence';
import type { Random } from '../trees/random';
import type { Architecture } from './model';
import type { RowPairs } from './numeric/graph';

// A word is two sums of hashed features, one of its spelling and one of its tags. There is no
// vocabulary and no language id, so any language can be read and learned. Stored models depend on
// every detail of this file.

/** Chances of hiding parts of the input while training, so that the parser copes without them. */
export interface InputDropout {
  /** All the spelling of one word. */
  readonly word: number;
  /** A single feature of the spelling. */
  readonly feature: number;
  /** One of LEMMA, XPOS and FEATS, in a whole sentence. */
  readonly column: number;
  /** Every column but FORM, in a whole sentence. */
  readonly tags: number;
}

export interface Hiding {
  readonly dropout: InputDropout;
  readonly random: Random;
}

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
  hiding?: Hiding,
): RowPairs {
  const { lexicalRows, tagRows } = architecture;
  const hidden = (part: keyof InputDropout): boolean =>
    hiding !== undefined && hiding.random() < hiding.dropout[part];
  const pairs: RowPairs = { from: [], to: [] };
  let position = 0;
  const addSpelling = (hash: number): void => {
    if (hidden('feature')) return;
    pairs.from.push(hash % lexicalRows);
    pairs.to.push(2 * position);
  };
  const addTag = (hash: number): void => {
    pairs.from.push(lexicalRows + (hash % tagRows));
    pairs.to.push(2 * position + 1);
  };

  for (const sentence of sentences) {
    addTag(hashOf('R', ''));
    position++;
    const tagged = !hidden('tags');
    const [lemmas, xpos, feats] = [0, 1, 2].map(() => tagged && !hidden('column'));
    const spacings = spacingOf(sentence);
    sentence.words.forEach((word, index) => {
      if (!hidden('word')) {
        spellingFeatures(word.form.toLowerCase(), addSpelling);
        if (lemmas && word.lemma !== '_') addSpelling(hashOf('l', word.lemma.toLowerCase()));
      }
      addTag(hashOf('C', shapeOf(word.form) + spacings[index]));
      addTag(hashOf('U', tagged ? word.upos : '_'));
      if (xpos && word.xpos !== '_') {
        addTag(hashOf('X', word.xpos, 0, word.xpos.length > LONGEST_XPOS ? 2 : word.xpos.length));
      }
      if (feats && word.feats !== '_') {
        for (const feature of word.feats.split('|')) addTag(hashOf('F', feature));
      }
      position++;
    });
  }
  return pairs;
}

/** Equal for two sentences exactly when the network reads the same from both. */
export function inputKey(sentence: Sentence): string {
  const spacings = spacingOf(sentence);
  const cells = ({ form, lemma, upos, xpos, feats }: Row, index: number): string =>
    `${form}\t${lemma}\t${upos}\t${xpos}\t${feats}\t${spacings[index]}`;
  return sentence.words.map(cells).join('\n');
}

function spellingFeatures(form: string, add: (hash: number) => void): void {
  add(hashOf('w', form));
  for (const length of SUFFIX_LENGTHS) {
    if (length < form.length) add(hashOf('s', form, form.length - length));
  }
  for (const length of PREFIX_LENGTHS) {
    if (length < form.length) add(hashOf('p', form, 0, length));
  }
}

function shapeOf(form: string): string {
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

/** FNV-1a of a one-letter kind and a stretch of text, with a final mix. 30 bits. */
function hashOf(kind: string, text: string, start = 0, end = text.length): number {
  let hash = Math.imul(0x811c9dc5 ^ kind.charCodeAt(0), 0x01000193);
  for (let index = start; index < end; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  }
  hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);
  return (hash ^ (hash >>> 13)) >>> 2;
}
