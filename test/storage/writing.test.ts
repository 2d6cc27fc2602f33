import * as fs from 'node:fs';
import { open, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { CheckpointFile } from '../../src/host/node/checkpoints';
import { nodeFileSystem } from '../../src/host/node/file-system';
import { MODEL, ROLE_MODEL } from '../../src/storage/file-kinds';
import { writeRoleCounts } from '../../src/host/node/role-files';
import { ChangedFileError } from '../../src/storage/input-error';
import { checkReplaceable, replaceFile, stampOf } from '../../src/host/node/writing';
import { uriOfPath } from '../../src/host/uri';
import { scratch } from '../support/cli';

const real = await vi.importActual<typeof import('node:fs/promises')>('node:fs/promises');
vi.mock('node:fs/promises', async (original) => {
  const actual = await original<typeof real>();
  return { ...actual, open: vi.fn(actual.open), rename: vi.fn(actual.rename) };
});
vi.mock('node:timers/promises', () => ({ setTimeout: async () => {} }));
afterEach(() => void vi.resetAllMocks());

const failure = (code: string) => Object.assign(new Error(code), { code });
const read = (path: string) => fs.readFileSync(path, 'latin1');
const neighbours = (path: string) => fs.readdirSync(dirname(path));
const oldFile = () => join(scratch({ file: 'old' }), 'file');

/** Replaces the step of the next write that makes it durable or ends it. */
function at(step: 'sync' | 'close', instead: () => void) {
  vi.mocked(open).mockImplementationOnce(async (...args) => {
    const file = await real.open(...args);
    const original = file[step].bind(file);
    return Object.assign(file, { [step]: () => original().then(instead) });
  });
}

const throwing = (code: string) => () => {
  throw failure(code);
};

const WRITES: Record<string, (path: string, text: string) => Promise<unknown>> = {
  bytes: async (path, text) => replaceFile(path, Buffer.from(text), await stampOf(path)),
  'a treebank': async (path, text) =>
    nodeFileSystem.replace(uriOfPath(path), Buffer.from(text), await stampOf(path)),
  'a role model': async (path, text) =>
    writeRoleCounts(path, [{ roleset: text, path: '', counts: [] }], await stampOf(path)),
  'a checkpoint': (path, text) =>
    new CheckpointFile(path, text).write({ step: 1, state: new Float32Array(4) }),
};

// test/cli/writing.test.ts has writes that the system itself cuts short.
describe.each(Object.entries(WRITES))('writing %s', (_, write) => {
  async function written() {
    const path = join(scratch({ file: '' }), 'file');
    await write(path, 'first');
    return { path, old: read(path) };
  }

  it.each([
    ['opening', () => vi.mocked(open).mockRejectedValue(failure('EROFS')), 'read-only'],
    ['flushing', () => at('sync', throwing('ENOSPC')), 'the disk is full'],
    ['closing', () => at('close', throwing('EDQUOT')), 'quota'],
    ['renaming', () => vi.mocked(rename).mockRejectedValue(failure('EIO')), 'EIO'],
    ['every renaming', () => vi.mocked(rename).mockRejectedValue(failure('EBUSY')), 'is using'],
  ])('leaves the old file whole, and no other, if %s fails', async (_, sabotage, cause) => {
    const { path, old } = await written();
    sabotage();
    await expect(write(path, 'second')).rejects.toThrow(new RegExp(`file: .*${cause}`));
    expect([read(path), neighbours(path)]).toEqual([old, ['file']]);
  });

  it('keeps what another program saved meanwhile', async () => {
    const { path } = await written();
    at('sync', () => fs.writeFileSync(path, 'theirs'));
    await expect(write(path, 'second')).rejects.toThrow(ChangedFileError);
    expect([read(path), neighbours(path)]).toEqual(['theirs', ['file']]);
  });

  it('tries again while the rename is refused', async () => {
    const { path } = await written();
    for (const code of ['EPERM', 'EACCES', 'EBUSY'])
      vi.mocked(rename).mockRejectedValueOnce(failure(code));
    await write(path, 'second');
    expect(read(path)).toContain('second');
  });
});

it('keeps what was saved between two tries of the rename', async () => {
  const path = oldFile();
  vi.mocked(rename).mockImplementationOnce(async () => {
    fs.writeFileSync(path, 'theirs');
    throw failure('EPERM');
  });
  await expect(replaceFile(path, 'new', await stampOf(path))).rejects.toThrow(ChangedFileError);
  expect(read(path)).toBe('theirs');
});

it('gives the stamp for the next write, and lets just one of two writes from it succeed', async () => {
  const path = join(scratch(), 'file');
  const stamp = await replaceFile(path, 'first', null);
  const texts = ['second', 'third'];
  const results = await Promise.allSettled(texts.map((text) => replaceFile(path, text, stamp)));
  expect(texts.filter((_, index) => results[index].status === 'fulfilled')).toEqual([read(path)]);
});

it('refuses a file that has appeared, and one that has gone', async () => {
  const path = oldFile();
  const stamp = await stampOf(path);
  await expect(replaceFile(path, 'new', null)).rejects.toThrow(ChangedFileError);
  fs.rmSync(path);
  await expect(replaceFile(path, 'new', stamp)).rejects.toThrow(ChangedFileError);
  expect(neighbours(path)).toEqual([]);
});

it.each([
  ['is read-only', (path: string) => fs.chmodSync(path, 0o444)],
  ['has a hard link', (path: string) => fs.linkSync(path, `${path}-too`)],
])('refuses a file that %s', async (cause, prepare) => {
  const path = oldFile();
  prepare(path);
  await expect(checkReplaceable(path)).rejects.toThrow(cause);
  await expect(replaceFile(path, 'new', await stampOf(path))).rejects.toThrow(cause);
  expect(read(path)).toBe('old');
});

it('writes through a symbolic link to a file that is not there yet', async () => {
  const link = join(scratch(), 'link');
  fs.symlinkSync('target', link);
  await replaceFile(link, 'new', null);
  expect([fs.readlinkSync(link), read(join(dirname(link), 'target'))]).toEqual(['target', 'new']);
});

it('replaces only a file of the kind being written, or an empty one', async () => {
  const model = fs.readFileSync('media/bundled.model').subarray(0, 100_000);
  const folder = scratch({ model, empty: '', text: 'format: treebank-lens-model' });
  const check = (name: string, kind = MODEL) => checkReplaceable(join(folder, name), kind);
  await writeRoleCounts(join(folder, 'roles'), [], await check('roles', ROLE_MODEL));
  await Promise.all([check('model'), check('empty'), check('roles', ROLE_MODEL)]);
  await expect(check('text')).rejects.toThrow('not a model');
  await expect(check('roles')).rejects.toThrow('not a model');
  await expect(check('model', ROLE_MODEL)).rejects.toThrow('not a role model');
});
