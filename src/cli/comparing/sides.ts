import { stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Comparison, type SentenceReference } from '../../compare/comparison';
import type { CellColumn, Side } from '../../compare/differences';
import { filed, type FiledSentence } from '../../compare/matching';
import {
  apart,
  blocksOf,
  compareEditions,
  editionAt,
  presentEdition,
  versioned,
  type Edition,
} from '../../service/features/comparing/folder-comparison';
import type { Inputs } from '../../service/inputs';
import { InputError } from '../../storage/input-error';
import { host } from '../host';
import { UsageError } from '../output';

/** Two sides as the user named them. */
export interface Sides {
  readonly comparison: Comparison;
  /** Whether sentences name their files. */
  readonly hasFiles: boolean;
  readonly older: Side;
  readonly labels: Readonly<Record<Side, string>>;
  pathOf(side: Side, file: SentenceReference['file']): string;
}

export async function twoSides(
  inputs: Inputs,
  a: string,
  b: string,
  columns: readonly CellColumn[],
): Promise<Sides> {
  const named = { older: 'mine', labels: { mine: 'A', theirs: 'B' } } as const;
  if (!(await isFolder(a)) && !(await isFolder(b))) {
    const comparison = new Comparison(
      await blocksAt(inputs, a),
      await blocksAt(inputs, b),
      columns,
    );
    return { ...named, comparison, hasFiles: false, pathOf: (side) => (side === 'mine' ? a : b) };
  }
  const folders = { mine: await folderOf(a), theirs: await folderOf(b) };
  return {
    ...named,
    comparison: await compareEditions(
      ...apart(await editionOf(inputs, a), await editionOf(inputs, b)),
      columns,
    ),
    hasFiles: true,
    pathOf: (side, file = '') => join(folders[side], file),
  };
}

/** The files as they are come first, so that places lead to lines that can be edited. */
export async function sidesSince(
  inputs: Inputs,
  revision: string,
  path: string,
  columns: readonly CellColumn[],
): Promise<Sides> {
  const [present, folder] = [await editionOf(inputs, path), await folderOf(path)];
  // `--since dev` is the branch's own work, as for `check`. `dev..` asks for `dev` as it is now.
  const tip = /^(.*[^.])\.\.(HEAD)?$/.exec(revision)?.[1];
  const only = inputs.paths.uriOf(path);
  const past = await editionAt(
    host,
    tip ?? revision,
    present.folder,
    only,
    tip ? 'revision' : 'mergeBase',
  );
  const files = await inputs.included(past.files, path);
  return {
    comparison: await compareEditions(
      await versioned(host, present, past),
      { ...past, files },
      columns,
    ),
    hasFiles: true,
    older: 'theirs',
    labels: { mine: 'NEW', theirs: 'OLD' },
    pathOf: (side, file = '') =>
      (side === 'mine' ? '' : `${tip ?? revision}:`) + join(folder, file),
  };
}

/** Of a file or a folder. */
export async function blocksAt(inputs: Inputs, path: string): Promise<FiledSentence[]> {
  if (await isFolder(path)) return blocksOf(await editionOf(inputs, path));
  const blocks: FiledSentence[] = [];
  for await (const placed of (await inputs.file(path)).blocks()) blocks.push(filed(placed));
  if (blocks.every(({ number }) => number === 0))
    throw new InputError(path, 'this file has no sentences');
  return blocks;
}

async function editionOf(inputs: Inputs, path: string): Promise<Edition> {
  if (path === '-')
    throw new UsageError('Standard input cannot be compared with a folder or a revision.');
  const files = (await inputs.files([path])).map(({ uri }) => uri);
  return presentEdition(host, inputs.paths.uriOf(await folderOf(path)), files);
}

/** What is missing is reported when it is read. */
function isFolder(path: string): Promise<boolean> {
  return stat(path).then(
    (status) => status.isDirectory(),
    () => false,
  );
}

async function folderOf(path: string): Promise<string> {
  return (await isFolder(path)) ? path : dirname(path);
}
