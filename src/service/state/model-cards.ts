import * as v from 'valibot';
import { storedValues, vector } from '../../model/quantized';
import { readSafetensors, writeSafetensors } from '../../model/safetensors';

const HEADER = { format: 'treebank-lens-model-card', version: '1' } as const;

const Fields = v.object({
  /** Of the model's file when the card was made. Null once the model has been forgotten. */
  stamp: v.nullable(v.string()),
  /** How many the model learned from. */
  words: v.number(),
  /** Unknown for a model that was stored without a card, until its treebank is opened. */
  owner: v.optional(v.object({ uris: v.array(v.string()) })),
});

const Metadata = v.object({
  format: v.literal(HEADER.format),
  version: v.literal(HEADER.version),
  fields: v.pipe(v.string(), v.parseJson(), Fields),
});

/** Lies beside a stored model, and tells whose it is at a hundredth of the cost of reading it. */
export interface ModelCard extends Readonly<v.InferOutput<typeof Fields>> {
  /** Those of the model's `FoldTable`. */
  readonly anchors: Float64Array;
}

export function writeCard({ anchors, ...fields }: ModelCard): Uint8Array {
  return writeSafetensors({
    metadata: { ...HEADER, fields: JSON.stringify(fields) },
    tensors: new Map([['anchors', vector(anchors)]]),
  });
}

/** Throws if it is damaged, or of another version. */
export function readCard(bytes: Uint8Array): ModelCard {
  const { metadata, tensors } = readSafetensors(bytes);
  const anchors = Float64Array.from(storedValues(tensors, 'anchors'));
  return { ...v.parse(Metadata, metadata).fields, anchors };
}
