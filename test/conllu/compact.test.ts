import { expect, it } from 'vitest';
import { CompactSentence } from '../../src/conllu/compact';
import { sentence } from '../support/sentences';

const compact = (count: number) =>
  Array.from({ length: count }, (_, index) => new CompactSentence(sentence(`w${index}/X/0/root`)));
/** How many still have the rows that one pass gave them, when a second comes. */
const kept = (sentences: CompactSentence[]) =>
  sentences.map(({ rows }) => rows).filter((rows, index) => rows === sentences[index].rows).length;

it('keeps no rows from a pass over a file, however often it is made', () => {
  const file = compact(1000);
  expect([kept(file), kept(file), kept(file)]).toEqual([0, 0, 0]);
});

it('keeps the rows of sentences that are read in turn over and over', () => {
  const neighbours = compact(100);
  expect([kept(neighbours), kept(neighbours), kept(neighbours)].at(-1)).toBe(100);
  kept(compact(1000));
  expect(kept(neighbours)).toBe(100);
});
