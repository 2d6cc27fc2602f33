import { describe, expect, it } from 'vitest';
import { fromArcScores } from '../../src/trees/arc-scores';
import { pathBetween, pathKey, pathsBetween, visitPaths } from '../../src/trees/paths';
import { matrix, relations } from './enumeration';

// "She cut bread knife": the knife is the tool, or a kind of bread.
const tool = { heads: [2, 0, 2, 2], deprels: ['nsubj', 'root', 'obj', 'obl'], count: 3 };
const kind = { heads: [2, 0, 2, 3], deprels: ['nsubj', 'root', 'obj', 'nmod'], count: 1 };

describe('dependency paths', () => {
  it('go up to the lowest common head, then down', () => {
    expect(pathBetween(kind, 4, 1).steps).toEqual([
      { to: 3, up: true, deprel: 'nmod' },
      { to: 2, up: true, deprel: 'obj' },
      { to: 1, up: false, deprel: 'nsubj' },
    ]);
    expect(pathBetween(kind, 0, 2).steps).toEqual([{ to: 2, up: false, deprel: 'root' }]);
    expect(pathBetween(kind, 3, 3).steps).toEqual([]);
  });

  it('are refused in a cycle', () => {
    expect(() => pathBetween({ heads: [2, 1], deprels: null }, 0, 1)).toThrow(/only in a tree/);
  });

  it('have their share of the samples, the likeliest first', () => {
    expect(pathsBetween([kind, tool], 2, 4)).toEqual([
      { ...pathBetween(tool, 2, 4), probability: 0.75 },
      { ...pathBetween(kind, 2, 4), probability: 0.25 },
    ]);
    expect(pathsBetween([kind, tool], 1, 3)).toEqual([
      { ...pathBetween(tool, 1, 3), probability: 1 },
    ]);
  });

  it.each([1, 3, 7])('of up to %i arcs are the same listed together as pair by pair', (longest) => {
    const size = 12;
    const scores = matrix(size, (word, head) => -2 * Math.abs(word - head));
    const samples = fromArcScores(scores, { temperature: 1, singleRoot: false, relations }).sample(
      20,
      0,
    );
    const expected = new Map();
    for (let from = 0; from < size; from++) {
      for (let to = from + 1; to <= size; to++) {
        for (const path of pathsBetween(samples, from, to)) {
          if (path.steps.length <= longest) expected.set(pathKey(path), path.probability);
        }
      }
    }
    const visited: [string, number][] = [];
    visitPaths(samples, longest, (path, holders) => {
      const count = holders.reduce((sum, holder) => sum + samples[holder].count, 0);
      visited.push([pathKey(path), count / 20]);
    });
    expect(visited).toHaveLength(expected.size);
    expect(new Map(visited)).toEqual(expected);
  });
});
