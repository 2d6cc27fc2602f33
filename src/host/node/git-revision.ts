import { existsSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { InputError } from '../../storage/input-error';
import type { Revision } from '../host';
import { fileSystemPath, uriOfPath, type Uri } from '../uri';
import { nodeFileSystem } from './file-system';
import type { Repository } from './git-repository';

const [LINK, SUBMODULE] = ['120000', '160000'];
/** As on Linux. Beyond it, links are taken to go round in a circle. */
const MOST_LINKS = 40;

/** A commit of a repository, or of one of its submodules. */
interface Tree {
  readonly repository: Repository;
  readonly commit: string;
  /** Where it was checked out then. */
  readonly folder: string;
}

interface Entry {
  readonly tree: Tree;
  readonly mode: string;
  readonly object: string;
  readonly path: string;
}

/**
 * @param repositories The one that has the commit, then its submodules down to the folder.
 * @param folder Addresses start from it, so they stay as they are if a link leads to it.
 */
export async function readRevision(
  repositories: readonly Repository[],
  commit: string,
  name: string,
  folder: Uri,
): Promise<Revision> {
  const [top] = repositories;
  const [given, real] = [fileSystemPath(folder), await realpath(fileSystemPath(folder))];
  const addressOf = (path: string): Uri => uriOfPath(join(given, relative(real, path)));
  const trees: Tree[] = [{ repository: top, commit, folder: top.folder }];
  const entries = new Map<string, Entry>();
  for (const tree of trees)
    for (const record of await tree.repository.list('ls-tree', '-r', tree.commit)) {
      const [mode, , object] = record.split(/\s/, 3);
      const entry = { tree, mode, object, path: record.slice(record.indexOf('\t') + 1) };
      if (mode === SUBMODULE) trees.push(...(await submoduleOf(entry, repositories, name)));
      else entries.set(join(tree.folder, entry.path), entry);
    }

  return {
    commit,
    files: [...entries].flatMap(([path, { mode }]) => (mode === LINK ? [] : addressOf(path))),
    async read(uri) {
      const path = join(real, relative(given, fileSystemPath(uri)));
      const target = await followed(path, entries);
      const today = await realpath(target === path ? fileSystemPath(uri) : target).catch(() => '');
      const entry = entries.get(target) ?? entries.get(today);
      if (entry && entry.mode !== LINK)
        return entry.tree.repository.run(
          'cat-file',
          '--filters',
          `--path=${entry.path}`,
          entry.object,
        );
      // What lies outside the working tree has no past, so the link led to the same text then.
      if (target !== path && /^(\.\.|\.git)[\\/]/.test(relative(top.folder, today || target)))
        return nodeFileSystem.read(uriOfPath(target));
      throw new InputError(nodeFileSystem.describe(uri), `this file is not in ${name}`);
    },
    async changedFiles() {
      return (await Promise.all(trees.map(changedIn))).flat().map(addressOf);
    },
  };
}

/** None if it is not checked out. One that has moved since is found if the folder lies in it. */
async function submoduleOf(
  { tree, path, object: commit }: Entry,
  repositories: readonly Repository[],
  name: string,
): Promise<Tree[]> {
  const folder = join(tree.folder, path);
  const inPlace = existsSync(join(folder, '.git')) ? [tree.repository.at(folder)] : [];
  for (const repository of [...inPlace, ...repositories.slice(1)])
    if (await repository.commitOf(commit)) return [{ repository, commit, folder }];
  if (repositories.some((repository) => repository.folder === folder))
    tree.repository.refuse(`this submodule lacks the commit of ${name}; fetch more of its history`);
  return [];
}

/** Where the links of the revision led. */
async function followed(path: string, entries: ReadonlyMap<string, Entry>): Promise<string> {
  for (let links = 0; links < MOST_LINKS; links++) {
    const start = path
      .split(sep)
      .map((_, index, names) => names.slice(0, index + 1).join(sep))
      .find((start) => entries.get(start)?.mode === LINK);
    const link = start && entries.get(start);
    if (!link) break;
    const target = await link.tree.repository.line('cat-file', 'blob', link.object);
    path = resolve(dirname(start), target, relative(start, path));
  }
  return path;
}

async function changedIn({ repository, commit, folder }: Tree): Promise<string[]> {
  const placed = (path: string): string => join(folder, path);
  if (folder !== repository.folder)
    return (await repository.list('ls-tree', '-r', '--name-only', commit)).map(placed);
  const [different, tracked] = await Promise.all([
    repository.list('diff', '--name-only', '--no-renames', commit, '--'),
    repository.list('ls-files', '-v'),
  ]);
  // `git diff` does not look at a file that is assumed unchanged (lower case) or skipped (S).
  // A sparse checkout skips all that it leaves out, and those are not gone.
  const overlooked = tracked.filter(
    (record) => /^[a-z]/.test(record) || (record[0] === 'S' && existsSync(placed(record.slice(2)))),
  );
  return [...different, ...overlooked.map((record) => record.slice(2))].map(placed);
}
