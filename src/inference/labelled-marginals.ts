import { annotatedHeads, NO_HEAD, universalPart, type Sentence } from '../conllu/sentence';
import type { TreeDistribution } from '../trees/distribution';
import { plausibleArcs } from '../trees/plausible-arcs';
import type { RelationDistribution, RelationScorer } from '../trees/relations';
import { sampleCount, sampledEntropy, sampledMarginals, sampledRelations } from '../trees/samples';
import {
  arcIndex,
  isTree,
  type Arc,
  type ArcMatrix,
  type CountedTree,
  type LabelledArc,
  type Tree,
} from '../trees/tree';
import type { Reading } from './inspection';
import type { ScoredSentence } from './scored-sentence';

export function annotatedArcs(sentence: Sentence): LabelledArc[] {
  return annotatedHeads(sentence).flatMap((head, index) => {
    const { deprel } = sentence.words[index];
    return head === NO_HEAD
      ? []
      : { word: index + 1, head, deprel: deprel === '_' ? null : deprel };
  });
}

/** The annotation as a tree, or null if it is incomplete or has a cycle. */
export function annotatedTree(sentence: Sentence): Tree | null {
  const heads = annotatedHeads(sentence);
  return isTree(heads, false)
    ? { heads, deprels: sentence.words.map(({ deprel }) => deprel) }
    : null;
}

/** Subtypes are no disagreement, and neither is a relation that one side does not give. */
export function agree(a: Omit<LabelledArc, 'word'>, b: Omit<LabelledArc, 'word'>): boolean {
  return (
    a.head === b.head &&
    (a.deprel === null || b.deprel === null || universalPart(a.deprel) === universalPart(b.deprel))
  );
}

/** The surprisal of what a source holds impossible, such as a relation that it has never met. */
const GREATEST_SURPRISAL = 1000;
/** Readings are looked for among heads at least this likely, and always the likeliest head. */
const PLAUSIBLE_HEAD = 1e-3;

/** What a distribution says of single words: exactly where it can, and otherwise by its samples. */
export class LabelledMarginals {
  readonly marginals: ArcMatrix;
  /** Null when the marginals are exact. */
  readonly sampleCount: number | null;

  private constructor(
    private readonly source: NonNullable<TreeDistribution['exact']> | CountedTree[],
    readonly relations: RelationScorer | null,
  ) {
    const sampled = Array.isArray(source);
    this.marginals = sampled ? sampledMarginals(source) : source.marginals();
    this.sampleCount = sampled ? sampleCount(source) : null;
  }

  static of({
    distribution,
    samples,
  }: Pick<ScoredSentence, 'distribution' | 'samples'>): LabelledMarginals {
    const { exact, relations } = distribution;
    if (exact) return new LabelledMarginals(exact, relations);
    return new LabelledMarginals(samples(), sampledRelations(samples()));
  }

  /** Of labelled trees, in nats. */
  entropy(): number {
    if (Array.isArray(this.source)) return sampledEntropy(this.source);
    const { attachments, relations } = this.source.entropy();
    return attachments + relations;
  }

  marginal({ word, head }: Arc): number {
    return this.marginals.values[arcIndex(this.marginals.size, word, head)];
  }

  /** The probability of each arc with the universal part of its relation. */
  probabilities(arcs: readonly LabelledArc[]): number[] {
    const relations = this.relations?.(arcs);
    return arcs.map(
      (arc, index) => this.marginal(arc) * Math.exp(logShare(arc, relations?.[index])),
    );
  }

  /** −ln p of each arc, without underflow. From S samples, p is taken as (count + ½) / (S + 1). */
  surprisals(arcs: readonly LabelledArc[]): number[] {
    const { source, sampleCount } = this;
    if (Array.isArray(source)) {
      const count = sampleCount ?? 0;
      return this.probabilities(arcs).map(
        (share) => -Math.log((share * count + 0.5) / (count + 1)),
      );
    }
    const relations = this.relations?.(arcs);
    const capped = (logProbability: number): number =>
      Math.min(-logProbability, GREATEST_SURPRISAL);
    return arcs.map(
      (arc, index) => capped(source.logMarginal(arc)) + capped(logShare(arc, relations?.[index])),
    );
  }

  /** For each word, its likeliest readings, likeliest first. Words that are not wanted get none. */
  readings(limit: number, wanted?: ReadonlySet<number>): Reading[][] {
    const { size } = this.marginals;
    const arcs = plausibleArcs(this.marginals, Math.min(PLAUSIBLE_HEAD, 0.5 / size)).filter(
      ({ word }) => wanted?.has(word) ?? true,
    );
    const relations = this.relations?.(arcs);
    const readings = Array.from({ length: size }, (): Reading[] => []);
    arcs.forEach((arc, index) => {
      for (const { deprel, probability } of relations?.[index]?.rankedUniversals(limit) ?? [
        { deprel: null, probability: 1 },
      ]) {
        readings[arc.word - 1].push({
          head: arc.head,
          deprel,
          probability: probability * this.marginal(arc),
        });
      }
    });
    return readings.map((all) => all.sort((a, b) => b.probability - a.probability).slice(0, limit));
  }
}

/** ln p(the universal part of the relation | arc); 0 where either side names no relation. */
export function logShare(
  { deprel }: LabelledArc,
  relation: RelationDistribution | undefined,
): number {
  return deprel === null || !relation ? 0 : relation.universalLogProbability(universalPart(deprel));
}
