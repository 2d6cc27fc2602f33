import * as v from 'valibot';
import type { Model, ModelDescription } from './model';
import {
  FormatError,
  readMetadata,
  readSafetensors,
  writeSafetensors,
  type Safetensors,
  type StoredTensor,
} from './safetensors';
import { EMBEDDINGS, tensorShapes, type TensorShape } from './tensors';

// docs/formats.md describes the file. Any change to what it means needs a new version.
const FORMAT = 'treebank-lens-model';
const VERSION = 1;
const TRAINED_ON = 'trained_on';

const Count = v.pipe(v.number(), v.integer(), v.minValue(1));
const Width = v.pipe(Count, v.multipleOf(8));
const Temperature = v.pipe(v.number(), v.gtValue(0));
const Description = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    architecture: v.object({
      lexicalRows: Count,
      tagRows: Count,
      embeddingWidth: Width,
      lstmLayers: v.pipe(Count, v.maxValue(64)),
      lstmWidth: Width,
      arcWidth: Width,
      relationWidth: Width,
      relationHiddenWidth: Width,
      actionWidth: Width,
    }),
    relations: v.array(v.string()),
    rootRelations: v.array(v.string()),
    temperatures: v.object({ graph: Temperature, transition: Temperature }),
  }),
);

export function modelToBytes(model: Model): Uint8Array {
  const { architecture, relations, rootRelations, temperatures, trainedOn } = model;
  const tensors = new Map<string, StoredTensor>([
    [TRAINED_ON, { shape: [trainedOn.length], values: trainedOn }],
  ]);
  for (const shape of tensorShapes(model)) {
    const values = model.tensors.get(shape.name);
    if (!values) throw new Error(`The model has no tensor named ${shape.name}.`);
    const { integers, scales } = quantize(shape, values);
    tensors.set(shape.name, { shape: [shape.rows, shape.columns], values: integers });
    tensors.set(`${shape.name}.scales`, { shape: [shape.rows], values: scales });
  }
  const description = JSON.stringify({ architecture, relations, rootRelations, temperatures });
  return writeSafetensors({
    metadata: { format: FORMAT, version: String(VERSION), description },
    tensors,
  });
}

/** @throws FormatError */
export function modelFromBytes(bytes: Uint8Array): Model {
  const description = describeModel(bytes);
  const file = readSafetensors(bytes);
  return {
    ...description,
    trainedOn: Float64Array.from(stored(file, TRAINED_ON)),
    tensors: new Map(
      tensorShapes(description).map((shape) => [shape.name, dequantize(shape, file)]),
    ),
  };
}

/** Reads the header alone. @throws FormatError */
export function describeModel(bytes: Uint8Array): ModelDescription {
  const { format, version, description } = readMetadata(bytes);
  if (format !== FORMAT) throw new FormatError('is not a Treebank Lens model');
  if (version !== String(VERSION)) {
    throw new FormatError(
      `has format version ${version}, but this release reads up to ${VERSION}; update Treebank Lens`,
    );
  }
  const described = v.safeParse(Description, description);
  if (!described.success) throw new FormatError(`is damaged: ${described.issues[0].message}`);
  return described.output;
}

/** Each row becomes integers and one scale: 8 bits for the many embeddings, 16 for the rest. */
function quantize(
  { name, rows, columns }: TensorShape,
  values: Float32Array,
): { integers: Int8Array | Int16Array; scales: Float32Array } {
  const integers =
    name === EMBEDDINGS ? new Int8Array(values.length) : new Int16Array(values.length);
  const largest = 2 ** (8 * integers.BYTES_PER_ELEMENT - 1) - 1;
  const scales = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const start = row * columns;
    let peak = 0;
    for (let at = start; at < start + columns; at++) peak = Math.max(peak, Math.abs(values[at]));
    scales[row] = peak / largest;
    for (let at = start; at < start + columns; at++)
      integers[at] = Math.round((values[at] / peak) * largest) || 0;
  }
  return { integers, scales };
}

function dequantize({ name, rows, columns }: TensorShape, file: Safetensors): Float32Array {
  const values = new Float32Array(stored(file, name, rows * columns));
  const scales = stored(file, `${name}.scales`, rows);
  for (let row = 0; row < rows; row++) {
    const scale = scales[row];
    for (let at = row * columns; at < (row + 1) * columns; at++) values[at] *= scale;
  }
  return values;
}

function stored({ tensors }: Safetensors, name: string, length?: number): StoredTensor['values'] {
  const values = tensors.get(name)?.values;
  if (!values || (length !== undefined && values.length !== length)) {
    throw new FormatError(`is damaged: tensor ${name} is missing or has the wrong shape`);
  }
  return values;
}
