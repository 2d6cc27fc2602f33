import type { RankedRelation } from '../trees/relations';
import type { Arc, CountedTree, Tree } from '../trees/tree';

export interface WeightedArc extends Arc {
  /** Of the attachment, whatever its relation. */
  readonly probability: number;
  /** Given the attachment: the likeliest, then all that are not negligible. Empty when the source knows none. */
  readonly relations: readonly RankedRelation[];
}

/** One way to attach a word. */
export interface Reading {
  readonly head: number;
  /** Null when the source knows no relations, or the annotation gives none. */
  readonly deprel: string | null;
  /** Of the head and the universal part of the relation together. */
  readonly probability: number;
}

export interface WordInspection {
  /** Null for a word without a head. */
  readonly annotated: Reading | null;
  /** The word's arc in the best tree. */
  readonly best: Reading;
  /** The likeliest few, likeliest first. The annotated one may be among them. */
  readonly readings: readonly Reading[];
  /** Of the word's head and relation, in nats. */
  readonly entropy: number;
}

export interface SampleInspection {
  readonly count: number;
  /** The number of different trees drawn. */
  readonly domainSize: number;
  /** In nats. It cannot pass ln(count). */
  readonly entropy: number;
  /** True when so few trees repeat that `entropy` is only a lower bound. */
  readonly atCeiling: boolean;
  /** The most frequent few, most frequent first. */
  readonly top: readonly CountedTree[];
  /** Every arc that was drawn, weighted by its share of the samples. */
  readonly arcs: readonly WeightedArc[];
}

interface ExactInspection {
  /** In nats. Their sum is the entropy over labelled trees. */
  readonly entropy: { readonly attachments: number; readonly relations: number };
  /** Every arc with a marginal of 0.001 or more. */
  readonly arcs: readonly WeightedArc[];
  /** The arcs by the parser's softmax over each word's heads, which ignores that arcs form a tree. */
  readonly rawArcs: readonly WeightedArc[];
}

/**
 * `words` is under half of the work, and all that a tree or a hover shows. It leaves every list of
 * arcs empty, and draws no samples where the probabilities are exact.
 */
export type Detail = 'words' | 'all';

/** All that is known about one sentence's distribution over trees. */
export interface Inspection {
  readonly best: Tree;
  readonly words: readonly WordInspection[];
  /** Null where only samples exist. */
  readonly exact: ExactInspection | null;
  readonly samples: SampleInspection;
  /** True when the model was trained on this sentence. */
  readonly seen: boolean;
  /** Why no tree has all the pins, in which case the rest ignores them. */
  readonly pinConflict?: string;
}
