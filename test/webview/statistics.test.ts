import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { roundAxis } from '../../webview/charts/axis';
import { histogram, partialRankCorrelation } from '../../webview/sentences/statistics';

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const dot = (a: number[], b: number[]) => sum(a.map((value, index) => value * b[index]));

function centredRanks(values: number[]) {
  return values.map((value) => sum(values.map((other) => Math.sign(value - other))) / 2);
}

/** The definition: correlate what is left of each after regressing it on the control. */
function correlationOfResiduals(a: number[], b: number[], control: number[]) {
  const c = centredRanks(control);
  const [x, y] = [a, b].map(centredRanks).map((ranks) => {
    const slope = dot(ranks, c) / (dot(c, c) || 1);
    return ranks.map((rank, index) => rank - slope * c[index]);
  });
  return dot(x, x) * dot(y, y) < 1e-9 ? null : dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}

describe('the partial rank correlation', () => {
  it('equals the correlation of residuals, ties included', () => {
    const small = fc.integer({ min: 0, max: 6 });
    fc.assert(
      fc.property(
        fc.array(fc.tuple(small, small, small), { minLength: 4, maxLength: 40 }),
        (rows) => {
          const [a, b, control] = [0, 1, 2].map((column) => rows.map((row) => row[column]));
          const expected = correlationOfResiduals(a, b, control);
          expect(partialRankCorrelation(a, b, control)).toEqual(
            expected === null ? null : expect.closeTo(expected, 9),
          );
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });

  it('is undefined when length explains everything, or nothing varies', () => {
    expect(partialRankCorrelation([1, 2, 3, 4], [2, 4, 6, 9], [5, 6, 7, 8])).toBeNull();
    expect(partialRankCorrelation([1, 2, 3, 4], [0, 0, 0, 0], [8, 6, 7, 5])).toBeNull();
  });
});

it('counts every value in a histogram, those off the axis too', () => {
  expect(histogram([-1e-17, 0, 0.9, 1, 3.5, 4, 99], 4, 4)).toEqual([3, 1, 0, 3]);
});

it.each([
  [0, [0, 0.5, 1]],
  [0.27, [0, 0.1, 0.2, 0.3]],
  [7800, [0, 2000, 4000, 6000, 8000]],
])('puts round ticks on an axis that reaches %f', (largest, ticks) => {
  expect(roundAxis('', largest).ticks).toEqual(ticks);
});
