import { cachedByIdentity } from '../conllu/identity-cache';
import { basicEdges, type Edge, type Graph } from './graph';
import type { Measure, Shape } from './request';

// Facts about a graph's basic edges. The annotation may have a cycle, so every walk is bounded.

export function hasShape(graph: Graph, shape: Shape): boolean {
  const edges = basicEdges(graph);
  switch (shape) {
    case 'projective':
      return !edges.some((edge) => edges.some((other) => cross(edge, other)));
    case 'cyclic':
      return edges.some(({ target }) => dominates(graph, target, target));
    case 'forest':
      return !hasShape(graph, 'cyclic');
    case 'tree':
      return edges.length === graph.sentence.wordCount && hasShape(graph, 'forest');
  }
}

/** By one or more edges. */
export function dominates(graph: Graph, ancestor: number, node: number): boolean {
  const heads = headsOf(graph);
  let above = heads[node];
  for (let steps = 0; above !== undefined && steps < heads.length; steps++) {
    if (above === ancestor) return true;
    above = heads[above];
  }
  return false;
}

const headsOf = cachedByIdentity((graph: Graph) => {
  const heads = new Array<number | undefined>(graph.rows.length);
  for (const { source, target } of basicEdges(graph)) heads[target] = source;
  return heads;
});

export function cross(first: Edge, second: Edge): boolean {
  const side = (node: number): number => (node - first.source) * (node - first.target);
  return side(second.source) * side(second.target) < 0;
}

/** The dependents that `constituent_size` leaves out. */
const LOOSELY_JOINED = new Set(
  'punct discourse vocative parataxis conj appos orphan list reparandum'.split(' '),
);

/** Punctuation never counts. */
export function measureOf(graph: Graph, node: number, measure: Measure): number {
  const isCounted = ({ source, label = '' }: Edge): boolean => {
    const relation = label.split(':')[0];
    return measure === 'constituent_size' && source === node
      ? !LOOSELY_JOINED.has(relation)
      : relation !== 'punct';
  };
  const depths = depthsBelow(graph, node, isCounted);
  if (measure === 'height') return Math.max(...depths.values()) + 1;
  if (measure !== 'cont_proj_size') return depths.size;

  // Punctuation further down does not interrupt the stretch, but the node's own does.
  const below = depthsBelow(graph, node, (edge) => edge.source !== node || isCounted(edge));
  const continues = (other: number): boolean =>
    below.has(other) || graph.rows[other]?.kind === 'empty';
  let [first, last] = [node, node];
  while (continues(first - 1)) first--;
  while (continues(last + 1)) last++;
  return [...depths.keys()].filter((other) => other >= first && other <= last).length;
}

/** The node, at depth 0, and all that the followed edges lead to. */
function depthsBelow(
  graph: Graph,
  node: number,
  isFollowed: (edge: Edge) => boolean,
): Map<number, number> {
  const edges = basicEdges(graph).filter(isFollowed);
  const depths = new Map([[node, 0]]);
  for (const [head, depth] of depths)
    for (const { source, target } of edges)
      if (source === head && !depths.has(target)) depths.set(target, depth + 1);
  return depths;
}
