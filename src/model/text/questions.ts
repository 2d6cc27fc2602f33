import { numbers, type HashedQuestion } from '../classifier';
import { hashOf, joined } from '../hashing';
import { respelled, type LetterVariants } from '../letter-variants';
import { shapeOf, type Letters } from './letters';

// What the tokenizer asks its classifier. Stored models depend on every detail of this file.

/** What may lie between two letters. A `word` boundary is one inside a multiword token. */
export const GAPS = ['none', 'word', 'token'] as const;
export type Gap = (typeof GAPS)[number];

const ADDRESS = /\b(?:[a-z]+:\/\/|www\.)\S+|[\w.+-]{1,64}@[\w.-]+/gi;
const [UPPER, LOWER] = ['A', 'a'].map((kind) => hashOf('k', kind));

/**
 * Numbers the features, so that equal hashes in different roles stay apart, and gives each twice:
 * for all varieties, and for this one (Daumé 2007).
 */
export function sharedAndOwn(task: string, variety: number, values: readonly number[]): number[] {
  const first = hashOf('t', task);
  const features = new Array<number>(2 * values.length);
  for (let role = 0; role < values.length; role++) {
    features[2 * role] = joined(first + role, values[role]);
    features[2 * role + 1] = joined(features[2 * role], variety);
  }
  return features;
}

export function keyOf(variety: number, ...parts: string[]): string {
  return `${variety}\t${parts.join('\t')}`;
}

/** For each letter but the first: what lies before it? In `abc|def`, capitals name the letters' kinds. */
export function gapQuestions(
  letters: Letters,
  variety: number,
): (letter: number, more?: readonly number[]) => HashedQuestion {
  const { hashes, kinds } = letters;
  const spaced = (letter: number): boolean => letters.hasSpaceBefore(letter);
  const caseless = kinds.map((kind) => (kind === UPPER ? LOWER : kind));
  const chunks = letters.stretches(hashes, spaced);
  const runs = letters.stretches(hashes, (at) => spaced(at) || caseless[at] !== caseless[at - 1]);
  const shapes = letters.stretches(kinds, spaced, (hash, kind, previous) =>
    kind === previous ? hash : joined(hash, kind),
  );
  const inAddress = new Uint8Array(letters.text.length);
  for (const { 0: address, index } of letters.text.matchAll(ADDRESS)) {
    inAddress.fill(1, index + 1, index + address.length);
  }
  // The nearest letter of the chunk before, and of the chunk after; at the text's ends, the outermost.
  const previous = hashes.map(() => 0);
  const next = hashes.map(() => letters.count - 1);
  for (let at = 1, back = letters.count - 2; at < letters.count; at++, back--) {
    previous[at] = spaced(at) ? at - 1 : previous[at - 1];
    next[back] = spaced(back + 1) ? back + 1 : next[back + 1];
  }

  // A letter further from the gap also tells whether a space lies on its way there.
  const leftOf = (values: readonly number[], at: number): number =>
    at < 0 ? 0 : values[at] + Number(spaced(at + 1));
  const rightOf = (values: readonly number[], at: number): number =>
    at < letters.count ? values[at] + Number(spaced(at)) : 0;

  const options = numbers(GAPS.length);
  return (right, more = []) => {
    const left = right - 1;
    const [a, b, c] = [leftOf(hashes, left - 2), leftOf(hashes, left - 1), hashes[left]];
    const [d, e, f] = [hashes[right], rightOf(hashes, right + 1), rightOf(hashes, right + 2)];
    const [B, C, D, E] = [
      leftOf(kinds, left - 1),
      kinds[left],
      kinds[right],
      rightOf(kinds, right + 1),
    ];
    const [bc, cd, de, CD] = [joined(b, c), joined(c, d), joined(d, e), joined(C, D)];
    const [before, after] = [chunks.upTo[left], chunks.from[right]];
    const [runBefore, runAfter] = [runs.upTo[left], runs.from[right]];
    const following = next[right];
    const [runFurtherBefore, runFurtherAfter] = [
      leftOf(runs.upTo, left - 1),
      rightOf(runs.from, right + 1),
    ];
    const values = [
      0,
      b,
      c,
      d,
      e,
      bc,
      cd,
      de,
      joined(a, bc),
      joined(bc, d),
      joined(c, de),
      joined(de, f),
      joined(bc, de),
      CD,
      joined(B, CD),
      joined(CD, E),
      joined(joined(B, CD), E),
      joined(c, D),
      joined(C, d),
      before,
      after,
      joined(before, after),
      joined(runBefore, D),
      joined(C, runAfter),
      joined(runBefore, runAfter),
      joined(joined(runFurtherBefore, c), D),
      joined(joined(runFurtherAfter, d), C),
      joined(joined(runFurtherBefore, c), runAfter),
      joined(joined(runFurtherAfter, d), runBefore),
      joined(shapes.upTo[left], shapes.from[right]),
      joined(shapes.upTo[left], D),
      joined(C, shapes.from[right]),
      joined(shapes.from[right], kinds[following]),
      joined(after, chunks.from[following]),
      joined(before, chunks.upTo[previous[left]]),
      joined(inAddress[letters.starts[right]], CD),
      joined(inAddress[letters.starts[right]], Number(following === right + 1)),
    ];
    const features = sharedAndOwn(spaced(right) ? 'space' : 'gap', variety, values);
    features.push(...more);
    return { features, options };
  };
}

export interface Token {
  readonly form: string;
  readonly spaceAfter: boolean;
  /** More than one in a multiword token. */
  readonly words: readonly string[];
}

/** The tokens as the questions are to read them. */
export function respelledTokens(tokens: readonly Token[], variants: LetterVariants): Token[] {
  return tokens.map((token) => ({ ...token, form: respelled(token.form, variants) }));
}

/** For each token but the first: does a sentence start here? The second option is yes. */
export function sentenceQuestions(
  tokens: readonly Token[],
  variety: number,
): (token: number) => HashedQuestion {
  const forms = tokens.map(({ form }) => hashOf('w', form));
  const folded = tokens.map(({ form }) => hashOf('w', form.toLowerCase()));
  const shapes = tokens.map(({ form }) => hashOf('k', shapeOf(form)));
  const endings = tokens.map(({ form }) => hashOf('s', form, Math.max(form.length - 2, 0)));
  const [since, until] = [runLengths(tokens), runLengths(tokens.toReversed()).reverse()];
  const options = numbers(2);
  return (right) => {
    const left = right - 1;
    const [a, b, c, d, e, f] = [-3, -2, -1, 0, 1, 2].map((to) => folded[right + to] ?? 0);
    const [A, B, C, D, E, F] = [-3, -2, -1, 0, 1, 2].map((to) => shapes[right + to] ?? 0);
    const gap = Number(tokens[left].spaceAfter) + 2 * Number(tokens[left - 1]?.spaceAfter ?? true);
    const CD = joined(joined(C, D), gap);
    const values = [
      gap,
      b,
      c,
      forms[right],
      e,
      joined(b, c),
      joined(c, forms[right]),
      joined(forms[right], e),
      joined(C, gap),
      joined(D, gap),
      CD,
      joined(B, CD),
      joined(CD, E),
      joined(joined(B, CD), E),
      joined(joined(A, B), CD),
      joined(joined(E, F), CD),
      joined(c, D),
      joined(C, d),
      joined(CD, d),
      joined(b, CD),
      joined(CD, e),
      joined(a, CD),
      joined(CD, f),
      joined(endings[left], D),
      joined(endings[left - 1] ?? 0, C),
      joined(CD, Number(tokens[right].spaceAfter)),
      joined(CD, Math.min(tokens[left - 1]?.form.length ?? 0, 5)),
      joined(CD, magnitude(right)),
      joined(CD, magnitude(tokens.length - right)),
      joined(CD, magnitude(since[left])),
      joined(CD, magnitude(until[right])),
      joined(magnitude(since[left]), magnitude(until[right])),
    ];
    return { features: sharedAndOwn('sentence', variety, values), options };
  };
}

/** Is the token what it seems (the first option), or does it stand for one of these series of words? */
export function expansionQuestion(
  tokens: readonly Token[],
  token: number,
  expansions: readonly (readonly string[])[],
  variety: number,
): HashedQuestion {
  const [a, b, c, d] = [-2, -1, 0, 1].map((to) => tokens[token + to]?.form.toLowerCase() ?? '');
  const context = [a, b, d, b.slice(-2), d.slice(-2), shapeOf(tokens[token].form), ''];
  return {
    features: sharedAndOwn(
      'expansion',
      variety,
      context.map((text) => hashOf('w', `${c} ${text}`)),
    ),
    options: [0, ...expansions.map((words) => hashOf('e', words.join(' ')))],
  };
}

/** For each token, how many lie between it and the last that could end a sentence. */
function runLengths(tokens: readonly Token[]): number[] {
  let length = 0;
  return tokens.map(({ form }) => {
    const before = length++;
    if (/^\p{Sentence_Terminal}+$/u.test(form)) length = 0;
    return before;
  });
}

function magnitude(count: number): number {
  return Math.min(32 - Math.clz32(count), 6);
}
