// Marginals need an exponential for each arc, and `Math.exp` would take a fifth of their time.
// Here e^x = 2^(k / STEPS) × e^r, where r is so small that a short series serves.

const STEP_BITS = 6;
const STEPS = 2 ** STEP_BITS;
/** ln 2 / STEPS in two parts. The first ends in zero bits, so its multiples are exact. */
const STEP_HIGH = 0.6931471803691238 / STEPS;
const STEP_LOW = 1.9082149292705877e-10 / STEPS;
/** Within ± this, the power of two is a normal number. */
const RANGE = 700;
const LEAST_POWER = -1022;

const fractions = Float64Array.from({ length: STEPS }, (_, step) => 2 ** (step / STEPS));
const powers = Float64Array.from({ length: 2046 }, (_, index) => 2 ** (index + LEAST_POWER));

export function exponentials(logs: Float64Array): Float64Array {
  const values = new Float64Array(logs.length);
  for (let index = 0; index < logs.length; index++) values[index] = exponential(logs[index]);
  return values;
}

/** e^x, with a relative error below 5e-16. */
export function exponential(x: number): number {
  if (!(Math.abs(x) < RANGE)) return Math.exp(x);
  const k = Math.floor(x * (STEPS / Math.LN2) + 0.5) | 0;
  const r = x - k * STEP_HIGH - k * STEP_LOW;
  const series = r + r * r * (1 / 2 + r * (1 / 6) + r * r * (1 / 24 + r * (1 / 120)));
  const scale = fractions[k & (STEPS - 1)] * powers[(k >> STEP_BITS) - LEAST_POWER];
  return scale + scale * series;
}
