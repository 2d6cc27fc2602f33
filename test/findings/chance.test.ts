import { describe, expect, it } from 'vitest';
import { fitLogistic, type Example } from '../../scripts/measuring/logistic-regression';
import { describeChance, headlineOf, priorOf } from '../../src/findings/chance';

it.each([
  [0, 'under 1 in 50'],
  [0.014, 'under 1 in 50'],
  [0.016, 'about 1 in 50'],
  [0.06, 'about 1 in 20'],
  // The odds of 1 in 10 and of 1 in 5 have the geometric mean 1:6, which is the chance 0.143.
  [0.14, 'about 1 in 10'],
  [0.145, 'about 1 in 5'],
  [0.26, 'about 1 in 4'],
  [0.4, 'about 1 in 3'],
  [0.5, 'about 1 in 2'],
  [0.6, 'about 2 in 3'],
  [0.74, 'about 3 in 4'],
  [0.8, 'about 4 in 5'],
  [0.94, 'about 9 in 10'],
  [0.95, 'over 9 in 10'],
  [1, 'over 9 in 10'],
])('the chance %d is %s', (chance, words) => expect(describeChance(chance)).toBe(words));

it('a headline leads with the chance, if there is one', () => {
  expect([headlineOf({ message: 'Odd', chance: 0.33 }), headlineOf({ message: 'Odd' })]).toEqual([
    'About 1 in 3 like this get corrected: Odd',
    'Odd',
  ]);
});

it('a kind’s own weights are added to the shared ones, and a sign without any counts for nothing', () => {
  const weights = { all: { base: -2, size: 1 }, lemma: { base: 0.5, size: 2 } };
  const signs = { size: 3, unheard: 7 };
  expect(['lemma', 'tag'].map((code) => priorOf(code, signs, weights))).toEqual([7.5, 1]);
});

describe('logistic regression', () => {
  /** Both outcomes, weighted as a thousand draws with these log odds would be on average. */
  const drawn = (values: Record<string, number>, logOdds: number): Example[] =>
    [true, false].map((outcome) => ({
      values: new Map(Object.entries(values)),
      outcome,
      weight: 1000 / (1 + Math.exp(outcome ? -logOdds : logOdds)),
    }));
  const flat = { mean: 0, precision: 1e-9 };

  it('recovers the coefficients of correlated signs', () => {
    const points = [
      [0, 0],
      [1, 1],
      [2, 1],
      [3, 2],
      [0, 1],
    ];
    const examples = points.flatMap(([x, y]) => drawn({ y, base: 1, x }, -4 + 2.5 * x - 0.75 * y));
    const fitted = fitLogistic(examples, new Map(['base', 'x', 'y'].map((name) => [name, flat])));
    expect([...fitted.values()]).toEqual([-4, 2.5, -0.75].map((one) => expect.closeTo(one, 6)));
  });

  it('balances a belief against the examples, and keeps one that no example bears on', () => {
    // At w = ln 3, four errors pull by 4 × (1 − 3/4) = 1, and a precision of 1 / ln 3 pulls back as hard.
    const errors = [{ values: new Map([['seen', 1]]), outcome: true, weight: 4 }];
    const beliefs = new Map([
      ['seen', { mean: 0, precision: 1 / Math.log(3) }],
      ['unseen', { mean: 1.5, precision: 1 }],
    ]);
    expect([...fitLogistic(errors, beliefs).values()]).toEqual([
      expect.closeTo(Math.log(3), 9),
      1.5,
    ]);
  });
});
