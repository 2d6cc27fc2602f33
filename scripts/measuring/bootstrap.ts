import { seededRandom } from '../../src/trees/random';

const RESAMPLES = 1000;

/** A figure for a resample, given how often each sentence was drawn. */
export type Statistic = (weights: Uint16Array) => number;

/** A figure on the data, then on each resample. */
export type Estimates = readonly number[];

/** The resamples are the same at every call, so differences between results are paired. */
export function bootstrap(sentences: number, statistic: Statistic): Estimates {
  const random = seededRandom(0);
  const resampled = Array.from({ length: RESAMPLES }, () => {
    const weights = new Uint16Array(sentences);
    for (let draw = 0; draw < sentences; draw++) weights[Math.floor(random() * sentences)]++;
    return statistic(weights);
  });
  return [statistic(new Uint16Array(sentences).fill(1)), ...resampled];
}

/** With its 95% percentile interval. */
export function withInterval([value, ...resampled]: Estimates, written = decimal): string {
  resampled.sort((a, b) => a - b);
  const [low, high] = [0.025, 0.975].map((share) => resampled[share * RESAMPLES]);
  return `${written(value)} [${written(low)}, ${written(high)}]`;
}

export function gainOver(baseline: Estimates, estimates: Estimates): string {
  const gains = estimates.map((value, index) => value - baseline[index]);
  return withInterval(gains, (gain) => (gain < 0 ? '−' : '+') + decimal(Math.abs(gain)));
}

function decimal(value: number): string {
  return value.toFixed(3);
}
