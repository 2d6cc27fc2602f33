import { readFile } from 'node:fs/promises';
import writeFileAtomic from 'write-file-atomic';
import type { Model } from '../model/model';
import { modelFromBytes, modelToBytes } from '../model/model-file';
import { FormatError } from '../model/safetensors';
import { asInputError, InputError } from './input-error';

export async function readModel(path: string): Promise<Model> {
  try {
    return modelFromBytes(await readFile(path));
  } catch (error) {
    throw error instanceof FormatError
      ? new InputError(path, `the model file ${error.message}`)
      : asInputError(path, error);
  }
}

export async function writeModel(path: string, model: Model): Promise<void> {
  await writeAtomically(path, modelToBytes(model));
}

/** Whenever the process dies, the path holds either the old file or the whole new one. */
export async function writeAtomically(path: string, bytes: Uint8Array): Promise<void> {
  try {
    await writeFileAtomic(path, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength));
  } catch (error) {
    throw asInputError(path, error);
  }
}
