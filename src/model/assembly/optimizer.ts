/** target += scale × source, and source = 0. */
export function drainInto(target: usize, source: usize, count: usize, scale: f32): void {
  for (let at: usize = 0; at < count << 2; at += 16) {
    const scaled = f32x4.mul(v128.load(source + at), f32x4.splat(scale));
    v128.store(target + at, f32x4.add(v128.load(target + at), scaled));
    v128.store(source + at, f32x4.splat(0));
  }
}

export function sumOfSquares(source: usize, count: usize): f32 {
  let sum = f32x4.splat(0);
  for (let at: usize = 0; at < count << 2; at += 16) {
    sum = f32x4.add(sum, f32x4.mul(v128.load(source + at), v128.load(source + at)));
  }
  return (
    f32x4.extract_lane(sum, 0) +
    f32x4.extract_lane(sum, 1) +
    f32x4.extract_lane(sum, 2) +
    f32x4.extract_lane(sum, 3)
  );
}

/** Added to each gradient, so that the moments of an idle weight never become slow subnormals. */
const LEAST_GRADIENT: f32 = 1e-15;
const EPSILON: f32 = 1e-8;

/**
 * Adam (Kingma and Ba 2015) with decoupled weight decay: each weight is first multiplied by `kept`.
 * Bias correction is the caller's, through `rate`. Leaves the gradient 0.
 */
export function adamStep(
  weights: usize,
  means: usize,
  variances: usize,
  gradient: usize,
  count: usize,
  rate: f32,
  kept: f32,
  meanDecay: f32,
  varianceDecay: f32,
): void {
  for (let at: usize = 0; at < count << 2; at += 16) {
    const slope = f32x4.add(v128.load(gradient + at), f32x4.splat(LEAST_GRADIENT));
    const mean = blend(v128.load(means + at), slope, meanDecay);
    const variance = blend(v128.load(variances + at), f32x4.mul(slope, slope), varianceDecay);
    const step = f32x4.div(
      f32x4.mul(mean, f32x4.splat(rate)),
      f32x4.add(f32x4.sqrt(variance), f32x4.splat(EPSILON)),
    );
    v128.store(
      weights + at,
      f32x4.sub(f32x4.mul(v128.load(weights + at), f32x4.splat(kept)), step),
    );
    v128.store(means + at, mean);
    v128.store(variances + at, variance);
    v128.store(gradient + at, f32x4.splat(0));
  }
}

function blend(old: v128, fresh: v128, decay: f32): v128 {
  return f32x4.add(fresh, f32x4.mul(f32x4.sub(old, fresh), f32x4.splat(decay)));
}
