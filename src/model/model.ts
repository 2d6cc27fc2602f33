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

export interface ModelDescription extends ModelShape {
  readonly temperatures: Readonly<Record<Engine, number>>;
}

/** What is known of a model without its weights. */
export interface ModelFacts extends ModelDescription {
  /** The `sentenceHash` of each sentence that the weights were trained on, in rising order. */
  readonly trainedOn: Float64Array;
}

export interface Model extends ModelFacts {
  /** By name, row by row, in the shapes that `tensorShapes` gives. */
  readonly tensors: ReadonlyMap<string, Float32Array>;
}

/** Identifies a sentence by its words, so that correcting its annotation keeps it the same. */
export function sentenceHash({ words }: Sentence): number {
  return hashText(words.map(({ form }) => form).join('\t'));
}

export function wasTrainedOn({ trainedOn }: ModelFacts, sentence: Sentence): boolean {
  const hash = sentenceHash(sentence);
  let low = 0;
  let high = trainedOn.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (trainedOn[middle] < hash) low = middle + 1;
    else high = middle;
  }
  return trainedOn[low] === hash;
}
