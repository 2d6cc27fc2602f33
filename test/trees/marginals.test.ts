import { describe, expect, it } from 'vitest';
import { bestHeads } from '../../src/trees/best-tree';
import { LogMarginals } from '../../src/trees/log-marginals';
import { logWeights } from '../../src/trees/log-weights';
import { plainMarginals } from '../../src/trees/marginals';
import { seededRandom } from '../../src/trees/random';
import { matrix } from './enumeration';

// Beyond the reach of enumeration, the two methods check each other: they share no arithmetic.
describe.each([true, false])('marginals of longer sentences (single root: %s)', (singleRoot) => {
  it('are the same in plain numbers as in logs, unless plain numbers decline', () => {
    const random = seededRandom(0);
    const declined = Array.from({ length: 300 }, () => {
      const size = 6 + Math.floor(25 * random());
      const spread = 10 ** (3.5 * random());
      const scores = matrix(
        size,
        (word, head) =>
          spread * (Math.round(6 * random()) / 6 - Math.abs(word - head) / size) + random(),
      );
      const weights = logWeights(
        scores,
        1,
        singleRoot,
        bestHeads(scores, singleRoot).indexOf(0) + 1,
      );
      const plain = plainMarginals(weights);
      if (!plain) return true;
      const logs = new LogMarginals(weights).solve();
      const errors = plain.marginals.values.map((value, index) =>
        Math.abs(value - logs.marginals.values[index]),
      );
      expect(Math.max(...errors)).toBeLessThan(1e-10);
      expect(plain.logPartition).toBeCloseTo(logs.logPartition, 9);
      return false;
    });
    expect(new Set(declined)).toEqual(new Set([true, false]));
  });
});
