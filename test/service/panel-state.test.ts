import { expect, it } from 'vitest';
import { Pins } from '../../src/service/pages/panel/pins';
import { Revisions } from '../../src/service/pages/panel/revisions';
import type { Spot } from '../../src/service/state/treebank';
import { sentence } from '../support/sentences';

const annotated = (heads: (number | '_')[]) =>
  sentence(heads.map((head) => `w/X/${head}/dep`).join(' '));
const file = { uri: 'a.conllu' };
const spotOf = (heads: (number | '_')[], number = 1) =>
  ({ file, placed: { sentence: annotated(heads), number } }) as unknown as Spot;

it('keeps a pin on an annotated arc only while the file has the arc', () => {
  const pins = new Pins();
  const [before, after] = [spotOf([0, '_', '_']), spotOf([0, 1, '_'])];
  const [decided, tried] = [2, 3].map((word) => ({ word, head: 1, deprel: 'dep' }));
  pins.add(before, decided, true);
  pins.add(after, tried);
  expect([pins.of(after), pins.of(before)]).toEqual([[decided, tried], [tried]]);
});

it('outdates the panel’s actions on any change but its own', () => {
  const revisions = new Revisions();
  revisions.advance(spotOf(['_', '_']));
  const seen = revisions.current;
  revisions.expect(annotated([0, '_']).source);
  revisions.advance(spotOf([0, '_']));
  expect(revisions.isValid(seen)).toBe(true);
  revisions.advance(spotOf([0, 1]));
  expect([seen, seen + 1, seen + 2].map((revision) => revisions.isValid(revision))).toEqual([
    false,
    false,
    true,
  ]);
  revisions.expect(annotated([0, 1]).source);
  revisions.advance(spotOf([0, 1], 2));
  expect(revisions.isValid(seen + 2)).toBe(false);
});
