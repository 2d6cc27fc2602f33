import { createReadStream, type BigIntStats } from 'node:fs';
import { access, constants, open, readlink, realpath, stat, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import pLimit from 'p-limit';
import { onExit } from 'signal-exit';
import type { FileKind } from '../../storage/file-kinds';
import { asInputError, ChangedFileError, codeOf, InputError } from '../../storage/input-error';
import { TemporaryFile } from './temporary-file';

/** Tells one state of a file from the next. Null stands for no file. */
export type Stamp = string | null;

/** Texts are written as UTF-8. */
export type FileContent = Uint8Array | string | AsyncIterable<Uint8Array | string>;

/** Windows refuses a rename while an indexer or a virus scanner has either file open. */
const BUSY = new Set(['EPERM', 'EACCES', 'EBUSY']);
const RETRY_PAUSES_MS = [10, 30, 100, 300, 600, 1000];

const HEADER_BYTES = 2 ** 20;

/** Writes in one process need not compete for a lock. */
const inTurn = pLimit(1);

/** Take it before reading the file, so that a change during the reading is noticed too. */
export async function stampOf(path: string): Promise<Stamp> {
  return stampFrom(await statusOf(path));
}

/**
 * Lets a long computation fail before it starts, if its result could not be saved.
 * @param kind What the file must be, if there is one already.
 */
export async function checkReplaceable(path: string, kind?: FileKind): Promise<Stamp> {
  try {
    const old = await replaceableStatus(path);
    if (kind && old?.size && !(await isOfKind(path, kind)))
      throw new InputError(path, `this file is not ${kind.name}, so it is not replaced`);
    const folder = dirname(await targetOf(path));
    await access(folder, constants.W_OK).catch((error: unknown) => {
      throw asInputError(dirname(path), error);
    });
    return stampFrom(old);
  } catch (error) {
    throw asInputError(path, error);
  }
}

/**
 * The one way to write a file. Whatever fails, and whenever the process dies, the path holds the old
 * file or the whole new one. The mode, the owner and symbolic links are kept. Of two writes from one
 * stamp, in any processes, one is refused.
 * @param expected The file's stamp when it was read, or null if it must not exist.
 * @returns The new file's stamp.
 */
export async function replaceFile(
  path: string,
  content: FileContent,
  expected: Stamp,
): Promise<Stamp> {
  try {
    const old = await replaceableStatus(path);
    const target = await targetOf(path);
    const temporary = new TemporaryFile(dirname(target));
    const stopWatching = onExit(temporary.remove);
    try {
      await writeWhole(temporary.path, content, old);
      const stamp = await stampOf(temporary.path);
      const checkStamp = async (): Promise<void> => {
        if ((await stampOf(path)) !== expected) throw new ChangedFileError(path);
      };
      await whileBusy(() => inTurn(() => temporary.replace(target, checkStamp)));
      return stamp;
    } finally {
      stopWatching();
      temporary.remove();
    }
  } catch (error) {
    throw asInputError(path, error);
  }
}

async function writeWhole(path: string, content: FileContent, like?: BigIntStats): Promise<void> {
  const file = await open(path, 'wx', like && 0o600);
  try {
    // Unlike `write`, this goes on after a short write, until it is done or fails.
    await writeFile(file, content);
    if (like) {
      // Only root may give a file away, and some file systems have neither owners nor modes.
      await file.chown(Number(like.uid), Number(like.gid)).catch(() => {});
      await file.chmod(Number(like.mode)).catch(() => {});
    }
    await file.sync();
  } finally {
    await file.close();
  }
}

async function whileBusy(attempt: () => Promise<void>): Promise<void> {
  for (const pause of RETRY_PAUSES_MS) {
    try {
      return await attempt();
    } catch (error) {
      if (!BUSY.has(codeOf(error))) throw error;
      await setTimeout(pause);
    }
  }
  await attempt();
}

/** A rename needs only the folder's permission, and would replace any of these without a word. */
async function replaceableStatus(path: string): Promise<BigIntStats | undefined> {
  const status = await statusOf(path);
  if (!status) return undefined;
  if (status.isDirectory()) throw new InputError(path, 'this is a folder, not a file');
  if (!status.isFile()) throw new InputError(path, 'this is a device or a pipe, not a file');
  if ((status.mode & 0o222n) === 0n) throw new InputError(path, 'this file is read-only');
  if (status.nlink > 1n) {
    const cause =
      'this file has a hard link, which would keep the old content; replace the link by a copy or a symbolic link';
    throw new InputError(path, cause);
  }
  await access(path, constants.W_OK);
  return status;
}

/** True for any version, and for a file that is cut short, since both may be replaced. */
async function isOfKind(path: string, { format }: FileKind): Promise<boolean> {
  const start = await text(createReadStream(path, { end: HEADER_BYTES }));
  return new RegExp(String.raw`"format":\s*"${format}"`).test(start);
}

/** Where a path leads through symbolic links, even if no file is there yet. */
async function targetOf(path: string): Promise<string> {
  const link = await readlink(path).catch(() => undefined);
  return link ? targetOf(resolve(await realpath(dirname(path)), link)) : path;
}

function statusOf(path: string): Promise<BigIntStats | undefined> {
  return stat(path, { bigint: true }).catch((error: unknown) => {
    if (codeOf(error) === 'ENOENT') return undefined;
    throw asInputError(path, error);
  });
}

function stampFrom(status: BigIntStats | undefined): Stamp {
  return status ? `${status.ino} ${status.size} ${status.mtimeNs}` : null;
}
