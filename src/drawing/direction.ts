export type TextDirection = 'ltr' | 'rtl';

/** The blocks that Unicode sets aside for right-to-left scripts, from Hebrew to Adlam. */
const RIGHT_TO_LEFT =
  /[\u0590-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFC\u{10800}-\u{10FFF}\u{1E800}-\u{1EFFF}]/u;
const FIRST_LETTER = /\p{L}/u;

const MIRRORED = new Map(
  ['()', '[]', '{}', '<>', '«»', '‹›', '⟨⟩'].flatMap(([left, right]) => [
    [left, right],
    [right, left],
  ]),
);

const LEFT_TO_RIGHT_ISOLATE = '\u2066';
const RIGHT_TO_LEFT_ISOLATE = '\u2067';
const POP_ISOLATE = '\u2069';

/** By a vote of the words, so that a Latin name at the start does not turn an Arabic sentence. */
export function sentenceDirection(words: readonly { readonly form: string }[]): TextDirection {
  const directions = words.map(({ form }) => wordDirection(form));
  const votes = (direction: TextDirection): number =>
    directions.filter((d) => d === direction).length;
  return votes('rtl') > 0 && votes('rtl') >= votes('ltr') ? 'rtl' : 'ltr';
}

/**
 * Makes a word safe to set in left-to-right text: it keeps its own direction and does not reorder
 * its neighbours. A word without letters follows the sentence, so that brackets face the right way.
 */
export function isolate(form: string, sentence: TextDirection = 'ltr'): string {
  const direction = wordDirection(form) ?? sentence;
  if (direction === 'rtl') return RIGHT_TO_LEFT_ISOLATE + form + POP_ISOLATE;
  return RIGHT_TO_LEFT.test(form) ? LEFT_TO_RIGHT_ISOLATE + form + POP_ISOLATE : form;
}

/**
 * For LaTeX, which knows no isolates: a word without letters that `isolate` made right-to-left,
 * as it would be displayed.
 */
export function withMirroredBrackets(text: string): string {
  return text.replace(/(?<=\u2067)[^\p{L}\u2069]+(?=\u2069)/gu, (word) => {
    const pieces = word.match(/\p{N}+(?:[.,:/]\p{N}+)*|./gsu) ?? [];
    const mirrored = pieces.map((piece) => MIRRORED.get(piece) ?? piece);
    return pieces.some((piece) => MIRRORED.has(piece)) ? mirrored.reverse().join('') : word;
  });
}

function wordDirection(form: string): TextDirection | null {
  const letter = FIRST_LETTER.exec(form)?.[0];
  if (letter === undefined) return null;
  return RIGHT_TO_LEFT.test(letter) ? 'rtl' : 'ltr';
}
