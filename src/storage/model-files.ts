import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { describeModel } from '../model/description';
import type { ModelDescription } from '../model/model';
import { ModelFile } from '../model/model-file';
import { FormatError } from '../model/safetensors';
import { asInputError, InputError } from './input-error';

/** A model's bytes in shared memory, so that handing it to a thread copies nothing. */
export interface StoredModel extends ModelDescription {
  /** Differs each time that a file is loaded. */
  readonly id: string;
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** Reads the file and its header. The weights are unpacked and checked by `openModel`. */
export async function loadModel(path: string): Promise<StoredModel> {
  try {
    return storedModel(await readFile(path), path);
  } catch (error) {
    throw explained(path, error);
  }
}

export function storedModel(source: Uint8Array, name = 'the new model'): StoredModel {
  const bytes = new Uint8Array(new SharedArrayBuffer(source.length));
  bytes.set(source);
  return { ...describeModel(source), id: randomUUID(), name, bytes };
}

export function openModel({ bytes, name }: StoredModel): ModelFile {
  try {
    return new ModelFile(bytes);
  } catch (error) {
    throw explained(name, error);
  }
}

function explained(name: string, error: unknown): unknown {
  return error instanceof FormatError
    ? new InputError(name, `the model file ${error.message}`)
    : asInputError(name, error);
}
