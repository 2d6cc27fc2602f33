import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { asInputError, InputError } from '../storage/input-error';

const HEADING =
  '#!/bin/sh\n# Made by treebank-lens hook. To skip it once: git commit --no-verify\n';

/** Gives the hook's path. A hook of another origin is left alone. */
export async function installHook(folder: string): Promise<string> {
  const path = resolve(folder, await git(folder, 'rev-parse', '--git-path', 'hooks/pre-commit'));
  const call = 'check . --only release --staged';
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
  const ask = (...words: string[]): Promise<string> => git('.', 'rev-parse', ...words);
  const [top, below, objects, format] = [
    await ask('--show-toplevel'),
    await ask('--show-prefix'),
    resolve(await ask('--git-path', 'objects')),
    await ask('--show-object-format'),
  ];
  const staged = await git('.', 'write-tree');
  const committed = await ask('--verify', 'HEAD^{tree}').catch(() => undefined);
  // In a hook, these point git at the real repository.
  for (const name of (await ask('--local-env-vars')).split('\n'))
    Reflect.deleteProperty(process.env, name);

  const temporary = await realpath(await mkdtemp(join(tmpdir(), 'treebank-lens-')));
  const copy = join(temporary, basename(top));
  try {
    await git(temporary, 'init', '--template=', `--object-format=${format}`, copy);
    await writeFile(join(copy, '.git/objects/info/alternates'), objects);
    await mkdir(join(copy, '.git/info'));
    await writeFile(join(copy, '.git/info/attributes'), '* -text -working-tree-encoding');
    const author = ['-c', 'user.name=Treebank Lens', '-c', 'user.email=none'];
    const tree = committed ?? (await git(copy, 'write-tree'));
    const commit = await git(copy, ...author, 'commit-tree', '-m', 'HEAD', tree);
    await git(copy, 'update-ref', 'HEAD', commit);
    await git(copy, 'read-tree', '--reset', '-u', staged);
    await mkdir(join(copy, below), { recursive: true });
    process.chdir(join(copy, below));
    await work();
  } finally {
    process.chdir(here);
    await rm(temporary, { recursive: true, force: true });
  }
}

function git(folder: string, ...words: string[]): Promise<string> {
  return promisify(execFile)('git', ['-C', folder, ...words]).then(
    ({ stdout }) => stdout.replace(/\n$/, ''),
    ({ stderr }: { stderr: string }) => {
      throw new InputError(folder, `git failed: ${stderr.trim() || 'it is not installed'}`);
    },
  );
}
