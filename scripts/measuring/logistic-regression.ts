import { logistic } from '../../src/findings/chance';

export interface Example {
  readonly values: ReadonlyMap<string, number>;
  readonly outcome: boolean;
  readonly weight: number;
}

/** A Gaussian belief in a coefficient, before any example. */
export interface Belief {
  readonly mean: number;
  readonly precision: number;
}

const STEPS = 25;

/** The most probable coefficients, by Newton's method. */
export function fitLogistic(
  examples: readonly Example[],
  beliefs: ReadonlyMap<string, Belief>,
): Map<string, number> {
  const [names, priors] = [[...beliefs.keys()], [...beliefs.values()]];
  const rows = examples.map(({ values }) =>
    [...values].map(([name, value]) => [names.indexOf(name), value]),
  );
  let fitted = priors.map(({ mean }) => mean);
  for (let step = 0; step < STEPS; step++) {
    const slope = priors.map(({ mean, precision }, at) => precision * (mean - fitted[at]));
    const curvature = priors.map(({ precision }, at) =>
      names.map((_, other) => (other === at ? precision : 0)),
    );
    examples.forEach(({ outcome, weight }, index) => {
      const row = rows[index];
      const expected = logistic(row.reduce((sum, [at, value]) => sum + fitted[at] * value, 0));
      for (const [at, value] of row) {
        slope[at] += weight * (Number(outcome) - expected) * value;
        for (const [other, second] of row)
          curvature[at][other] += weight * expected * (1 - expected) * value * second;
      }
    });
    const change = solved(curvature, slope);
    // Far from the optimum, a whole step can overshoot.
    const length = Math.max(1, ...change.map(Math.abs));
    fitted = fitted.map((value, at) => value + change[at] / length);
  }
  return new Map(names.map((name, at) => [name, fitted[at]]));
}

/** Gauss–Jordan elimination. The matrix is positive definite, so it needs no pivoting. */
function solved(matrix: readonly number[][], right: readonly number[]): number[] {
  let rows = matrix.map((row, at) => [...row, right[at]]);
  for (const at of right.keys()) {
    const pivot = rows[at].map((value) => value / rows[at][at]);
    rows = rows.map((row, other) =>
      other === at ? pivot : row.map((value, column) => value - row[at] * pivot[column]),
    );
  }
  return rows.map((row) => row[right.length]);
}
