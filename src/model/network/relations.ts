import type { Arc } from '../../trees/tree';
import type { Graph, Tensor } from '../numeric/graph';
import { DISTANCE_CLASSES } from '../tensors';
import type { Weights } from '../weights';

/** Each position as a dependent and as a head: [positions × relationWidth]. */
interface RelationInputs {
  readonly dependents: Tensor;
  readonly heads: Tensor;
}

export interface BatchArc extends Arc {
  /** The row of its sentence's ROOT. */
  readonly root: number;
}

export function relationInputs(graph: Graph, weights: Weights, states: Tensor): RelationInputs {
  return {
    dependents: graph.hiddenLayer(states, weights.layer('relations.dependent')),
    heads: graph.hiddenLayer(states, weights.layer('relations.head')),
  };
}

/** A row for each arc: a logit for each universal relation, then one for each whole label. */
export function scoreRelations(
  graph: Graph,
  weights: Weights,
  inputs: RelationInputs,
  arcs: readonly BatchArc[],
): Tensor {
  const dependents = graph.gather(
    inputs.dependents,
    arcs.map(({ root, word }) => root + word),
  );
  const heads = graph.gather(
    inputs.heads,
    arcs.map(({ root, head }) => root + head),
  );
  const distances = new Float32Array(arcs.length * DISTANCE_CLASSES);
  arcs.forEach((arc, index) => (distances[index * DISTANCE_CLASSES + distanceClass(arc)] = 1));

  const pairs = graph.concatenate([
    dependents,
    heads,
    graph.multiply(dependents, heads),
    graph.constant(distances, DISTANCE_CLASSES),
  ]);
  const hidden = graph.rectify(graph.linear(pairs, weights.layer('relations.hidden')));
  return graph.linear(hidden, weights.layer('relations.output'));
}

/** 0 for ROOT; otherwise by direction and length: 1, 2, 3–4, 5–8, 9–16, 17–32, more. */
function distanceClass({ word, head }: Arc): number {
  if (head === 0) return 0;
  const length = Math.min(32 - Math.clz32(Math.abs(head - word) - 1), 6);
  return 1 + 2 * length + Number(head > word);
}
