import { expect, it } from 'vitest';
import { scoreSystem } from '../../src/evaluation/scoring';
import { stretchesOf } from '../../src/evaluation/stretches';
import { sentence } from '../support/sentences';

/** Sentences are separated by a slash with spaces around it. */
const file = (text: string) => text.split(' / ').map(sentence);

async function stretches(gold: string, system: string) {
  const texts: string[] = [];
  for await (const [{ characters }] of stretchesOf(file(gold), file(system)))
    texts.push(characters);
  return texts.filter(Boolean);
}

it('cuts where both files end a sentence with the same token', async () => {
  expect(
    await stretches(
      'fog lifts / we row / a shore / oars up',
      'fog lifts we / row / ashore / oars up',
    ),
  ).toEqual(['fogliftswerow', 'ashoreoarsup']);
});

it('reads neither file further than the stretch that it gives', async () => {
  let read = 0;
  function* endless() {
    for (; ; read++) yield sentence('waves break');
  }
  await stretchesOf(endless(), endless()).next();
  expect(read).toBe(0);
});

it('scores an arc across what only one file takes for a border', async () => {
  const gold = file('we/PRON/2/nsubj row/VERB/0/root home/ADV/2/advmod / rest/VERB/0/root');
  const system = file('we/PRON/2/nsubj row/VERB/0/root / home/ADV/0/root / rest/VERB/0/root');
  expect(await scoreSystem(gold, system, { subtypes: false })).toMatchObject({
    words: 1,
    sentences: 2 / 5,
    las: 3 / 4,
  });
});

it.each([
  ['a / b c / d', 'a / b x / d', 1, '‘xd’ here, ‘cd’ there'],
  ['a / b / c', 'a / b', 1, 'nothing more here, ‘c’ there'],
  ['a / b', 'a / b / c / d', 2, '‘cd’ here, nothing more there'],
])('names the sentence where ‘%s’ and ‘%s’ part', async (gold, system, index, quotes) => {
  await expect(stretches(gold, system)).rejects.toMatchObject({
    sentence: index,
    message: expect.stringContaining(quotes),
  });
});
