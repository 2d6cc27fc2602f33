import { hashText } from '../trees/random';
import type { Sentence } from '../conllu/sentence';

export type Engine = 'graph' | 'transition';

/** Every width is a multiple of 8. */
export interface Architecture {
  readonly lexicalRows: number;
  readonly tagRows: number;
  readonly embeddingWidth: number;
  readonly lstmLayers: number;
  /** For each direction. */
  readonly lstmWidth: number;
  readonly arcWidth: number;
  readonly relationWidth: number;
  readonly relationHiddenWidth: number;
  readonly actionWidth: number;
}

export const DEFAULT_ARCHITECTURE: Architecture = {
  lexicalRows: 131_072,
  tagRows: 8_192,
  embeddingWidth: 64,
  lstmLayers: 3,
  lstmWidth: 112,
  arcWidth: 128,
  relationWidth: 64,
  relationHiddenWidth: 128,
  actionWidth: 96,
};

/** All that decides the names and shapes of a model's tensors, and what its outputs mean. */
export interface ModelShape {
  readonly architecture: Architecture;
  /** Whole labels, subtypes included. */
  readonly relations: readonly string[];
  /** Those that may label an arc from ROOT. */
  readonly rootRelations: readonly string[];
}

export interface NetworkDescription extends ModelShape {
  readonly temperatures: Readonly<Record<Engine, number>>;
  /** Added to the graph engine's scores, if `calibrate` fitted any. */
  readonly arcTerms?: Readonly<Record<string, number>>;
}

/** What the networks of an adapted model have in common. */
export interface Adaptation extends NetworkDescription {
  readonly folds: number;
  /** Annotated words that it learned from. */
  readonly words: number;
  /** LAS on the treebank: of the base network, and of each fold's on the sentences that it never saw. */
  readonly accuracy: { readonly before: number; readonly after: number };
}

export interface ModelDescription extends NetworkDescription {
  readonly adaptation?: Adaptation;
}

/** One network at full precision, as training needs it. */
export interface Model extends NetworkDescription {
  /** The `sentenceHash` of each sentence that the weights were trained on, in rising order. */
  readonly trainedOn: Float64Array;
  /** By name, row by row, in the shapes that `tensorShapes` gives. */
  readonly tensors: ReadonlyMap<string, Float32Array>;
}

/** Of whichever network does the parsing. */
export function activeDescription(model: ModelDescription): NetworkDescription {
  return model.adaptation ?? model;
}

/** Identifies a sentence by its words, so that correcting its annotation keeps it the same. */
export function sentenceHash({ words }: Sentence): number {
  return hashText(words.map(({ form }) => form).join('\t'));
}
