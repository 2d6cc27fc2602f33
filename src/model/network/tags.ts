import type { Graph, Tensor } from '../numeric/graph';
import type { Weights } from '../weights';

/** A row for each of these positions, with a logit for each of the model's tags. */
export function scoreTags(
  graph: Graph,
  weights: Weights,
  states: Tensor,
  positions: readonly number[],
): Tensor {
  const hidden = graph.hiddenLayer(graph.gather(states, positions), weights.layer('tags.hidden'));
  return graph.linear(hidden, weights.layer('tags.output'));
}
