import { describe, expect, it } from 'vitest';
import { fromArcScores } from '../../src/trees/arc-scores';
import { sampledMarginals } from '../../src/trees/samples';
import { hasData, readData } from '../support/data';
import { expectFrequency } from './statistics';

const readLines = (name: string) =>
  hasData
    ? readData(name)
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line))
    : [];

describe.skipIf(!hasData)('against every tree listed at 60 digits', () => {
  const matrices = new Map(readLines('oracle/scores.jsonl').map((line) => [line.sent_id, line]));

  it.each(readLines('oracle/expected.jsonl'))(
    '$sent_id at T = $temperature, single root: $singleRoot',
    ({ sent_id, temperature, singleRoot, ...expected }) => {
      const { logits, probabilities } = matrices.get(sent_id);
      const values = Float64Array.from(
        logits?.flat().map((logit) => logit ?? -Infinity) ?? probabilities.flat().map(Math.log),
      );
      const distribution = fromArcScores(
        { size: (logits ?? probabilities).length, values },
        { temperature, singleRoot, relations: null },
      );
      const { exact } = distribution;
      const marginals: number[] = expected.marginals.flat();

      expect(exact.logPartition()).toBeCloseTo(expected.logPartition, 9);
      expect(exact.entropy().attachments).toBeCloseTo(expected.entropy, 9);
      marginals.forEach((marginal, index) => {
        expect(exact.marginals().values[index]).toBeCloseTo(marginal, 11);
      });

      const likeliest = expected.top.filter(
        ({ probability }) => probability > expected.top[0].probability - 1e-12,
      );
      if (sent_id !== 'uniform-5') {
        expect(likeliest.map(({ heads }) => heads)).toContainEqual(distribution.best().heads);
      }

      const draws = 5000;
      const samples = distribution.sample(draws, 1);
      for (const { heads, probability } of expected.top) {
        const count = samples.find((tree) => `${tree.heads}` === `${heads}`)?.count ?? 0;
        expectFrequency(count, draws, probability, `tree ${heads}`);
      }
      sampledMarginals(samples).values.forEach((share, index) => {
        expectFrequency(Math.round(share * draws), draws, marginals[index], `arc ${index}`);
      });
    },
  );
});
