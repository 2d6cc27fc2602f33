import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fromArcScores } from '../../src/trees/arc-scores';
import { seededRandom } from '../../src/trees/random';
import { RelationDistribution } from '../../src/trees/relations';
import { sampledMarginals } from '../../src/trees/samples';
import {
  allArcs,
  anyScores,
  enumerate,
  isValid,
  matrix,
  relationProbabilities,
  relations,
  seeded,
  totalScore,
} from './enumeration';
import { expectFrequency, expectTreeFrequencies } from './statistics';

const plain = { temperature: 1, singleRoot: true, relations: null };
const anyOptions = fc.record({
  temperature: fc.constantFrom(0.1, 1, 3),
  singleRoot: fc.boolean(),
  relations: fc.constant(null),
});
const entropyOf = (probabilities: number[]) =>
  probabilities.reduce((sum, p) => (p > 0 ? sum - p * Math.log(p) : sum), 0);

function expectExact({ size, exact }, expected) {
  expect(exact.logPartition()).toBeCloseTo(expected.logPartition, 8);
  expect(exact.entropy().attachments).toBeCloseTo(
    entropyOf(expected.trees.map(({ probability }) => probability)),
    7,
  );
  allArcs(size).forEach((arc, index) => {
    const log = expected.logMarginal(arc);
    expect(exact.marginals().values[index]).toBeCloseTo(Math.exp(log), 10);
    expect(exact.marginals().values[index]).toBeGreaterThanOrEqual(0);
    expect(exact.logMarginal(arc)).toBeCloseTo(log, 6);
  });
}

describe('exact inference', () => {
  it('agrees with enumeration, and leaves the scores as they were', () => {
    fc.assert(
      fc.property(anyScores, anyOptions, (scores, options) => {
        const expected = enumerate(scores, options);
        fc.pre(expected.trees.length > 0);
        const before = scores.values.slice();
        const distribution = fromArcScores(scores, options);
        expectExact(distribution, expected);
        distribution.sample(1, 0);
        distribution.exact.headProbabilities();
        expect(scores.values).toEqual(before);
      }),
      { ...seeded, numRuns: 600 },
    );
  });

  it('agrees with enumeration under pins', () => {
    const anyPins = fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 1, maxLength: 3 });
    fc.assert(
      fc.property(anyScores, anyOptions, anyPins, (scores, options, picks) => {
        const { size } = scores;
        const pins = picks.map(([word, head]) => ({
          word: 1 + (word % size),
          head: head % (size + 1),
        }));
        const expected = enumerate(scores, options, pins);
        const pin = () => fromArcScores(scores, options).pinned(pins);
        if (expected.trees.length > 0) expectExact(pin(), expected);
        else expect(pin).toThrow(expect.objectContaining({ name: 'NoTreeError' }));
      }),
      { ...seeded, numRuns: 600 },
    );
  });

  it.each([1, 2, 7, 40, 150])("counts the trees of %i words as Cayley's formula does", (size) => {
    const count = (singleRoot) =>
      fromArcScores(
        matrix(size, () => 0),
        { ...plain, singleRoot },
      ).exact;
    expect(count(true).logPartition()).toBeCloseTo((size - 1) * Math.log(size), 9);
    expect(count(false).logPartition()).toBeCloseTo((size - 1) * Math.log(size + 1), 9);
    expect(count(true).entropy().attachments).toBeCloseTo((size - 1) * Math.log(size), 9);
  });

  it.each([-1e9, -1e30, -3.4e38])('treats a mask of %d like a forbidden arc', (mask) => {
    const masked = (word, head) => (word === 2 ? head > 0 : (word + head) % 3 === 0);
    const scores = (low) =>
      matrix(5, (word, head) => (masked(word, head) ? low : Math.sin(word * 3 + head)));
    const { exact } = fromArcScores(scores(mask), plain);
    const expected = fromArcScores(scores(-Infinity), plain).exact;
    expect(exact.logPartition()).toBeCloseTo(expected.logPartition(), 9);
    expect(exact.entropy().attachments).toBeCloseTo(expected.entropy().attachments, 9);
    expected
      .marginals()
      .values.forEach((marginal, index) =>
        expect(exact.marginals().values[index]).toBeCloseTo(marginal, 10),
      );
  });

  it('adds the entropy of relations, leaving out negligible arcs only when asked', () => {
    const scores = matrix(3, (word, head) => Math.sin(word + 2 * head));
    const { logMarginal } = enumerate(scores, plain);
    for (const negligibleMarginal of [undefined, 0.2]) {
      const expected = allArcs(3)
        .filter((arc) => Math.exp(logMarginal(arc)) >= (negligibleMarginal ?? 0))
        .map(
          (arc) =>
            Math.exp(logMarginal(arc)) * entropyOf(Object.values(relationProbabilities(arc))),
        )
        .reduce((sum, term) => sum + term);
      const { exact } = fromArcScores(scores, { ...plain, relations, negligibleMarginal });
      expect(exact.entropy().relations).toBeCloseTo(expected, 12);
    }
  });

  it('labels only the likeliest heads of a word that has very many, and lets them stand for the rest', () => {
    const size = 150;
    const even = RelationDistribution.fromProbabilities({ obj: 0.5, obl: 0.5 }, 1);
    let asked = 0;
    const { exact } = fromArcScores(
      matrix(size, (word, head) => 0.1 * Math.sin(word + 2 * head)),
      {
        ...plain,
        negligibleMarginal: 1e-4,
        relations: (arcs) => ((asked += arcs.length), arcs.map(() => even)),
      },
    );
    expect(exact.entropy().relations).toBeCloseTo(size * Math.LN2, 9);
    expect(asked).toBe(size * 100);
  });

  it("gives each word's softmax over its heads", () => {
    const scores = { size: 2, values: Float64Array.of(0, 99, Math.log(9), 5, -Infinity, 99) };
    const { values } = fromArcScores(scores, {
      ...plain,
      temperature: 2,
    }).exact.headProbabilities();
    expect([...values]).toEqual([0.25, 0, 0.75, 1, 0, 0].map((value) => expect.closeTo(value, 12)));
  });

  it('gives a sentence of no words its one empty tree', () => {
    const distribution = fromArcScores(
      matrix(0, () => 0),
      plain,
    );
    expect(distribution.exact.logPartition()).toBe(0);
    expect(distribution.sample(3, 0)).toEqual([{ heads: [], deprels: null, count: 3 }]);
  });

  it('names a pin that the scores forbid', () => {
    const distribution = fromArcScores(
      matrix(3, (word, head) => (word + head === 5 ? -Infinity : 0)),
      plain,
    );
    expect(() => distribution.pinned([{ word: 2, head: 3 }])).toThrow(
      'Word 2 is pinned to word 3, which the scores forbid.',
    );
  });

  it.each([0, -1, NaN, Infinity])('refuses the temperature %d', (temperature) => {
    expect(() =>
      fromArcScores(
        matrix(2, () => 0),
        { ...plain, temperature },
      ),
    ).toThrow(/temperature/);
  });
});

describe("Grünewald's theorems", () => {
  const anyTemperature = fc.double({ min: -2, max: 2, noNaN: true }).map((power) => 10 ** power);

  it('no temperature changes the order of two trees, or the best tree', () => {
    fc.assert(
      fc.property(
        anyScores,
        fc.boolean(),
        anyTemperature,
        fc.nat(),
        fc.nat(),
        (scores, singleRoot, temperature, ...picks) => {
          const { trees } = enumerate(scores, { temperature: 1, singleRoot });
          fc.pre(trees.length > 0);
          const distribution = fromArcScores(scores, { ...plain, singleRoot, temperature });
          const [first, second] = picks.map((pick) => trees[pick % trees.length].heads);
          const [firstLog, secondLog] = [first, second].map((heads) =>
            distribution
              .pinned(heads.map((head, index) => ({ word: index + 1, head })))
              .exact.logPartition(),
          );
          expect((firstLog - secondLog) * temperature).toBeCloseTo(
            totalScore(scores, first) - totalScore(scores, second),
            8,
          );
          expect(distribution.best()).toEqual(
            fromArcScores(scores, { ...plain, singleRoot }).best(),
          );
        },
      ),
      seeded,
    );
  });

  it('decoding the log of the head probabilities, as the paper does, finds a tree as good', () => {
    fc.assert(
      fc.property(fc.nat(), fc.boolean(), anyTemperature, (seed, singleRoot, temperature) => {
        const random = seededRandom(seed);
        const scores = matrix(12, () => 5 * random());
        const distribution = fromArcScores(scores, { ...plain, singleRoot, temperature });
        const logs = {
          size: 12,
          values: distribution.exact.headProbabilities().values.map(Math.log),
        };
        expect(fromArcScores(logs, { ...plain, singleRoot }).best()).toEqual(distribution.best());
      }),
      seeded,
    );
  });
});

describe('sampling', () => {
  it('draws each tree as often as enumeration says', () => {
    fc.assert(
      fc.property(anyScores, anyOptions, (scores, options) => {
        const { trees } = enumerate(scores, options);
        fc.pre(trees.length > 0);
        expectTreeFrequencies(fromArcScores(scores, options).sample(1000, 0), trees);
      }),
      { ...seeded, numRuns: 60 },
    );
  });

  it.each([
    [1, true],
    [0.1, true],
    [0.01, false],
  ])(
    'matches the marginals of a long sentence full of cycles (T = %d, single root: %s)',
    (temperature, singleRoot) => {
      const random = seededRandom(5);
      const scores = matrix(60, (word, head) => {
        const isPartner = head === word + (word % 2 === 1 ? 1 : -1);
        const isKin = head > 0 && (word - 1) >> 3 === (head - 1) >> 3;
        return (isPartner ? 30 : isKin ? 15 : 0) + 4 * temperature * random();
      });
      const distribution = fromArcScores(scores, { ...plain, temperature, singleRoot });
      const samples = distribution.sample(500, 0);
      expect(samples.every(({ heads }) => isValid(heads, singleRoot))).toBe(true);
      sampledMarginals(samples).values.forEach((share, index) =>
        expectFrequency(Math.round(share * 500), 500, distribution.exact.marginals().values[index]),
      );
    },
  );

  it('ends where no cycle is likely, but the only way out is a long chain', () => {
    // From word w a walk moves on to w + 1 with a chance of about 1 in w, and otherwise falls back.
    const size = 60;
    const scores = matrix(size, (word, head) => {
      if (head === (word + 1) % (size + 1)) return 0.1;
      return head > 0 && head < word ? 0 : -Infinity;
    });
    const chain = Array.from({ length: size }, (_, index) => (index + 2) % (size + 1));
    expect(fromArcScores(scores, plain).sample(3, 0)).toEqual([
      { heads: chain, deprels: null, count: 3 },
    ]);
  });
});
