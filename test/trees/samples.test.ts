import { describe, expect, it } from 'vitest';
import { NoTreeError } from '../../src/trees/distribution';
import {
  fromSamples,
  minimumBayesRiskTree,
  sampledEntropy,
  sampledMarginals,
} from '../../src/trees/samples';

const tree = (heads, deprels, count) => ({ heads, deprels: deprels?.split(' ') ?? null, count });

describe('sampled trees', () => {
  const samples = [
    tree([2, 0], 'nsubj root', 2),
    tree([0, 1], 'root obj', 3),
    tree([2, 0], 'obj root', 2),
    tree([2, 0], 'nsubj root', 1),
  ];

  it("have the poster's entropy for counts of 98, 1 and 1", () => {
    const counted = [98, 1, 1].map((count, index) => ({ ...samples[index], count }));
    expect(sampledEntropy(counted).toFixed(3)).toBe('0.112');
    expect(sampledEntropy([samples[0]])).toBe(0);
  });

  it("give each arc's share", () => {
    expect([...sampledMarginals(samples).values]).toEqual([3 / 8, 0, 5 / 8, 5 / 8, 3 / 8, 0]);
  });

  it('are merged, and a tie goes to the first listed', () => {
    const distribution = fromSamples(samples);
    expect(distribution.sample(1, 9)).toEqual([
      tree([2, 0], 'nsubj root', 3),
      samples[1],
      samples[2],
    ]);
    expect(distribution.best()).toEqual({ heads: [2, 0], deprels: ['nsubj', 'root'] });
  });

  it('give the share of each relation, and nothing for an arc that none has', () => {
    const [seen, unseen] = fromSamples(samples).relations!([
      { word: 1, head: 2 },
      { word: 1, head: 1 },
    ]);
    expect(seen!.universalProbability('nsubj')).toBeCloseTo(3 / 5, 12);
    expect(unseen).toBeUndefined();
  });

  it('name a pin that none has', () => {
    expect(() => fromSamples(samples).pinned([{ word: 1, head: 2, deprel: 'obl' }])).toThrow(
      /No sampled tree attaches word 1 to word 2 as obl/,
    );
  });

  it('must be at least one, and all trees over the same words', () => {
    expect(() => fromSamples([])).toThrow(NoTreeError);
    for (const heads of [[2, 1], [0]]) {
      expect(() => fromSamples([...samples, tree(heads, null, 1)])).toThrow(
        'Sample 5 is not a tree over 2 words.',
      );
    }
  });

  it('can have a minimum-Bayes-risk tree that was never drawn', () => {
    const drawn = [
      [0, 3, 1, 1],
      [0, 1, 2, 1],
      [0, 1, 1, 3],
    ].map((heads) => tree(heads, null, 1));
    expect(minimumBayesRiskTree(fromSamples(drawn), drawn, true).heads).toEqual([0, 1, 1, 1]);
  });

  it('give a minimum-Bayes-risk tree with one root even if all have two', () => {
    const drawn = [tree([0, 0, 2], null, 1)];
    const { heads } = minimumBayesRiskTree(fromSamples(drawn), drawn, true);
    expect(heads.filter((head) => head === 0)).toHaveLength(1);
    expect(heads[2]).toBe(2);
  });
});
