import { tensorRows, type Graph, type Tensor } from '../numeric/graph';
import { columnRange, padded } from '../numeric/matrix';
import { DISTANCE_COLUMNS, FARTHEST_HEAD } from '../tensors';
import type { Weights } from '../weights';
import type { Stretch } from './encoder';

/**
 * Biaffine attention (Dozat and Manning 2017), plus a term for the distance that the dependent
 * predicts. For each sentence, [size × padded(size + 1)]: a row for each word, a column for each head.
 */
export function scoreArcs(
  graph: Graph,
  weights: Weights,
  states: Tensor,
  stretches: readonly Stretch[],
): Tensor[] {
  const dependents = graph.hiddenLayer(states, weights.layer('arcs.dependent'));
  const queries = graph.linear(dependents, weights.layer('arcs.query'));
  const keys = graph.hiddenLayer(states, weights.layer('arcs.head'));
  return stretches.map(({ root, size }) =>
    attend(graph, tensorRows(queries, root + 1, size), tensorRows(keys, root, size + 1)),
  );
}

/** A row of `queries` is a vector to multiply with the keys, then a score for each distance. */
function attend(graph: Graph, queries: Tensor, keys: Tensor): Tensor {
  const { backend } = graph;
  const size = queries.value.rows;
  const width = keys.value.columns;
  const vectors = columnRange(queries.value, 0, width);
  const scores = backend.zeros(size, padded(size + 1));
  const forEachArc = (visit: (arc: number, distance: number) => void): void => {
    for (let word = 1; word <= size; word++) {
      const distances = (word - 1) * queries.value.columns + width;
      for (let head = 0; head <= size; head++) {
        visit((word - 1) * scores.columns + head, distances + distanceColumn(word, head));
      }
    }
  };

  const scoreValues = backend.floats(scores);
  const queryValues = backend.floats(queries.value);
  forEachArc((arc, distance) => (scoreValues[arc] = queryValues[distance]));
  backend.addMatrixProduct(scores, vectors, backend.packRows(keys.value));

  return graph.record(scores, (gradient) => {
    const scoreSlopes = backend.floats(gradient);
    const querySlopes = backend.floats(queries.gradient);
    forEachArc((arc, distance) => (querySlopes[distance] += scoreSlopes[arc]));
    backend.addMatrixProduct(
      columnRange(queries.gradient, 0, width),
      gradient,
      backend.packColumns(keys.value),
    );
    backend.addTransposedProduct(keys.gradient, gradient, backend.packColumns(vectors));
  });
}

function distanceColumn(word: number, head: number): number {
  if (head === 0) return DISTANCE_COLUMNS - 1;
  return FARTHEST_HEAD + Math.max(-FARTHEST_HEAD, Math.min(FARTHEST_HEAD, head - word));
}
