import { randomUUID } from 'node:crypto';
import { access, constants, readFile, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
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

/** Lets a long computation fail before it starts, if its result could not be saved. */
export async function checkWritable(path: string): Promise<void> {
  const isFolder = await stat(path).then(
    (found) => found.isDirectory(),
    () => false,
  );
  if (isFolder) throw new InputError(path, 'this is a folder, not a file');
  await access(dirname(path), constants.W_OK).catch((error: unknown) => {
    throw asInputError(dirname(path), error);
  });
}

/** Whenever the process dies, the path holds either the old file or the whole new one. */
export async function writeAtomically(path: string, bytes: Uint8Array): Promise<void> {
  try {
    await writeFileAtomic(path, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength));
  } catch (error) {
    throw asInputError(path, error);
  }
}

function explained(name: string, error: unknown): unknown {
  return error instanceof FormatError
    ? new InputError(name, `the model file ${error.message}`)
    : asInputError(name, error);
}
