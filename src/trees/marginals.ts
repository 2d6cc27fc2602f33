import type { LogWeights } from './log-weights';
import { scratchBuffer } from './scratch';
import type { ArcMatrix } from './tree';

export interface Solution {
  readonly marginals: ArcMatrix;
  /** ln Z of the shifted weights. */
  readonly logPartition: number;
}

/** A weight that underflows can be magnified by every small pivot; within this it stays nothing. */
const GREATEST_MAGNIFICATION = 1e280;

const weightBuffer = scratchBuffer(Float64Array);
const gradientBuffer = scratchBuffer(Float64Array);

/**
 * Marginals and ln Z by the matrix-tree theorem, or null if the weights span too many orders of
 * magnitude for plain numbers.
 *
 * Inverting the Laplacian fails when words prefer each other strongly, as its diagonal then cancels.
 * The elimination of Grassmann, Taksar and Heyman (1985) never subtracts, and its reverse pass gives
 * ∂ ln Z / ∂ weight, which times the weight is the marginal.
 */
export function plainMarginals(logWeights: LogWeights): Solution | null {
  const { size, anchor, singleRoot } = logWeights;
  const width = size + 1;
  const values = new Float64Array(size * width);
  for (let index = 0; index < values.length; index++) {
    values[index] = Math.exp(logWeights.values[index]);
  }
  if (size === 0) return { marginals: { size, values }, logPartition: 0 };

  const weights = weightBuffer(values.length);
  weights.set(values);
  swapWithFirstWord(weights, size, anchor);
  let magnification = 1;
  for (let row = 0; row < values.length; row += width) {
    magnification = Math.max(magnification, values[row]);
  }
  const pivots = eliminate(weights, size, singleRoot);
  let logPartition = 0;
  for (const pivot of pivots) {
    logPartition += Math.log(pivot);
    if (!(pivot >= 1)) magnification /= pivot;
  }
  if (!(magnification < GREATEST_MAGNIFICATION)) return null;

  const gradients = differentiate(weights, pivots, singleRoot);
  swapWithFirstWord(gradients, size, anchor);
  for (let index = 0; index < values.length; index++) {
    const marginal = values[index] * gradients[index];
    values[index] = marginal > 1 ? 1 : marginal > 0 ? marginal : 0;
  }
  return { marginals: { size, values }, logPartition };
}

/**
 * Eliminates words from the last to the second, and returns each word's pivot: the total weight of
 * its remaining heads, ROOT's left out for one root. Its row is divided by that, and each word that
 * points to it inherits the row. The first word's pivot is its root weight. Z is their product.
 */
function eliminate(weights: Float64Array, size: number, singleRoot: boolean): number[] {
  const width = size + 1;
  const pivots = new Array<number>(size).fill(0);
  for (let word = size; word > 1; word--) {
    const own = (word - 1) * width;
    let pivot = 0;
    for (let head = singleRoot ? 1 : 0; head < word; head++) pivot += weights[own + head];
    for (let head = 0; head < word; head++) weights[own + head] /= pivot;
    pivots[word - 1] = pivot;
    for (let row = 0; row < own; row += width) {
      const weight = weights[row + word];
      for (let head = 0; head < word; head++) weights[row + head] += weight * weights[own + head];
    }
  }
  pivots[0] = weights[0];
  return pivots;
}

/** ∂ ln Z / ∂ weight for every arc, by undoing the eliminations from the second word to the last. */
function differentiate(weights: Float64Array, pivots: number[], singleRoot: boolean): Float64Array {
  const size = pivots.length;
  const width = size + 1;
  const gradients = gradientBuffer(size * width).fill(0, 0, size * width);
  gradients[0] = 1 / pivots[0];
  for (let word = 2; word <= size; word++) {
    const own = (word - 1) * width;
    let inherited = 0;
    for (let row = 0; row < own; row += width) {
      const weight = weights[row + word];
      let gradient = 0;
      for (let head = 0; head < word; head++) {
        gradient += gradients[row + head] * weights[own + head];
        gradients[own + head] += gradients[row + head] * weight;
      }
      gradients[row + word] = gradient;
      inherited += gradient * weight;
    }
    for (let head = 0; head < word; head++) {
      const throughPivot = singleRoot && head === 0 ? 0 : 1 - inherited;
      gradients[own + head] = (gradients[own + head] + throughPivot) / pivots[word - 1];
    }
  }
  return gradients;
}

function swapWithFirstWord(matrix: Float64Array, size: number, word: number): void {
  const width = size + 1;
  const swap = (first: number, second: number): void => {
    const value = matrix[first];
    matrix[first] = matrix[second];
    matrix[second] = value;
  };
  for (let head = 0; head < width; head++) swap(head, (word - 1) * width + head);
  for (let row = 0; row < size * width; row += width) swap(row + 1, row + word);
}
