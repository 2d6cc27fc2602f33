/**
 * Spearman's correlation of `a` and `b` with `control` held constant: the first-order partial
 * correlation of their ranks. Null where it is undefined.
 */
export function partialRankCorrelation(
  a: readonly number[],
  b: readonly number[],
  control: readonly number[],
): number | null {
  if (a.length < 4) return null;
  const [ranksA, ranksB, ranksControl] = [a, b, control].map(ranks);
  const ab = correlation(ranksA, ranksB);
  // A control that never varies explains nothing.
  const ac = correlation(ranksA, ranksControl) ?? 0;
  const bc = correlation(ranksB, ranksControl) ?? 0;
  const unexplained = (1 - ac ** 2) * (1 - bc ** 2);
  return ab === null || unexplained < 1e-12 ? null : (ab - ac * bc) / Math.sqrt(unexplained);
}

/** Counts in equal bins from 0 to `max`. The last bin also takes whatever lies beyond. */
export function histogram(values: readonly number[], max: number, bins: number): number[] {
  const counts = new Array<number>(bins).fill(0);
  for (const value of values)
    counts[Math.max(0, Math.min(bins - 1, Math.floor((value / max) * bins)))]++;
  return counts;
}

/** The least value that at least this share of the values do not pass. */
export function quantile(values: readonly number[], share: number): number {
  return Float64Array.from(values).sort()[Math.max(0, Math.ceil(share * values.length) - 1)];
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Tied values share the mean of their ranks. */
function ranks(values: readonly number[]): number[] {
  const sorted = Float64Array.from(values).sort();
  const rankOf = new Map<number, number>();
  for (let start = 0, end = 1; start < sorted.length; end++) {
    if (sorted[end] === sorted[start]) continue;
    rankOf.set(sorted[start], (start + end - 1) / 2);
    start = end;
  }
  return values.map((value) => rankOf.get(value) ?? 0);
}

function correlation(a: readonly number[], b: readonly number[]): number | null {
  const [meanA, meanB] = [mean(a), mean(b)];
  const covariance = mean(a.map((value, index) => (value - meanA) * (b[index] - meanB)));
  const variances =
    mean(a.map((value) => (value - meanA) ** 2)) * mean(b.map((value) => (value - meanB) ** 2));
  return variances === 0 ? null : covariance / Math.sqrt(variances);
}
