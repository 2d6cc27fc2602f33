import fc from 'fast-check';
import { RelationDistribution, type RelationScorer } from '../../src/trees/relations';
import type { ArcMatrix } from '../../src/trees/tree';

// The oracle of these tests: list every tree, and add up. It shares no code with src/trees.

export const seeded = { seed: 1, numRuns: 200 };

const listed = new Map<string, number[][]>();

export function allTrees(size: number, singleRoot: boolean) {
  const key = `${size} ${singleRoot}`;
  if (!listed.has(key))
    listed.set(
      key,
      allHeads(size).filter((heads) => isValid(heads, singleRoot)),
    );
  return listed.get(key)!;
}

/** Every way to give each word a head, trees or not. */
export function allHeads(size: number) {
  return Array.from({ length: (size + 1) ** size }, (_, code) =>
    Array.from({ length: size }, (_, word) => Math.floor(code / (size + 1) ** word) % (size + 1)),
  );
}

export function isValid(heads: readonly number[], singleRoot: boolean) {
  const reachesRoot = (start: number) =>
    heads.reduce((word) => word && heads[word - 1], start) === 0;
  return (
    heads.every(reachesRoot) && (!singleRoot || heads.filter((head) => head === 0).length === 1)
  );
}

export function totalScore({ size, values }: ArcMatrix, heads: readonly number[]) {
  return heads.reduce((sum, head, word) => sum + values[word * (size + 1) + head], 0);
}

function logSumExp(logs: number[]) {
  const greatest = Math.max(...logs);
  if (greatest === -Infinity) return greatest;
  return greatest + Math.log(logs.reduce((sum, log) => sum + Math.exp(log - greatest), 0));
}

export function hasPins(heads: readonly number[], pins) {
  return pins.every(({ word, head }) => heads[word - 1] === head);
}

/** The trees that the scores and pins allow, with their probabilities. */
export function enumerate(scores: ArcMatrix, { temperature, singleRoot }, pins = []) {
  const allowed = allTrees(scores.size, singleRoot).filter(
    (heads) => hasPins(heads, pins) && totalScore(scores, heads) > -Infinity,
  );
  const logs = allowed.map((heads) => totalScore(scores, heads) / temperature);
  const logPartition = logSumExp(logs);
  const trees = allowed.map((heads, index) => {
    const log = logs[index] - logPartition;
    return { heads, log, probability: Math.exp(log) };
  });
  const logMarginal = (arc) =>
    logSumExp(trees.filter(({ heads }) => hasPins(heads, [arc])).map(({ log }) => log));
  return { trees, logPartition, logMarginal };
}

export function allArcs(size: number) {
  return Array.from({ length: size * (size + 1) }, (_, index) => ({
    word: Math.floor(index / (size + 1)) + 1,
    head: index % (size + 1),
  }));
}

export function matrix(size: number, score: (word: number, head: number) => number): ArcMatrix {
  return { size, values: Float64Array.from(allArcs(size), ({ word, head }) => score(word, head)) };
}

/** Mild scores mixed with ties, forbidden arcs and peaks, some too high for plain numbers. */
export const anyScores = fc
  .tuple(
    fc.integer({ min: 1, max: 5 }),
    fc.constantFrom(0, 5, 40, 150, 900),
    fc.constantFrom(0, 1, 6),
  )
  .chain(([size, peak, forbidden]) => {
    const mild = fc.noBias(fc.integer({ min: -24, max: 24 })).map((eighths) => eighths / 8);
    const score = fc.oneof(
      { arbitrary: mild, weight: 6 },
      { arbitrary: mild.map((value) => value + peak), weight: 2 },
      { arbitrary: mild.map((value) => value + 2 * peak), weight: 1 },
      { arbitrary: fc.constant(-Infinity), weight: forbidden },
    );
    const length = size * (size + 1);
    return fc
      .array(score, { minLength: length, maxLength: length })
      .map((values) => ({ size, values: Float64Array.from(values) }));
  });

export function relationProbabilities({ word, head }) {
  const total = 2 * word + head + 2;
  return { obj: word / total, obl: (head + 1) / total, 'obl:tmod': (word + 1) / total };
}

export const relations: RelationScorer = (arcs) =>
  arcs.map((arc) => RelationDistribution.fromProbabilities(relationProbabilities(arc), 1));
