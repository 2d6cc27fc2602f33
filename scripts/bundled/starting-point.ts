import { execFileSync } from 'node:child_process';
import type { FeatureScheme } from '../../src/model/features';
import type { Model } from '../../src/model/model';
import { EMBEDDINGS } from '../../src/model/tensors';
import { FROM_SCRATCH, type Recipe } from '../../src/model/training/recipe';

/** The bundled model of version 1, whose network this one goes on from. */
export function firstModel(): Uint8Array {
  return execFileSync('git', ['show', 'bfcf0db:media/bundled.model'], { maxBuffer: Infinity });
}

/** For going on from a network that has had 59 passes over a half of the data. */
export const RECIPE: Recipe = {
  ...FROM_SCRATCH,
  epochs: 8,
  rate: 2e-3,
  plateau: 0.6,
  dropout: 0.17,
  inputDropout: { word: 0.25, feature: 0.2, column: 0.08, tags: 0.36, someTags: 0.04 },
};

/** In `KnownSpellings`, the bits of the features that go to each half of a table twice as long. */
const HALVES = [0x5555, 0xaaaa];

/** The same network with twice the rows for spellings. A row that no known feature reaches is empty. */
export function widened(model: Model, features: FeatureScheme): Model {
  const { lexicalRows, embeddingWidth: width } = model.architecture;
  const old = model.tensors.get(EMBEDDINGS) ?? new Float32Array();
  const embeddings = new Float32Array(old.length + lexicalRows * width);
  HALVES.forEach((bits, half) =>
    model.spellings.forEach((known, row) => {
      if ((known & bits) === 0) return;
      const values = old.subarray(row * width, (row + 1) * width);
      embeddings.set(values, (half * lexicalRows + row) * width);
    }),
  );
  embeddings.set(old.subarray(lexicalRows * width), 2 * lexicalRows * width);
  return {
    ...model,
    features,
    architecture: { ...model.architecture, lexicalRows: 2 * lexicalRows },
    spellings: new Int16Array(2 * lexicalRows),
    tensors: new Map(model.tensors).set(EMBEDDINGS, embeddings),
  };
}
