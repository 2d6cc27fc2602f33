import { mkdir, mkdtemp, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { Repository } from '../host/node/git-repository';
import { asInputError, InputError } from '../storage/input-error';

const HEADING =
  '#!/bin/sh\n# Made by treebank-lens hook. To skip it once: git commit --no-verify\n';

/** Gives the hook's path. A hook of another origin is left alone. */
export async function installHook(folder: string): Promise<string> {
  const git = new Repository(['git'], folder, folder);
  const call = 'check . --only release --staged';
  // In either case, the hook would judge the commits of other projects too.
  if (await git.line('rev-parse', '--show-prefix')) {
    const top = await git.line('rev-parse', '--show-toplevel');
    git.refuse(`this is only a part of the git repository ${top}; name that, or run git init here`);
  }
  const shared = await git.line('config', '--default', '', 'core.hooksPath');
  if (shared)
    git.refuse(`core.hooksPath is ${shared}; add to its pre-commit: treebank-lens ${call}`);
  const path = resolve(folder, await git.line('rev-parse', '--git-path', 'hooks/pre-commit'));
  if (!(await readFile(path, 'utf8').catch(() => HEADING)).startsWith(HEADING))
    throw new InputError(path, `there is a hook already; add to it: treebank-lens ${call}`);
  // A graphical client of git may not have the terminal's PATH.
  const program = process.argv.slice(0, 2).map((word) => `'${word.replaceAll("'", "'\\''")}'`);
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, `${HEADING}exec ${program.join(' ')} ${call}\n`, { mode: 0o755 });
  } catch (error) {
    throw asInputError(path, error);
  }
  return path;
}

/** Works in a temporary repository of the same name, whose files are the staged ones and whose HEAD has the last commit's. */
export async function inStagedCopy(work: () => Promise<void>): Promise<void> {
  const here = process.cwd();
  // A hook's variables name the index that is being committed.
  const real = new Repository(['git'], '.', here, process.env);
  const ask = (...words: string[]): Promise<string> => real.line('rev-parse', ...words);
  const [top, below, objects, format] = [
    await ask('--show-toplevel'),
    await ask('--show-prefix'),
    resolve(await ask('--git-path', 'objects')),
    await ask('--show-object-format'),
  ];
  const staged = await real.line('write-tree');
  const committed = await ask('--verify', 'HEAD^{tree}').catch(() => undefined);
  // In a hook, these point git at the real repository.
  for (const name of (await ask('--local-env-vars')).split('\n'))
    Reflect.deleteProperty(process.env, name);

  const temporary = await realpath(await mkdtemp(join(tmpdir(), 'treebank-lens-')));
  const copy = join(temporary, basename(top));
  const git = new Repository(['git'], '.', copy);
  try {
    await git.at(temporary).run('init', '--template=', `--object-format=${format}`, copy);
    await writeFile(join(copy, '.git/objects/info/alternates'), objects);
    await mkdir(join(copy, '.git/info'));
    await writeFile(join(copy, '.git/info/attributes'), '* -text -working-tree-encoding');
    const author = ['-c', 'user.name=Treebank Lens', '-c', 'user.email=none'];
    const tree = committed ?? (await git.line('write-tree'));
    const commit = await git.line(...author, 'commit-tree', '-m', 'HEAD', tree);
    await git.run('update-ref', 'HEAD', commit);
    await git.run('read-tree', '--reset', '-u', staged);
    await mkdir(join(copy, below), { recursive: true });
    process.chdir(join(copy, below));
    await work();
  } finally {
    process.chdir(here);
    await rm(temporary, { recursive: true, force: true });
  }
}
