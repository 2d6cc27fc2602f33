export interface Example {
  readonly inputs: readonly number[];
  readonly isPositive: boolean;
  readonly weight: number;
}

/** By Newton's method, with a Gaussian prior of precision `penalty` on every weight. */
export function fitLogistic(examples: readonly Example[], penalty: number): number[] {
  let weights = examples[0].inputs.map(() => 0);
  for (let iteration = 0; iteration < 12; iteration++) {
    // Each row of the Hessian, with the gradient's entry after it.
    const system = weights.map((weight, row) => [
      ...weights.map((_, column) => (row === column ? penalty : 0)),
      -penalty * weight,
    ]);
    for (const { inputs, isPositive, weight } of examples) {
      const probability = 1 / (1 + Math.exp(-dot(weights, inputs)));
      inputs.forEach((input, row) => {
        inputs.forEach(
          (other, column) =>
            (system[row][column] += weight * probability * (1 - probability) * input * other),
        );
        system[row][inputs.length] += weight * (Number(isPositive) - probability) * input;
      });
    }
    const step = solve(system);
    weights = weights.map((weight, index) => weight + step[index]);
  }
  return weights;
}

export function dot(a: readonly number[], b: readonly number[]): number {
  return a.reduce((sum, value, index) => sum + value * b[index], 0);
}

/** Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting. */
function solve(system: number[][]): number[] {
  system.forEach((pivotRow, pivot) => {
    for (const row of system) {
      const factor = row === pivotRow ? 0 : row[pivot] / pivotRow[pivot];
      row.forEach((value, column) => (row[column] = value - factor * pivotRow[column]));
    }
  });
  return system.map((row, index) => row[system.length] / row[index]);
}
