import { logSum, LogVector } from './log-vector';
import type { LogWeights } from './log-weights';
import { arcIndex } from './tree';

/** Log weights among some of a sentence's words. */
export interface WeightedGraph {
  readonly singleRoot: boolean;
  /** The number of words in the whole sentence. */
  readonly size: number;
  logWeight(word: number, head: number): number;
}

export function wholeGraph({ size, values, singleRoot }: LogWeights): WeightedGraph {
  return { size, singleRoot, logWeight: (word, head) => values[arcIndex(size, word, head)] };
}

/**
 * The elimination of `marginals.ts` in the log domain, for any words in any order.
 *
 * Think of a walk that steps from each word to a head, in proportion to the weights. With the words
 * before it eliminated, a word's row says where the walk first arrives among the later nodes. With
 * one root, steps to ROOT are infinitely rare: they have a weight, but no share in the pivot.
 */
export class Elimination {
  /** By place: the eliminated words in order, then the kept ones, then ROOT. */
  readonly nodes: readonly number[];
  /** By node; -1 for one that is not in the graph. */
  readonly placeOf: number[];
  /**
   * For the word at each eliminated place. Entries before that place are the weights of arriving at
   * each earlier word through words earlier still. Entries after it are the probabilities of first
   * arriving at each later node.
   */
  readonly rows: LogVector[] = [];
  readonly logPivots: number[] = [];
  /** The later entries of `rows`, transposed. */
  readonly columns: LogVector[];

  constructor(
    readonly graph: WeightedGraph,
    eliminated: readonly number[],
    kept: readonly number[],
  ) {
    this.nodes = [...eliminated, ...kept, 0];
    this.placeOf = new Array<number>(graph.size + 1).fill(-1);
    this.nodes.forEach((node, place) => (this.placeOf[node] = place));
    this.columns = this.nodes.map((_, place) => new LogVector(Math.min(place, eliminated.length)));
    const end = this.nodes.length;
    eliminated.forEach((word, own) => {
      const row = this.reducedRow(word);
      const logPivot = logSum(row.logs, own + 1, graph.singleRoot ? end - 1 : end);
      for (let place = own + 1; place < end; place++) {
        row.set(place, row.logs[place] - logPivot);
        this.columns[place].set(own, row.logs[place]);
      }
      this.rows.push(row);
      this.logPivots.push(logPivot);
    });
  }

  /** The kept words, each with the weights that it inherits. Z is its Z times the pivots. */
  remainder(): WeightedGraph {
    const { placeOf } = this;
    const first = this.rows.length;
    const rows = this.nodes.slice(first, -1).map((word) => this.reducedRow(word).logs);
    return { ...this.graph, logWeight: (word, head) => rows[placeOf[word] - first][placeOf[head]] };
  }

  /** A word's weight for each node: directly, or through the words eliminated so far. */
  private reducedRow(word: number): LogVector {
    const row = new LogVector(this.nodes.length);
    this.nodes.forEach((head, place) => {
      if (head === word) return;
      const through = Math.min(place, this.rows.length);
      row.set(place, row.logDot(this.columns[place], 0, through, this.graph.logWeight(word, head)));
    });
    return row;
  }
}
