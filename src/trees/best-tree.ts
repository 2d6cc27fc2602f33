import { nameWords, NoTreeError } from './distribution';
import { nameHead } from './pins';
import { isTree, NO_HEAD, type ArcMatrix } from './tree';

/**
 * The heads of the tree with the greatest total score, in O(n²). -Infinity forbids an arc, and the
 * diagonal is ignored. Throws `NoTreeError` if the scores allow no tree.
 */
export function bestHeads(scores: ArcMatrix, singleRoot: boolean): number[] {
  const greedy = greedyHeads(scores);
  return isTree(greedy, singleRoot) ? greedy : expand(contractCycles(scores, singleRoot));
}

/**
 * The nested cycles that Chu-Liu/Edmonds contracts. Nodes 1 to `size` are the words, and each later
 * one is a cycle of earlier ones. The arrays are indexed by node.
 */
interface Contraction {
  readonly size: number;
  /** The cycle that a node became part of, or 0. */
  readonly cycleOf: readonly number[];
  /** The best arc that leaves each node. */
  readonly exitWord: readonly number[];
  readonly exitHead: readonly number[];
}

/** Marks a row's own words. As it is greater than any score, merging rows keeps it. */
const INSIDE = Infinity;

// Work space that grows as needed: for a typical sentence, allocating it takes longer than using it.
let scoreSpace = new Float64Array(0);
let wordSpace = new Int32Array(0);

/**
 * Tarjan's (1977) dense form: follow best arcs, and contract each cycle as it closes.
 *
 * For one root, a node takes ROOT only when it has no other head. That is the limit of a large
 * penalty on ROOT's arcs (Stanojević and Cohen 2021), without the rounding that a penalty brings.
 */
export function contractCycles(scores: ArcMatrix, singleRoot: boolean): Contraction {
  const { size } = scores;
  const width = size + 1;
  if (scoreSpace.length < size * width) {
    scoreSpace = new Float64Array(size * width);
    wordSpace = new Int32Array(size * width);
  }
  // A node's row holds its best score for each head, and `words` says from which of its words.
  const rows = scoreSpace;
  const words = wordSpace;
  rows.set(scores.values);
  const rowOf = [0];
  const nodeOf = [0];
  for (let word = 1; word <= size; word++) {
    const row = (word - 1) * width;
    rows[row + word] = INSIDE;
    words.fill(word, row, row + width);
    rowOf.push(row);
    nodeOf.push(word);
  }
  const cycleOf = new Array<number>(width).fill(0);
  const exitWord = cycleOf.slice();
  const exitHead = cycleOf.slice();
  /** The word from which the search first reached each node. */
  const reachedFrom = cycleOf.slice();
  reachedFrom[0] = -1;

  const wordsOf = (node: number): number[] => [...nodeOf.keys()].filter((w) => nodeOf[w] === node);

  function chooseExit(node: number): number {
    const row = rowOf[node];
    let best = singleRoot ? -Infinity : rows[row];
    let bestHead = 0;
    for (let head = 1; head < width; head++) {
      const score = rows[row + head];
      if (score === INSIDE) nodeOf[head] = node;
      else if (score > best) {
        best = score;
        bestHead = head;
      }
    }
    if (rows[row + bestHead] === -Infinity) {
      throw new NoTreeError(`No allowed arcs lead from ${nameWords(wordsOf(node))} to ROOT.`);
    }
    exitWord[node] = words[row + bestHead];
    return (exitHead[node] = bestHead);
  }

  /** Merges the cycle through `first` into its row; scores become gains over the cycle's arcs. */
  function contract(first: number): number {
    const cycle = cycleOf.push(0) - 1;
    const target = rowOf[first];
    const firstScore = rows[target + exitHead[first]];
    for (let head = 0; head < width; head++) rows[target + head] -= firstScore;
    cycleOf[first] = cycle;
    for (let node = nodeOf[exitHead[first]]; node !== first; node = nodeOf[exitHead[node]]) {
      const row = rowOf[node];
      const cycleScore = rows[row + exitHead[node]];
      for (let head = 0; head < width; head++) {
        const gain = rows[row + head] - cycleScore;
        if (gain > rows[target + head]) {
          rows[target + head] = gain;
          words[target + head] = words[row + head];
        }
      }
      cycleOf[node] = cycle;
    }
    rowOf.push(target);
    reachedFrom.push(0);
    return cycle;
  }

  let rootNode = 0;
  for (let start = 1; start <= size; start++) {
    let node = nodeOf[start];
    while (reachedFrom[node] === 0) {
      reachedFrom[node] = start;
      const head = chooseExit(node);
      if (singleRoot && head === 0) {
        if (rootNode > 0) {
          throw new NoTreeError(
            `A tree has one root, but the allowed arcs need one in ${nameWords(wordsOf(rootNode))} ` +
              `and another in ${nameWords(wordsOf(node))}.`,
          );
        }
        rootNode = node;
      }
      node = nodeOf[head];
      if (reachedFrom[node] === start) node = contract(node);
    }
  }
  return { size, cycleOf, exitWord, exitHead };
}

/** From the outside in, a cycle's exit replaces those of the nodes that it leaves from. */
function expand({ size, cycleOf, exitWord, exitHead }: Contraction): number[] {
  const heads = new Array<number>(size).fill(0);
  const replaced = new Array<boolean>(cycleOf.length).fill(false);
  for (let node = cycleOf.length - 1; node > 0; node--) {
    if (replaced[node]) continue;
    heads[exitWord[node] - 1] = exitHead[node];
    for (let inner = exitWord[node]; inner !== node; inner = cycleOf[inner]) replaced[inner] = true;
  }
  return heads;
}

/** Each word's best head. As the first to read the scores, it also checks them. */
function greedyHeads({ size, values }: ArcMatrix): number[] {
  if (values.length !== size * (size + 1)) {
    throw new RangeError(`${size} words need ${size * (size + 1)} scores, not ${values.length}.`);
  }
  const heads: number[] = [];
  for (let word = 1, row = 0; word <= size; word++, row += size + 1) {
    let best = -Infinity;
    let bestHead = NO_HEAD;
    for (let head = 0; head <= size; head++) {
      const score = values[row + head];
      if (score <= best || head === word) continue;
      if (!Number.isFinite(score)) {
        throw new RangeError(`The score of ${nameHead(head)} as head of word ${word} is ${score}.`);
      }
      best = score;
      bestHead = head;
    }
    heads.push(bestHead);
  }
  return heads;
}
