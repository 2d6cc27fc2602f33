import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { bestHeads } from '../../src/trees/best-tree';
import { NoTreeError } from '../../src/trees/distribution';
import { isTree } from '../../src/trees/tree';
import { allHeads, allTrees, anyScores, isValid, matrix, seeded, totalScore } from './enumeration';

describe.each([true, false])('single root: %s', (singleRoot) => {
  it('tells trees from other assignments of heads', () => {
    for (const heads of allHeads(4))
      expect(isTree(heads, singleRoot)).toBe(isValid(heads, singleRoot));
    for (const head of [3, -1, 0.5, NaN]) expect(isTree([0, head], singleRoot)).toBe(false);
  });

  it('finds the best of all trees, or says that there is none', () => {
    fc.assert(
      fc.property(anyScores, (scores) => {
        const totals = allTrees(scores.size, singleRoot).map((heads) => totalScore(scores, heads));
        const best = Math.max(...totals);
        if (best === -Infinity) {
          expect(() => bestHeads(scores, singleRoot)).toThrow(NoTreeError);
        } else {
          const heads = bestHeads(scores, singleRoot);
          expect(isValid(heads, singleRoot)).toBe(true);
          expect(totalScore(scores, heads)).toBe(best);
        }
      }),
      { ...seeded, numRuns: 1500 },
    );
  });

  it('finds the same tree when scores are huge, tiny or shifted by row', () => {
    const score = (word, head) => ((word * 37 + head * head * 11 + word * head * 5) % 101) - 50;
    const expected = bestHeads(matrix(30, score), singleRoot);
    for (const change of [
      (value) => value * 2 ** 900,
      (value) => value * 2 ** -900,
      (value, word) => value + (word - 15) * 2 ** 45,
    ]) {
      const changed = matrix(30, (word, head) => change(score(word, head), word));
      expect(bestHeads(changed, singleRoot)).toEqual(expected);
    }
  });

  it('opens cycles nested 998 deep', () => {
    const size = 999;
    const scores = matrix(size, (word, head) => {
      if (head === 0) return word === size ? 0 : -1e6;
      return head === word - 1 ? 1 : head === word + 1 ? 0 : -1e3;
    });
    const chain = Array.from({ length: size }, (_, index) => (index + 2) % (size + 1));
    expect(totalScore(scores, bestHeads(scores, singleRoot))).toBe(totalScore(scores, chain));
  });
});

describe('scores that cannot be used', () => {
  it('names the words that cannot reach ROOT', () => {
    const scores = matrix(4, (word, head) => (word > 2 && head <= 2 ? -Infinity : 0));
    expect(() => bestHeads(scores, false)).toThrow(
      'No allowed arcs lead from words 3 and 4 to ROOT.',
    );
  });

  it('names the words that each need to be the root', () => {
    const scores = matrix(3, (word, head) => (word !== 2 && head > 0 ? -Infinity : 0));
    expect(() => bestHeads(scores, true)).toThrow(/one in word 1 and another in word 3/);
  });

  it.each([NaN, Infinity])(
    'names the arc whose score is %s, unless it is on the diagonal',
    (bad) => {
      const scores = matrix(2, (word, head) => (word === 2 && head === 1 ? bad : 0));
      expect(() => bestHeads(scores, true)).toThrow(`word 1 as head of word 2 is ${bad}`);
      expect(
        bestHeads(
          matrix(2, (word, head) => (word === head ? bad : head * head)),
          true,
        ),
      ).toEqual([2, 0]);
    },
  );

  it('refuses a matrix of the wrong shape', () => {
    expect(() => bestHeads({ size: 2, values: new Float64Array(4) }, true)).toThrow(
      /need 6 scores/,
    );
  });
});
