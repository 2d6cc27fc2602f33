import { exponentials } from './exponentials';
import type { LogWeights } from './log-weights';
import type { ArcMatrix } from './tree';

export interface Solution {
  readonly marginals: ArcMatrix;
  /** ln Z of the shifted weights. */
  readonly logPartition: number;
}

/** Underflow takes 1e-308 from a weight, and so that times its gradient from ln Z. */
const GREATEST_GRADIENT = 1e100;

// Work space, laid out like an `ArcMatrix`; memory is committed only as far as it is used. V8
// compiles the fastest loops for a local name of an array that never changes.
const MOST_WORDS = 1000;
const weightSpace = new Float64Array(MOST_WORDS * (MOST_WORDS + 1));
const gradientSpace = new Float64Array(weightSpace.length);

/**
 * Marginals and ln Z by the matrix-tree theorem, or null if the weights span too many orders of
 * magnitude for plain numbers or do not fit the work space.
 *
 * Inverting the Laplacian fails when words prefer each other strongly, as its diagonal then cancels.
 * The elimination of Grassmann, Taksar and Heyman (1985) never subtracts, and its reverse pass gives
 * ∂ ln Z / ∂ weight, which times the weight is the marginal.
 */
export function plainMarginals(logWeights: LogWeights): Solution | null {
  const { size, values: logs, anchor, singleRoot } = logWeights;
  if (size > MOST_WORDS) return null;
  const values = exponentials(logs);
  if (size === 0) return { marginals: { size, values }, logPartition: 0 };

  weightSpace.set(values);
  swapWithFirstWord(weightSpace, size, anchor);
  const pivots = eliminate(size, singleRoot);
  if (!pivots) return null;
  differentiate(pivots, singleRoot);
  swapWithFirstWord(gradientSpace, size, anchor);
  if (!multiplyByGradients(values)) return null;
  const logPartition = pivots.reduce((sum, pivot) => sum + Math.log(pivot), 0);
  return Number.isFinite(logPartition) ? { marginals: { size, values }, logPartition } : null;
}

/**
 * Eliminates words from the last to the second, and returns each word's pivot: the total weight of
 * its remaining heads, ROOT's left out for one root. Its row is divided by that, and each word that
 * points to it inherits the row. The first word's pivot is its root weight. Z is their product.
 * Gives up at a pivot so small that the gradients would be too great.
 */
function eliminate(size: number, singleRoot: boolean): number[] | null {
  const weights = weightSpace;
  const width = size + 1;
  const pivots = new Array<number>(size).fill(0);
  for (let word = size; word > 1; word--) {
    const own = (word - 1) * width;
    let pivot = 0;
    for (let head = singleRoot ? 1 : 0; head < word; head++) pivot += weights[own + head];
    if (pivot * GREATEST_GRADIENT < 1) return null;
    for (let head = 0; head < word; head++) weights[own + head] /= pivot;
    pivots[word - 1] = pivot;
    inheritRow(width, word);
  }
  pivots[0] = weights[0];
  return pivots;
}

/** ∂ ln Z / ∂ weight for every arc, by undoing the eliminations from the second word to the last. */
function differentiate(pivots: number[], singleRoot: boolean): void {
  const weights = weightSpace;
  const gradients = gradientSpace;
  const size = pivots.length;
  const width = size + 1;
  gradients.fill(0, 0, size * width);
  gradients[0] = 1 / pivots[0];
  for (let word = 2; word <= size; word++) {
    const own = (word - 1) * width;
    undoInheritRow(width, word);
    let inherited = 0;
    for (let row = 0; row < own; row += width) {
      inherited += gradients[row + word] * weights[row + word];
    }
    for (let head = 0; head < word; head++) {
      const throughPivot = singleRoot && head === 0 ? 0 : 1 - inherited;
      gradients[own + head] = (gradients[own + head] + throughPivot) / pivots[word - 1];
    }
  }
}

// Nearly all the time goes to the next two functions. They take four rows at once, to load less,
// and `| 0` spares each index a check for overflow.

/** Adds the word's row to each earlier one, times that row's weight for the word. */
function inheritRow(width: number, word: number): void {
  const weights = weightSpace;
  const own = (word - 1) * width;
  let a = 0;
  for (; a + 3 * width < own; a += 4 * width) {
    const b = a + width;
    const c = b + width;
    const d = c + width;
    const weightA = weights[a + word];
    const weightB = weights[b + word];
    const weightC = weights[c + word];
    const weightD = weights[d + word];
    for (let head = 0; head < word; head++) {
      const share = weights[(own + head) | 0];
      weights[(a + head) | 0] += weightA * share;
      weights[(b + head) | 0] += weightB * share;
      weights[(c + head) | 0] += weightC * share;
      weights[(d + head) | 0] += weightD * share;
    }
  }
  for (; a < own; a += width) {
    const weight = weights[a + word];
    for (let head = 0; head < word; head++) weights[a + head] += weight * weights[own + head];
  }
}

/** From the gradients of the rows that inherited, those of the word's row and column. */
function undoInheritRow(width: number, word: number): void {
  const weights = weightSpace;
  const gradients = gradientSpace;
  const own = (word - 1) * width;
  let a = 0;
  for (; a + 3 * width < own; a += 4 * width) {
    const b = a + width;
    const c = b + width;
    const d = c + width;
    const weightA = weights[a + word];
    const weightB = weights[b + word];
    const weightC = weights[c + word];
    const weightD = weights[d + word];
    let sumA = 0;
    let sumB = 0;
    let sumC = 0;
    let sumD = 0;
    for (let head = 0; head < word; head++) {
      const share = weights[(own + head) | 0];
      const gradientA = gradients[(a + head) | 0];
      const gradientB = gradients[(b + head) | 0];
      const gradientC = gradients[(c + head) | 0];
      const gradientD = gradients[(d + head) | 0];
      sumA += gradientA * share;
      sumB += gradientB * share;
      sumC += gradientC * share;
      sumD += gradientD * share;
      gradients[(own + head) | 0] +=
        gradientA * weightA + gradientB * weightB + (gradientC * weightC + gradientD * weightD);
    }
    gradients[a + word] = sumA;
    gradients[b + word] = sumB;
    gradients[c + word] = sumC;
    gradients[d + word] = sumD;
  }
  for (; a < own; a += width) {
    const weight = weights[a + word];
    let sum = 0;
    for (let head = 0; head < word; head++) {
      sum += gradients[a + head] * weights[own + head];
      gradients[own + head] += gradients[a + head] * weight;
    }
    gradients[a + word] = sum;
  }
}

/** Turns weights into marginals. False if they cannot be trusted. */
function multiplyByGradients(values: Float64Array): boolean {
  const gradients = gradientSpace;
  for (let index = 0; index < values.length; index++) {
    const weight = values[index];
    const gradient = gradients[index];
    if (!(Math.abs(gradient) < GREATEST_GRADIENT && weight < GREATEST_GRADIENT)) return false;
    // The reverse pass subtracts, so rounding can leave a marginal just outside its range.
    const marginal = weight * gradient;
    values[index] = marginal > 1 ? 1 : marginal > 0 ? marginal : 0;
  }
  return true;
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
