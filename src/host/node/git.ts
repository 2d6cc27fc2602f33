import { watch } from 'node:fs';
import { readdir, realpath } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import type { History, Revision } from '../host';
import type { GitSettings } from '../platform';
import { fileSystemPath, schemeOf, uriOfPath, type Uri } from '../uri';
import { nodeFileSystem } from './file-system';
import { NO_REPOSITORY, Repository } from './git-repository';
import { readRevision } from './git-revision';

/** Undefined if the repository does not know the name. */
type Lookup = (repository: Repository, name: string) => Promise<string | undefined>;

const FETCH_MORE = ' in this shallow clone; fetch more of its history';
/** One command of git's writes several files. */
const PAUSE_MS = 300;

export class GitHistory implements History {
  constructor(private readonly settings: GitSettings = {}) {}

  revision(name: string, folder: Uri): Promise<Revision> {
    return this.read(name, folder, (repository) => repository.commitOf(name));
  }

  mergeBase(name: string, folder: Uri): Promise<Revision> {
    return this.read(name, folder, mergeBaseOf);
  }

  async unversioned(folder: Uri): Promise<Uri[]> {
    const repository = this.gitIn(folder);
    const others = (...flags: string[]): Promise<string[]> =>
      repository.list('ls-files', '--others', '--exclude-standard', ...flags);
    const [ignored, untracked] = await Promise.all([others('--ignored', '--directory'), others()]);
    // Of untracked things, git lists only a repository as a folder.
    return [...ignored, ...untracked.filter((name) => name.endsWith('/'))].map((name) =>
      uriOfPath(resolve(repository.folder, name)),
    );
  }

  async watch(folder: Uri, listener: () => void, signal: AbortSignal): Promise<void> {
    const around = await this.repositoriesAround(folder).catch(() => []);
    const folders = (await Promise.all(around.map(foldersOfNames))).flat();
    if (signal.aborted) return;
    let pause: NodeJS.Timeout | undefined;
    const moved = (): void => {
      clearTimeout(pause);
      pause = setTimeout(listener, PAUSE_MS);
    };
    const watchers = folders.flatMap(([path, names]) => {
      try {
        return watch(path, (_, name) => names.test(name ?? 'HEAD') && moved()).on('error', moved);
      } catch {
        return []; // No repository has all of these folders.
      }
    });
    signal.addEventListener('abort', () => {
      clearTimeout(pause);
      for (const watcher of watchers) watcher.close();
    });
  }

  /** A submodule and the repository around it may both know a name. It means what it does where the user works. */
  private async read(name: string, folder: Uri, lookUp: Lookup): Promise<Revision> {
    const around = await this.repositoriesAround(folder);
    const { homes = [uriOfPath(process.cwd())] } = this.settings;
    const paths = await Promise.all(
      homes.map((home) => realpath(fileSystemPath(home)).catch(() => '')),
    );
    const home = around.findLast(({ folder }) =>
      paths.some((path) => (path + sep).startsWith(join(folder, sep))),
    );
    for (const repository of new Set([home ?? around[0], ...around])) {
      const commit = await lookUp(repository, name);
      if (commit)
        return readRevision(around.slice(around.indexOf(repository)), commit, name, folder);
    }
    return refuse(home ?? around[0], `git knows no revision ‘${name}’`);
  }

  /** At their tops, from the outermost down to the submodule that holds the folder. */
  private async repositoriesAround(folder: Uri): Promise<Repository[]> {
    let next = this.gitIn(folder);
    if (schemeOf(folder) !== 'file') next.refuse(NO_REPOSITORY);
    const around: Repository[] = [];
    for (;;) {
      const [top, outer] = (
        await next.line('rev-parse', '--show-toplevel', '--show-superproject-working-tree')
      ).split('\n');
      around.unshift(next.at(await realpath(top)));
      if (!outer) return around;
      next = next.at(outer);
    }
  }

  private gitIn(folder: Uri): Repository {
    const programs = [...(this.settings.programs ?? []), 'git'];
    return new Repository(programs, nodeFileSystem.describe(folder), fileSystemPath(folder));
  }
}

/** Where git keeps what names stand for, and which files there count. */
async function foldersOfNames(repository: Repository): Promise<[string, RegExp][]> {
  // A linked worktree has its own HEAD, and shares the branches.
  const [own, common] = (await repository.line('rev-parse', '--git-dir', '--git-common-dir'))
    .split('\n')
    .map((path) => resolve(repository.folder, path));
  const refs = join(common, 'refs');
  const below = (await readdir(refs, { recursive: true, withFileTypes: true }).catch(() => []))
    .filter((entry) => entry.isDirectory())
    .map(({ parentPath, name }) => join(parentPath, name));
  // Reading a revision may rewrite the index, so that must not count.
  return [own, common, refs, join(common, 'reftable'), ...below].map((path) => [
    path,
    path === own || path === common ? /HEAD|packed-refs/ : /./,
  ]);
}

async function mergeBaseOf(repository: Repository, name: string): Promise<string | undefined> {
  const [, from, to] = /^(.*?)\.{2,3}(.*)$/.exec(name) ?? [name, name, ''];
  const [other, tip, head, merged] = await Promise.all(
    [from || 'HEAD', to || 'HEAD', 'HEAD', 'MERGE_HEAD'].map((one) => repository.commitOf(one)),
  );
  if (!other || !tip) return undefined;
  if (tip !== head)
    repository.refuse(`‘${to}’ is not checked out, so its files are not those here`);
  // In the middle of a merge, the files have the work of both sides.
  return repository
    .line('merge-base', other, tip, ...(merged ? [merged] : []))
    .catch(() => refuse(repository, `‘${from}’ and HEAD have no commit in common`));
}

async function refuse(repository: Repository, cause: string): Promise<never> {
  const isShallow = (await repository.line('rev-parse', '--is-shallow-repository')) === 'true';
  return repository.refuse(isShallow ? cause + FETCH_MORE : cause);
}
