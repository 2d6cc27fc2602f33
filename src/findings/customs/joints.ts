import {
  hasSpaceAfter,
  surfaceTokens,
  wordRange,
  type Row,
  type Sentence,
} from '../../conllu/sentence';
import type { Sighting } from '../../lexicon/customs';
import { headwordOf } from '../../lexicon/lexicon';

export const IN_RANGE = 'range';

/** Two words without a space between them. The outcome tells whether a multiword token holds both. */
export interface Joint extends Sighting {
  /** The one of the two whose other uses are counted. */
  readonly clitic: Row;
  /** The token of each. In a range they are the same. */
  readonly tokens: readonly [Row, Row];
}

const FUNCTION_TAGS = new Set(['ADP', 'AUX', 'CCONJ', 'DET', 'PART', 'PRON', 'SCONJ']);
const LETTER = /\p{L}/u;

export function jointsIn(sentence: Sentence): Joint[] {
  const { words } = sentence;
  const joints: Joint[] = [];
  const see = (second: number, tokens: Joint['tokens']): void => {
    const pair = [words[second - 2], words[second - 1]];
    if (!pair.every((word) => word && LETTER.test(word.form))) return;
    const outcome = tokens[0] === tokens[1] ? IN_RANGE : '';
    pair.forEach((clitic, side) => {
      if (FUNCTION_TAGS.has(clitic.upos))
        joints.push({
          context: `joint ${side} ${headwordOf(clitic.form)}`,
          outcome,
          clitic,
          tokens,
        });
    });
  };
  let previous: Row | undefined;
  for (const token of surfaceTokens(sentence)) {
    if (previous && !hasSpaceAfter(previous)) see(parseInt(token.id), [previous, token]);
    previous = token;
    if (token.kind !== 'multiword') continue;
    // Words that do not spell their token could not do without it.
    const parts = wordsOfToken(sentence, token);
    if (parts.map(({ form }) => form).join('') === token.form)
      for (const { id } of parts.slice(1)) see(Number(id), [token, token]);
  }
  return joints;
}

export function wordsOfToken({ words }: Sentence, token: Row): readonly Row[] {
  if (token.kind !== 'multiword') return [token];
  const [first, last] = wordRange(token);
  return words.slice(first - 1, last);
}
