import { access, constants, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { asInputError, InputError } from './input-error';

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
