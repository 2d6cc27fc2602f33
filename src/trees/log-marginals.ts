import { Elimination, wholeGraph, type WeightedGraph } from './elimination';
import { logSum, LogVector } from './log-vector';
import type { LogWeights } from './log-weights';
import type { Solution } from './marginals';
import { arcIndex } from './tree';

/**
 * Marginals with no subtraction and no underflow, so that even the smallest has all its digits.
 *
 * By Wilson's algorithm, a word's marginal for a head is proportional to the arc's weight times the
 * chance that a walk from that head escapes to ROOT without meeting the word. Those chances come
 * from eliminating every other word. Eliminating half of the words and recursing on the rest shares
 * that work, so that all the words together take O(n³).
 */
export class LogMarginals {
  private readonly whole: Subgraph;
  private readonly known = new Map<number, number[]>();

  constructor(private readonly weights: LogWeights) {
    const words = Array.from({ length: weights.size }, (_, index) => index + 1);
    const others = words.filter((word) => word !== weights.anchor);
    this.whole = { graph: wholeGraph(weights), words: others, halves: [] };
  }

  solve(): Solution {
    const { size, anchor } = this.weights;
    const values = new Float64Array(size * (size + 1));
    for (let word = 1; word <= size; word++) {
      values.set(this.ofWord(word).map(Math.exp), arcIndex(size, word, 0));
    }
    const { eliminations, graph } = this.isolate(anchor);
    const logPivots = eliminations.flatMap((elimination) => elimination.logPivots);
    const logPartition = logPivots.reduce((sum, pivot) => sum + pivot, graph.logWeight(anchor, 0));
    // Every word is known now, and the eliminations of a long sentence are large.
    this.whole.halves = [];
    return { marginals: { size, values }, logPartition };
  }

  /** The log marginal of each head. */
  ofWord(word: number): readonly number[] {
    let row = this.known.get(word);
    if (!row) {
      const terms = this.logEscapes(word).map(
        (log, head) => log + this.whole.graph.logWeight(word, head),
      );
      const total = logSum(terms);
      row = terms.map((term) => term - total);
      this.known.set(word, row);
    }
    return row;
  }

  /** For each node, ln of the chance of escaping `word`, up to a common term. */
  private logEscapes(word: number): number[] {
    const { size, anchor, singleRoot } = this.weights;
    const { eliminations, graph } = this.isolate(word);
    const escapes = new Array<number>(size + 1).fill(-Infinity);
    if (word === anchor) {
      escapes[0] = 0;
    } else {
      // The anchor escapes with its root weight over its pivot. The pivot multiplies ROOT's chance
      // instead of dividing the anchor's, because it may be 0.
      const toWord = graph.logWeight(anchor, word);
      escapes[anchor] = graph.logWeight(anchor, 0);
      escapes[0] = singleRoot ? toWord : logSum([toWord, escapes[anchor]]);
      const scale = Math.max(escapes[anchor], escapes[0]);
      escapes[anchor] -= scale;
      escapes[0] -= scale;
    }
    for (const { nodes, rows } of eliminations.toReversed()) {
      const byPlace = new LogVector(nodes.length);
      for (let place = nodes.length - 1; place >= 0; place--) {
        const node = nodes[place];
        if (place < rows.length)
          escapes[node] = rows[place].logDot(byPlace, place + 1, nodes.length);
        byPlace.set(place, escapes[node]);
      }
    }
    return escapes;
  }

  /** Eliminations that leave only `word` and the anchor, and the graph that remains. */
  private isolate(word: number): { eliminations: Elimination[]; graph: WeightedGraph } {
    const { anchor } = this.weights;
    const eliminations: Elimination[] = [];
    let part = this.whole;
    while (part.words.some((other) => other !== word)) {
      const middle = part.words.length >> 1;
      const halves = [part.words.slice(0, middle), part.words.slice(middle)];
      const side = halves[1].includes(word) ? 1 : 0;
      let half = part.halves[side];
      if (!half) {
        const elimination = new Elimination(part.graph, halves[1 - side], [
          ...halves[side],
          anchor,
        ]);
        half = { elimination, graph: elimination.remainder(), words: halves[side], halves: [] };
        part.halves[side] = half;
      }
      eliminations.push(half.elimination);
      part = half;
    }
    return { eliminations, graph: part.graph };
  }
}

/** The graph among `words` and the anchor. */
interface Subgraph {
  readonly graph: WeightedGraph;
  readonly words: readonly number[];
  halves: (Subgraph & { readonly elimination: Elimination })[];
}
