import { expect, it } from 'vitest';
import { scoreSystem } from '../../src/evaluation/scoring';
import { conllu, sentencesOf } from '../support/sentences';

const score = (gold: string, system: string) =>
  scoreSystem(sentencesOf(conllu(gold)), sentencesOf(conllu(system)), { subtypes: false });
const SYSTEM = 'the/DET/2/det tide/NOUN/3/nsubj rose/VERB/0/root fast/ADV/3/advmod';

it('leaves a word out of the measures whose cells the gold lacks', async () => {
  expect(
    await score('the/_/_/_ tide/NOUN/3/_ rose/VERB/0/root fast/ADV/3/advmod', SYSTEM),
  ).toMatchObject({ upos: 1, uas: 1, las: 1, clas: 1, mlas: 1, blex: 1 });
  expect(await score('the tide/NOUN/3/_ rose/VERB/0/root fast/ADJ/2/amod', SYSTEM)).toMatchObject({
    upos: 2 / 3,
    uas: 2 / 3,
    las: 1 / 2,
  });
});

it('leaves out the system’s words there too, however it divides them', async () => {
  expect(
    (await score('go/VERB/0/root uphill', 'go/VERB/0/root up/ADP/3/case hill/NOUN/1/obl')).las,
  ).toBe(1);
});

it('still counts against the system what only it leaves empty', async () => {
  expect((await score(SYSTEM, 'the tide rose/VERB/0/root fast/ADV/3/advmod')).las).toBe(1 / 2);
});

it('has no attachment score for a gold file without heads', async () => {
  expect(await score('the/DET tide/NOUN rose/VERB fast/ADV', SYSTEM)).toMatchObject({
    upos: 1,
    las: NaN,
  });
});
