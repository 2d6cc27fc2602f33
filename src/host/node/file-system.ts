import { createReadStream } from 'node:fs';
import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { dirname, relative } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { asInputError, codeOf } from '../../storage/input-error';
import type { FileSystem } from '../host';
import { fileSystemPath, schemeOf, type Uri } from '../uri';
import { checkReplaceable, replaceFile, stampOf } from './writing';

const MISSING = ['ENOENT', 'ENOTDIR'];

export const nodeFileSystem: FileSystem = {
  isStored: (uri) => schemeOf(uri) === 'file',
  stat: (uri) =>
    atPath(uri, async (path) => {
      const status = await unlessMissing(stat(path));
      const stamp = status && (await stampOf(path));
      return status && stamp
        ? { size: status.size, stamp, isReadOnly: (status.mode & 0o222) === 0 }
        : undefined;
    }),
  read: (uri, enough) =>
    atPath(uri, (path) =>
      enough ? buffer(createReadStream(path, { end: enough })) : readFile(path),
    ),
  namesIn: (uri) => atPath(uri, async (path) => (await unlessMissing(readdir(path))) ?? []),
  replace: (uri, bytes, expected) =>
    atPath(uri, async (path) => {
      await mkdir(dirname(path), { recursive: true });
      return (await replaceFile(path, bytes, expected)) as string;
    }),
  checkWritable: (uri) =>
    atPath(uri, async (path) => {
      // A folder that is missing would be made.
      let first = path;
      while (!(await unlessMissing(stat(dirname(first))))) first = dirname(first);
      await checkReplaceable(first);
    }),
  remove: (uri) => atPath(uri, (path) => rm(path, { force: true })),
  describe(uri) {
    const path = relative('.', fileSystemPath(uri));
    return path.startsWith('..') ? fileSystemPath(uri) : path || '.';
  },
};

function atPath<Result>(uri: Uri, work: (path: string) => Promise<Result>): Promise<Result> {
  return work(fileSystemPath(uri)).catch((error: unknown) => {
    throw asInputError(nodeFileSystem.describe(uri), error);
  });
}

function unlessMissing<Result>(work: Promise<Result>): Promise<Result | undefined> {
  return work.catch((error: unknown) => {
    if (MISSING.includes(codeOf(error))) return undefined;
    throw error;
  });
}
