import { fromArcScores } from '../../trees/arc-scores';
import { arcIndex, type Heads } from '../../trees/tree';
import type { Graph, Tensor } from '../numeric/graph';

/** Options less likely than this get no gradient, which keeps subnormal floats out of the kernels. */
const NEGLIGIBLE = 1e-9;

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
    let highest = -Infinity;
    for (const option of options) highest = Math.max(highest, values[start + option]);
    let total = 0;
    for (const option of options)
      total += shares[option] = Math.exp(values[start + option] - highest);
    for (const option of options) {
      const slope = shares[option] / total - Number(option === answer);
      if (Math.abs(slope) > NEGLIGIBLE) gradient[start + option] += weight * slope;
    }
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
