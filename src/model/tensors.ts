import { RelationInventory } from '../trees/relations';
import { ACTION_COUNT } from '../trees/transitions';
import type { ModelShape } from './model';
import { padded } from './numeric/matrix';

export interface TensorShape {
  readonly name: string;
  readonly rows: number;
  readonly columns: number;
}

/** The one sparse tensor: a batch touches few of its rows. It comes last. */
export const EMBEDDINGS = 'embeddings';

/** Arcs are scored by their length up to this, in each direction. */
export const FARTHEST_HEAD = 19;
/** One column for each signed length, and the last for ROOT. */
export const DISTANCE_COLUMNS = 2 * FARTHEST_HEAD + 2;
/** Relations see an arc's length and direction in this many classes. */
export const DISTANCE_CLASSES = 16;
/** The transition parser looks at s2, s1, s0 and b0. */
export const STATE_SLOTS = 4;

export function tensorShapes(shape: ModelShape): TensorShape[] {
  return [...denseShapes(shape), embeddingShape(shape)];
}

export function embeddingShape({ architecture }: ModelShape): TensorShape {
  const { lexicalRows, tagRows, embeddingWidth } = architecture;
  return { name: EMBEDDINGS, rows: lexicalRows + tagRows, columns: embeddingWidth };
}

export function denseShapes({ architecture, relations, tags }: ModelShape): TensorShape[] {
  const { embeddingWidth, lstmLayers, lstmWidth } = architecture;
  const { arcWidth, relationWidth, relationHiddenWidth, actionWidth, tagWidth } = architecture;
  const stateWidth = 2 * lstmWidth;
  const relationLogits = new RelationInventory(relations).universals.length + relations.length;
  const layer = (name: string, inputs: number, outputs: number): TensorShape[] => [
    { name: `${name}.weight`, rows: inputs, columns: padded(outputs) },
    { name: `${name}.bias`, rows: 1, columns: padded(outputs) },
  ];
  const lstm = (name: string, inputs: number): TensorShape[] => [
    ...layer(name, inputs, 4 * lstmWidth),
    { name: `${name}.recurrent`, rows: lstmWidth, columns: 4 * lstmWidth },
  ];

  return [
    ...Array.from({ length: lstmLayers }, (_, depth) =>
      ['forward', 'backward'].flatMap((direction) =>
        lstm(`encoder.${depth}.${direction}`, depth === 0 ? 2 * embeddingWidth : stateWidth),
      ),
    ).flat(),
    ...layer('arcs.dependent', stateWidth, arcWidth),
    ...layer('arcs.head', stateWidth, arcWidth),
    ...layer('arcs.query', arcWidth, arcWidth + DISTANCE_COLUMNS),
    ...layer('relations.dependent', stateWidth, relationWidth),
    ...layer('relations.head', stateWidth, relationWidth),
    ...layer('relations.hidden', 3 * relationWidth + DISTANCE_CLASSES, relationHiddenWidth),
    ...layer('relations.output', relationHiddenWidth, relationLogits),
    ...layer('actions.slots', stateWidth, STATE_SLOTS * actionWidth),
    ...layer('actions.output', actionWidth, ACTION_COUNT),
    ...layer('tags.hidden', stateWidth, tagWidth),
    ...layer('tags.output', tagWidth, Math.max(tags.length, 1)),
  ];
}

/** Where each tensor starts, in floats, when all stand one after another. */
export function tensorOffsets(shapes: readonly TensorShape[]): {
  offsets: number[];
  total: number;
} {
  let total = 0;
  const offsets = shapes.map(({ rows, columns }) => (total += rows * columns) - rows * columns);
  return { offsets, total };
}
