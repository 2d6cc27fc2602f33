import { fromArcScores } from '../../trees/arc-scores';
import { exponential } from '../../trees/exponentials';
import { arcIndex, type Heads } from '../../trees/tree';
import type { Graph, Tensor } from '../numeric/graph';

/** Options less likely than this get no gradient, which keeps subnormal floats out of the kernels. */
const NEGLIGIBLE = 1e-9;
const NEGLIGIBLE_LOG = Math.log(NEGLIGIBLE);

/** −ln softmax(a row's logits among `options`)[answer]; the gradient is added as a side effect. */
export function crossEntropy(
  graph: Graph,
  logits: Tensor,
  weight = 1,
): (row: number, options: readonly number[], answer: number) => number {
  const values = graph.backend.floats(logits.value);
  const gradient = graph.backend.floats(logits.gradient);
  const shares = new Float64Array(logits.value.columns);
  return (row, options, answer) => {
    const start = row * logits.value.columns;
    const count = options.length;
    let highest = -Infinity;
    for (let at = 0; at < count; at++) {
      const logit = (shares[at] = values[start + options[at]]);
      if (logit > highest) highest = logit;
    }
    let total = 0;
    for (let at = 0; at < count; at++) {
      const log = shares[at] - highest;
      total += shares[at] = log > NEGLIGIBLE_LOG ? exponential(log) : 0;
    }
    const scale = weight / total;
    for (let at = 0; at < count; at++) {
      if (shares[at] > 0) gradient[start + options[at]] += scale * shares[at];
    }
    gradient[start + answer] -= weight;
    return weight * (highest + Math.log(total) - values[start + answer]);
  };
}

/** −ln p(tree) among all trees with one root (Koo et al. 2007); the gradient is added likewise. */
export function treeLoss(graph: Graph, logits: Tensor, heads: Heads, weight: number): number {
  const size = heads.length;
  const { columns } = logits.value;
  const rows = graph.backend.floats(logits.value);
  const values = new Float64Array(size * (size + 1));
  for (let row = 0; row < size; row++) {
    values.set(rows.subarray(row * columns, row * columns + size + 1), arcIndex(size, row + 1, 0));
  }
  const { exact } = fromArcScores(
    { size, values },
    { temperature: 1, singleRoot: true, relations: null },
  );

  const marginals = exact.marginals().values;
  const gradient = graph.backend.floats(logits.gradient);
  let loss = exact.logPartition();
  heads.forEach((answer, row) => {
    loss -= rows[row * columns + answer];
    for (let head = 0; head <= size; head++) {
      const slope = marginals[arcIndex(size, row + 1, head)] - Number(head === answer);
      if (Math.abs(slope) > NEGLIGIBLE) gradient[row * columns + head] += weight * slope;
    }
  });
  return weight * loss;
}
