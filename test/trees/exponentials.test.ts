import { expect, it } from 'vitest';
import { exponentials } from '../../src/trees/exponentials';
import { seededRandom } from '../../src/trees/random';

it.each([1e-6, 1, 30, 705])('exponentials agree with Math.exp within ±%d', (range) => {
  const random = seededRandom(0);
  const logs = Float64Array.from({ length: 50_000 }, () => range * (2 * random() - 1));
  const errors = exponentials(logs).map((value, at) => Math.abs(value / Math.exp(logs[at]) - 1));
  expect(errors.reduce((most, error) => Math.max(most, error))).toBeLessThan(5e-16);
});

it('exponentials are exact at 0, and underflow and overflow as Math.exp does', () => {
  const logs = Float64Array.of(0, -0, -Infinity, -1e30, -745, -720, 710, Infinity, NaN);
  expect(exponentials(logs)).toEqual(logs.map(Math.exp));
});
