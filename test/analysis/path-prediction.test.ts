import { describe, expect, it } from 'vitest';
import { PathEvaluation } from '../../src/analysis/path-prediction';
import { hasData, readData } from '../support/data';

// "saw her duck": the last word is an object with a possessor, or a clause with a subject.
const bird = { heads: [0, 3, 1], deprels: ['root', 'nmod:poss', 'obj'] };
const dodge = { heads: [0, 1, 1], deprels: ['root', 'obj', 'xcomp'] };
const plainBird = { ...bird, deprels: ['root', 'nmod', 'obj'] };

function evaluate(gold, best, samples, options = {}) {
  const evaluation = new PathEvaluation(options);
  evaluation.add(gold, best, samples);
  return evaluation;
}

describe('path prediction', () => {
  const samples = [
    { ...dodge, count: 9 },
    { ...bird, count: 1 },
  ];

  it('scores the best tree, the most frequent tree and each threshold', () => {
    const [one, two, three, four] = evaluate(bird, bird, samples).result();
    expect(one).toEqual({
      length: 1,
      gold: 3,
      best: 1,
      mcMap: 1 / 3,
      marginal: 6 / 8,
      threshold: 0.1,
      curve: [
        { threshold: 1, precision: 1, recall: 1 / 3 },
        { threshold: 0.9, precision: 1 / 3, recall: 1 / 3 },
        { threshold: 0.1, precision: 3 / 5, recall: 1 },
      ],
      highConfidence: { threshold: 0.9, precision: 1 / 3, recall: 1 / 3 },
      lowConfidence: { threshold: 0.1, precision: 3 / 5, recall: 1 },
    });
    expect([two.gold, three.gold]).toEqual([2, 1]);
    expect(four).toMatchObject({ gold: 0, best: 0, marginal: 0, mcMap: 0, curve: [] });
  });

  it('compares subtypes only when asked', () => {
    expect(evaluate(bird, plainBird, samples).result()[0].best).toBe(1);
    expect(evaluate(bird, plainBird, samples, { subtypes: true }).result()[0].best).toBe(2 / 3);
  });

  it('compares heads alone when the parser gives no relations', () => {
    const unlabelled = { heads: bird.heads, deprels: null, count: 1 };
    expect(evaluate(bird, unlabelled, [unlabelled]).result()[2]).toMatchObject({
      best: 1,
      marginal: 1,
    });
  });

  it('gives the same result when parts are counted apart and merged', () => {
    const other = [
      { ...bird, count: 2 },
      { ...dodge, count: 1 },
    ];
    const together = evaluate(bird, dodge, samples);
    together.add(dodge, dodge, other);
    const merged = evaluate(dodge, dodge, other);
    merged.merge(JSON.parse(JSON.stringify(evaluate(bird, dodge, samples).state)));
    expect(merged.result()).toEqual(together.result());
  });

  it('refuses a cycle, and a tree over other words', () => {
    expect(() => evaluate({ ...bird, heads: [0, 3, 2] }, bird, samples)).toThrow(
      /only between trees/,
    );
    expect(() => evaluate(bird, { heads: [0], deprels: ['root'] }, samples)).toThrow(/same words/);
  });
});

describe.skipIf(!hasData)('on the samples that Keith et al. published', () => {
  const readTrees = (name: string) =>
    readData(name)
      .trim()
      .split('\n\n')
      .map((sentence) => {
        const words = sentence
          .split('\n')
          .filter((line) => /^\d+\t/.test(line))
          .map((line) => line.split('\t'));
        return {
          heads: words.map((cells) => Number(cells[6])),
          deprels: words.map((cells) => cells[7]),
        };
      });

  it('gives their table', () => {
    const gold = readTrees('poster/gold.conllu.gz');
    const greedy = readTrees('poster/greedy.conllu.gz');
    const evaluation = new PathEvaluation({ subtypes: true });
    readData('poster/samples.jsonl.gz')
      .trim()
      .split('\n')
      .forEach((line, index) => evaluation.add(gold[index], greedy[index], JSON.parse(line).trees));
    const table = evaluation
      .result()
      .map((row) => [
        row.length,
        row.gold,
        ...[row.best, row.marginal, row.mcMap].map((f1) => Number(f1.toFixed(4))),
      ]);
    expect(table).toEqual([
      [1, 25148, 0.8083, 0.8238, 0.8074],
      [2, 57986, 0.663, 0.694, 0.6619],
      [3, 64091, 0.5065, 0.5511, 0.506],
      [4, 51425, 0.3704, 0.4219, 0.37],
      [5, 35277, 0.2675, 0.3177, 0.2636],
      [6, 21597, 0.1919, 0.2464, 0.1854],
      [7, 12031, 0.1338, 0.1865, 0.1264],
    ]);
  });
});
