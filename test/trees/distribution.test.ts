import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fromArcScores } from '../../src/trees/arc-scores';
import { NoTreeError } from '../../src/trees/distribution';
import { seededRandom } from '../../src/trees/random';
import {
  fromSamples,
  minimumBayesRiskTree,
  sampleCount,
  sampledMarginals,
} from '../../src/trees/samples';
import { fromTransitions } from '../../src/trees/transition-distribution';
import { allArcs, allTrees, hasPins, isValid, matrix, relations, seeded } from './enumeration';
import { expectFrequency } from './statistics';

const DRAWS = 60;

function graph(size, seed, scorer) {
  const random = seededRandom(seed);
  return fromArcScores(
    matrix(size, () => 4 * random()),
    { temperature: 1, singleRoot: true, relations: scorer },
  );
}

function transition(size, seed, scorer) {
  const actions = (s2, s1, s0, b0, logits) =>
    logits.forEach(
      (_, action) =>
        (logits[action] = 2 * Math.sin(seed + s2 + 3 * s1 + 7 * s0 + 13 * b0 + 29 * action)),
    );
  return fromTransitions(size, actions, { temperature: 1, relations: scorer });
}

function imported(size, seed, scorer) {
  return fromSamples(graph(size, seed, scorer).sample(DRAWS, seed));
}

describe.each([
  ['arc scores', graph],
  ['transitions', transition],
  ['imported samples', imported],
])('a distribution from %s', (_, make) => {
  const check = (property, greatestSize = 9) =>
    fc.assert(
      fc.property(fc.integer({ min: 1, max: greatestSize }), fc.nat(), (size, seed) => {
        property(make(size, seed, relations), seed);
      }),
      { ...seeded, numRuns: 30 },
    );

  it('gives labelled trees with one root', () =>
    check((distribution, seed) => {
      for (const { heads, deprels } of [distribution.best(), ...distribution.sample(DRAWS, seed)]) {
        expect(isValid(heads, true)).toBe(true);
        expect([heads.length, deprels.length]).toEqual([distribution.size, distribution.size]);
      }
    }));

  it('lists each sampled tree once, the most frequent first', () =>
    check((distribution, seed) => {
      const samples = distribution.sample(DRAWS, seed);
      const counts = samples.map(({ count }) => count);
      expect(sampleCount(samples)).toBe(DRAWS);
      expect(counts).toEqual(counts.toSorted((first, second) => second - first));
      expect(new Set(samples.map(({ heads, deprels }) => `${heads} ${deprels}`)).size).toBe(
        samples.length,
      );
    }));

  it('gives the same samples for a seed, whatever was asked in between', () =>
    check((distribution, seed) => {
      const samples = distribution.sample(DRAWS, seed);
      distribution.exact?.entropy();
      distribution.sample(7, seed + 1);
      distribution.pinned([{ word: 1, head: distribution.best().heads[0] }]).sample(7, seed);
      expect(distribution.sample(DRAWS, seed)).toEqual(samples);
    }));

  it('draws relations as it scores them', () => {
    const distribution = make(2, 1, relations);
    const samples = distribution.sample(5000, 0);
    const arc = { word: 1, head: samples[0].heads[0] };
    const withArc = samples.filter(({ heads }) => hasPins(heads, [arc]));
    for (const { deprel, probability } of distribution.relations([arc])[0].ranked()) {
      const count = sampleCount(withArc.filter(({ deprels }) => deprels[0] === deprel));
      expectFrequency(count, sampleCount(withArc), probability, deprel);
    }
  });

  it('gives no relations if the source has none', () => {
    const distribution = make(4, 1, null);
    expect([
      distribution.relations,
      distribution.best().deprels,
      distribution.sample(5, 0)[0].deprels,
    ]).toEqual([null, null, null]);
  });

  it('holds pinned heads and relations, given at once or one after another', () =>
    check((distribution, seed) => {
      const rare = distribution.sample(DRAWS, seed).at(-1);
      const pins = [1, distribution.size].map((word) => ({
        word,
        head: rare.heads[word - 1],
        deprel: rare.deprels[word - 1],
      }));
      const pinned = distribution.pinned(pins);
      const samples = pinned.sample(DRAWS, seed);
      for (const { heads, deprels } of [
        pinned.best(),
        minimumBayesRiskTree(pinned, samples, true),
        ...samples,
      ]) {
        expect(isValid(heads, true)).toBe(true);
        expect(
          pins.map(({ word }) => ({ word, head: heads[word - 1], deprel: deprels[word - 1] })),
        ).toEqual(pins);
      }
      expect(distribution.pinned([pins[0]]).pinned([pins[1]]).sample(DRAWS, seed)).toEqual(samples);
    }));

  it.each([
    [
      [
        [1, 2],
        [2, 3],
        [3, 1],
      ],
      'The pins on words 1, 2 and 3 form a cycle.',
    ],
    [
      [
        [1, 2],
        [1, 0],
      ],
      'Word 1 is pinned to two heads: word 2 and ROOT.',
    ],
    [
      [
        [1, 2, 'obj'],
        [1, 2, 'obl'],
      ],
      'Word 1 is pinned to two relations: obj and obl.',
    ],
    [
      [
        [1, 0],
        [3, 0],
      ],
      'A tree has one root, but words 1 and 3 are pinned to ROOT.',
    ],
    [[[2, 2]], 'Word 2 is pinned to itself.'],
    [[[2, 9]], 'Word 2 is pinned to word 9, but the sentence ends at word 4.'],
  ])('refuses the pins %j', (pins, message) => {
    const pin = () =>
      make(4, 1, relations).pinned(pins.map(([word, head, deprel]) => ({ word, head, deprel })));
    expect(pin).toThrow(new NoTreeError(message));
  });

  it('has a minimum-Bayes-risk tree that no tree of possible arcs beats', () =>
    check((distribution, seed) => {
      const { size } = distribution;
      const samples = distribution.sample(DRAWS, seed);
      const { values } = distribution.exact?.marginals() ?? sampledMarginals(samples);
      const scored = distribution.relations(allArcs(size));
      const expectedRight = (heads, universalsAt) =>
        heads.reduce((sum, head, word) => {
          const index = word * (size + 1) + head;
          if (values[index] === 0) return -Infinity;
          return (
            sum +
            values[index] *
              Math.max(
                ...universalsAt(word).map((universal) =>
                  scored[index].universalProbability(universal),
                ),
              )
          );
        }, 0);
      const best = Math.max(
        ...allTrees(size, true).map((heads) => expectedRight(heads, () => ['obj', 'obl'])),
      );
      const { heads, deprels } = minimumBayesRiskTree(distribution, samples, true);
      expect(expectedRight(heads, (word) => [deprels[word].split(':')[0]])).toBeCloseTo(best, 10);
    }, 5));
});

describe.each([
  ['arc scores', graph],
  ['transitions', transition],
])('a distribution from %s', (_, make) => {
  it('gives other samples for another seed', () => {
    expect(make(9, 1, null).sample(5, 0)).not.toEqual(make(9, 1, null).sample(5, 1));
  });

  it('takes a pinned relation that its source does not know', () => {
    const pinned = make(3, 1, relations).pinned([{ word: 2, head: 1, deprel: 'flat:name' }]);
    expect(pinned.best().deprels[1]).toBe('flat:name');
  });

  it('labels an arc root or dep where its source says nothing', () => {
    const distribution = make(3, 1, (arcs) => arcs.map(() => undefined));
    for (const { heads, deprels } of [distribution.best(), ...distribution.sample(5, 0)]) {
      expect(deprels).toEqual(heads.map((head) => (head === 0 ? 'root' : 'dep')));
    }
  });
});
