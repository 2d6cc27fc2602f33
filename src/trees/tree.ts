/** Words count from 1, and head 0 is ROOT. `heads[i]` belongs to word i + 1. */
export type Heads = readonly number[];

export interface Arc {
  readonly word: number;
  readonly head: number;
}

/** `deprels` is null when the source of the tree knows no relations. */
export interface Tree {
  readonly heads: Heads;
  readonly deprels: readonly string[] | null;
}

export interface CountedTree extends Tree {
  readonly count: number;
}

/** A number for each arc of a sentence: `size` rows of `size + 1`, as `arcIndex` lays them out. */
export interface ArcMatrix {
  /** The number of words. */
  readonly size: number;
  readonly values: Float64Array;
}

export function arcIndex(size: number, word: number, head: number): number {
  return (word - 1) * (size + 1) + head;
}
