import type { RelationScorer } from './relations';
import { arcIndex, rowOf, type Arc, type ArcMatrix } from './tree';

/** In a thousand words of nonsense every arc is plausible, and a million are too many to label. */
const MOST_HEADS = 100;
/** Bounds the memory that the relations of a long sentence take. */
const ARCS_PER_BATCH = 4096;

/** The arcs at least as likely as `least`. Unless that is 0, a word has only its likeliest heads. */
export function plausibleArcs(marginals: ArcMatrix, least: number): Arc[] {
  const arcs: Arc[] = [];
  for (let word = 1; word <= marginals.size; word++) {
    for (const head of plausibleHeads(rowOf(marginals, word), least)) arcs.push({ word, head });
  }
  return arcs;
}

/**
 * For each word, Σ marginal × H(relation | arc) over its arcs at least as likely as `least`. Where
 * these are too many, the plausible ones stand for the rest.
 */
export function relationEntropies(
  marginals: ArcMatrix,
  relations: RelationScorer,
  least: number,
): number[] {
  const { size, values } = marginals;
  const entropies = new Array<number>(size).fill(0);
  const scoredMass = new Array<number>(size).fill(0);
  const arcs = plausibleArcs(marginals, least);
  for (let first = 0; first < arcs.length; first += ARCS_PER_BATCH) {
    relations(arcs.slice(first, first + ARCS_PER_BATCH)).forEach((relation, place) => {
      const { word, head } = arcs[first + place];
      const marginal = values[arcIndex(size, word, head)];
      entropies[word - 1] += marginal * (relation?.entropy(least / marginal) ?? 0);
      scoredMass[word - 1] += marginal;
    });
  }
  if (size <= MOST_HEADS) return entropies;
  return entropies.map((entropy, index) => {
    const row = rowOf(marginals, index + 1);
    const mass = row.reduce((sum, marginal) => (marginal >= least ? sum + marginal : sum), 0);
    return entropy && (entropy * mass) / scoredMass[index];
  });
}

function plausibleHeads(row: Float64Array, least: number): number[] {
  const heads: number[] = [];
  for (let head = 0; head < row.length; head++) {
    if (row[head] > 0 && row[head] >= least) heads.push(head);
  }
  if (least === 0 || heads.length <= MOST_HEADS) return heads;
  return heads.sort((a, b) => row[b] - row[a]).slice(0, MOST_HEADS);
}
