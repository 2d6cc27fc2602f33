import { expect } from 'vitest';

/**
 * Fails if `count` of `total` draws is implausible for the probability. By the Chernoff bound, a
 * right sampler fails one such check less than twice in e^18 (66 million) times.
 */
export function expectFrequency(count: number, total: number, probability: number, what = '') {
  const term = (share: number, chance: number) =>
    share > 0 ? share * Math.log(share / chance) : 0;
  const share = count / total;
  const divergence = term(share, probability) + term(1 - share, Math.max(0, 1 - probability));
  expect(total * divergence, `${what}: ${share} drawn, ${probability} expected`).toBeLessThan(18);
}

/** Checks the count of every tree, and that no other tree was drawn. */
export function expectTreeFrequencies(samples, trees) {
  const counts = new Map<string, number>();
  let total = 0;
  for (const { heads, count } of samples) {
    counts.set(`${heads}`, count + (counts.get(`${heads}`) ?? 0));
    total += count;
  }
  for (const { heads, probability } of trees) {
    expectFrequency(counts.get(`${heads}`) ?? 0, total, probability, `tree ${heads}`);
    counts.delete(`${heads}`);
  }
  expect([...counts.keys()]).toEqual([]);
}
