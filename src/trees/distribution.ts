import type { RelationScorer } from './relations';
import type { Arc, ArcMatrix, CountedTree, Tree } from './tree';

/** A distribution over one sentence's trees: p(tree) = p(heads) × Π p(relation | arc). */
export interface TreeDistribution {
  /** The number of words. */
  readonly size: number;
  /** Null when the source knows no relations; its trees then have no deprels. */
  readonly relations: RelationScorer | null;
  /** Null when the distribution can only be sampled. */
  readonly exact: ExactInference | null;
  best(): Tree;
  /** Distinct labelled trees, the most frequent first, ties in the order first drawn. */
  sample(count: number, seed: number): CountedTree[];
  /** Keeps only trees with these arcs, and any pinned before. Throws `NoTreeError` if none has. */
  pinned(pins: readonly Pin[]): TreeDistribution;
}

/** Each answer is computed on first need and kept. */
export interface ExactInference {
  marginals(): ArcMatrix;
  /** ln Z of the scores as given, over the temperature. */
  logPartition(): number;
  /** In nats. The entropy of labelled trees is the sum of the two. */
  entropy(): { attachments: number; relations: number };
  /** Accurate even where the marginal is too small for a number. */
  logMarginal(arc: Arc): number;
  /** Each word's softmax over its heads, which ignores that the arcs must form a tree. */
  headProbabilities(): ArcMatrix;
}

/** An arc that is known to be right, with its relation if that is known too. */
export interface Pin extends Arc {
  readonly deprel?: string;
}

/** The scores or the pins leave no tree. The message names words by their numbers. */
export class NoTreeError extends Error {
  override readonly name = 'NoTreeError';
}

/** "word 3", "words 3 and 4", "words 3, 4 and 7"; a long list is cut short. */
export function nameWords(words: readonly number[]): string {
  if (words.length === 1) return `word ${words[0]}`;
  const named = words.toSorted((first, second) => first - second).slice(0, 8);
  const last = words.length > named.length ? `${words.length - named.length} more` : named.pop();
  return `words ${named.join(', ')} and ${last}`;
}
