import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../src/trees/random';
import { RelationDistribution, RelationInventory } from '../../src/trees/relations';
import { expectFrequency } from './statistics';

const near = (deprel, probability) => ({ deprel, probability: expect.closeTo(probability, 12) });

describe('relations', () => {
  const shares = { obj: 0.4, 'obl:tmod': 0.35, obl: 0.25, nsubj: 0 };
  const relation = RelationDistribution.fromProbabilities(shares, 1);

  it('are grouped by their universal part', () => {
    expect(new RelationInventory(['obl:tmod', 'obj', 'obl', 'obl:arg:x'])).toMatchObject({
      universals: ['obl', 'obj'],
      universalOf: [0, 1, 0, 0],
      members: [[0, 2, 3], [1]],
    });
  });

  it('are ranked as full labels or as universals', () => {
    expect(relation.ranked(9)).toEqual([
      near('obj', 0.4),
      near('obl:tmod', 0.35),
      near('obl', 0.25),
    ]);
    expect(relation.rankedUniversals(1)).toEqual([near('obl:tmod', 0.6)]);
    expect(relation.universalProbability('obl')).toBeCloseTo(0.6, 12);
    expect(relation.universalProbability('amod')).toBe(0);
    expect(relation.universalLogProbability('amod')).toBe(-Infinity);
  });

  it.each([0.01, 1, 100])('have the same best label at T = %d', (temperature) => {
    expect(RelationDistribution.fromProbabilities(shares, temperature).best()).toBe('obl:tmod');
  });

  it('apply the temperature to universals and to subtypes', () => {
    const tempered = RelationDistribution.fromProbabilities({ obj: 3, obl: 2, 'obl:tmod': 4 }, 0.5);
    expect(tempered.ranked()).toEqual([
      near('obl:tmod', 0.64),
      near('obj', 0.2),
      near('obl', 0.16),
    ]);
  });

  it('have the entropy of the full labels', () => {
    const expected = -[0.4, 0.35, 0.25].reduce((sum, p) => sum + p * Math.log(p), 0);
    expect(relation.entropy()).toBeCloseTo(expected, 12);
  });

  it('keep a log probability whose probability underflows', () => {
    const sharp = new RelationDistribution(
      new RelationInventory(['obj', 'obl']),
      [0, -5000, 0, 0],
      2,
    );
    expect(sharp.universalLogProbability('obl')).toBe(-2500);
    expect(sharp.entropy()).toBe(0);
  });

  it('are drawn in proportion', () => {
    const random = seededRandom(0);
    const drawn = Array.from({ length: 20_000 }, () => relation.draw(random));
    for (const [deprel, share] of Object.entries(shares)) {
      expectFrequency(
        drawn.filter((label) => label === deprel).length,
        drawn.length,
        share,
        deprel,
      );
    }
  });

  it.each([{}, { obj: 0 }, { obj: -1, obl: 2 }, { obj: NaN }])(
    'refuse the probabilities %o',
    (bad) => {
      expect(() => RelationDistribution.fromProbabilities(bad, 1)).toThrow(RangeError);
    },
  );
});
