import { describe, it } from 'vitest';
import { logWeights } from '../../src/trees/log-weights';
import { seededRandom } from '../../src/trees/random';
import { TreeSampler } from '../../src/trees/tree-sampler';
import { enumerate, matrix } from './enumeration';
import { expectTreeFrequencies } from './statistics';

// Mild scores leave many trees likely, which shows a bias best, but they never make a walk long. So
// these tests cut the sampler's patience short instead.
describe.each([
  ['single steps', { singleSteps: Infinity, cycleSteps: 0 }],
  ['strides through cycles', { singleSteps: 0, cycleSteps: Infinity }],
  ['strides through all free words', { singleSteps: 0, cycleSteps: 0 }],
  ['all three in one walk', { singleSteps: 1, cycleSteps: 1 }],
])('walking by %s', (_, patience) => {
  it.each([true, false])('is unbiased (single root: %s)', (singleRoot) => {
    const random = seededRandom(2);
    const bonuses = {
      '1 2': 2.5,
      '2 1': 2.5,
      '3 4': 2,
      '4 3': 2,
      '2 3': 1.5,
      '4 1': 1.5,
      '5 0': 1,
    };
    const scores = matrix(5, (word, head) => (bonuses[`${word} ${head}`] ?? 0) + random());
    const sampler = new TreeSampler(logWeights(scores, 1, singleRoot, 5), random, patience);
    const samples = Array.from({ length: 40_000 }, () => ({ heads: sampler.draw(), count: 1 }));
    expectTreeFrequencies(samples, enumerate(scores, { temperature: 1, singleRoot }).trees);
  });
});
