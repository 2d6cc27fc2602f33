import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { GitHistory } from '../../src/host/node/git';
import { uriOfPath } from '../../src/host/uri';
import { CLEAN, validate } from '../conllu/samples';
import { scratch } from '../support/cli';
import { commitAll, git } from '../support/git';

const gitHistory = new GitHistory();
const at = (...names: string[]) => uriOfPath(join(...names));

test('a revision has the whole repository as it was, from any of its folders', async () => {
  const bytes = Uint8Array.of(0x1f, 0x8b, 0, 0xff);
  const root = commitAll(scratch({ 'a.conllu': 'old\n', 'sub/é #1.conllu.gz': bytes }));
  const first = git(root, 'rev-parse', 'HEAD');
  writeFileSync(join(root, 'a.conllu'), 'new\n');
  writeFileSync(join(root, 'b.conllu'), 'added\n');
  commitAll(root);

  const revision = await gitHistory.revision('HEAD~', at(root, 'sub'));
  expect(revision.commit).toBe(first);
  expect(revision.files).toEqual([at(root, 'a.conllu'), at(root, 'sub/é #1.conllu.gz')]);
  expect(String(await revision.read(revision.files[0]))).toBe('old\n');
  expect([...(await revision.read(revision.files[1]))]).toEqual([...bytes]);
  await expect(revision.read(at(root, 'b.conllu'))).rejects.toThrow('this file is not in HEAD~');
  expect(await revision.changedFiles()).toEqual([at(root, 'a.conllu'), at(root, 'b.conllu')]);
});

test('line ends are those of a checkout', async () => {
  const root = commitAll(scratch({ '.gitattributes': '/sub/a text eol=crlf', 'sub/a': 'x\r\n' }));
  const revision = await gitHistory.revision('HEAD', at(root, 'sub'));
  expect(String(await revision.read(at(root, 'sub/a')))).toBe('x\r\n');
});

test('the attribute that the validator advises keeps LF under core.autocrlf', () => {
  const root = commitAll(scratch({ 'sub/a.conllu': CLEAN }));
  const checkedOut = () => {
    rmSync(join(root, 'sub/a.conllu'));
    git(root, '-c', 'core.autocrlf=true', 'checkout', '--', 'sub/a.conllu');
    return readFileSync(join(root, 'sub/a.conllu'), 'utf8');
  };
  const [{ message }] = validate(checkedOut()).violations;
  const [, attribute] = /core\.autocrlf.*‘(.+)’ to \.gitattributes/.exec(message)!;
  writeFileSync(join(root, '.gitattributes'), attribute);
  expect(checkedOut()).toBe(CLEAN);
});

test('a folder that is reached through a link keeps its address', async () => {
  const link = join(scratch(), 'link');
  symlinkSync(join(commitAll(scratch({ 'sub/a': 'x' })), 'sub'), link, 'junction');
  const revision = await gitHistory.revision('HEAD', at(link));
  expect(String(await revision.read(at(link, 'a')))).toBe('x');
});

test('says what is wrong with a folder or a revision', async () => {
  const root = commitAll(commitAll(scratch({ a: 'x' })));
  const clone = scratch();
  git(clone, 'clone', '--depth=1', at(root), '.');
  const failure = (name: string, folder: string) =>
    gitHistory.revision(name, at(folder)).catch((error) => error.cause);

  expect(await failure('HEAD', scratch())).toBe('this folder is not in a git repository');
  expect(await failure('mian', root)).toBe('git knows no revision ‘mian’');
  expect(await failure('--all', root)).toBe('git knows no revision ‘--all’');
  expect(await failure('HEAD~', clone)).toBe(
    'git knows no revision ‘HEAD~’ in this shallow clone; fetch more of its history',
  );
});

/** `dev` has gone on since the checked-out `work` left it. */
function forked() {
  const root = commitAll(scratch({ 'sub/a': 'fork' }));
  git(root, 'branch', '--move', 'dev');
  git(root, 'branch', 'work');
  const fork = git(root, 'rev-parse', 'HEAD');
  const dev = git(commitAll(root), 'rev-parse', 'HEAD');
  git(root, 'switch', 'work');
  writeFileSync(join(root, 'sub/a'), 'work');
  return { root: commitAll(root), fork, dev };
}

describe('the merge base', () => {
  const baseOf = (name: string, root: string) =>
    gitHistory.mergeBase(name, at(root)).then(
      ({ commit }) => commit,
      (error) => error.cause,
    );

  test('is where the work left a branch, while a revision is the branch itself', async () => {
    const { root, fork, dev } = forked();
    for (const name of ['dev', 'dev...HEAD', 'dev...', 'dev...work', 'dev..work', 'HEAD^'])
      expect(await baseOf(name, root)).toBe(fork);
    expect((await gitHistory.revision('dev', at(root))).commit).toBe(dev);
    git(root, 'merge', '--no-commit', 'dev');
    expect(await baseOf('dev', root)).toBe(dev);
  });

  test('is refused if it would answer for other work', async () => {
    const { root } = forked();
    expect(await baseOf('work...dev', root)).toMatch(/^‘dev’ is not checked out/);
    expect(await baseOf('dev...wrok', root)).toBe('git knows no revision ‘dev...wrok’');
    const clone = scratch();
    git(clone, 'clone', '--depth=1', '--no-single-branch', at(root), '.');
    expect(await baseOf('origin/dev', clone)).toBe(
      '‘origin/dev’ and HEAD have no commit in common in this shallow clone; fetch more of its history',
    );
  });
});

describe('a submodule', () => {
  /** It had one commit at `v1`, and has had two more, of which the outer repository knows the first. */
  function nested() {
    const root = commitAll(scratch());
    const inner = commitAll(scratch({ a: 'first' }));
    git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', at(inner), 'sub');
    git(commitAll(root), 'tag', 'v1');
    for (const text of ['second', 'third']) {
      writeFileSync(join(root, 'sub/a'), text);
      commitAll(join(root, 'sub'));
      if (text === 'second') commitAll(root);
    }
    return root;
  }

  test('is as the outer revision records it, unless the user works in it', async () => {
    const root = nested();
    git(join(root, 'sub'), 'tag', 'inner');
    const textAt = async (name: string, home: string) => {
      const history = new GitHistory({ homes: [at(root, home)] });
      return String(await (await history.mergeBase(name, at(root, 'sub'))).read(at(root, 'sub/a')));
    };
    const textsFrom = (home: string) =>
      Promise.all(['v1', 'HEAD', 'inner'].map((name) => textAt(name, home)));
    expect(await textsFrom('.')).toEqual(['first', 'second', 'third']);
    expect(await textsFrom('sub')).toEqual(['first', 'third', 'third']);
    const revision = await gitHistory.revision('v1', at(root));
    expect(revision.files).toContain(at(root, 'sub/a'));
    expect(await revision.changedFiles()).toContain(at(root, 'sub/a'));
  });

  test('that has moved had its files under its old name', async () => {
    const root = nested();
    git(root, 'mv', 'sub', 'moved');
    const revision = await gitHistory.revision('v1', at(root, 'moved'));
    expect(await revision.changedFiles()).toContain(at(root, 'sub/a'));
    expect(String(await revision.read(at(root, 'sub/a')))).toBe('first');
  });
});

test('a link gives the text that it led to then', async () => {
  const outside = join(scratch({ a: 'outside' }), 'a');
  const root = scratch({ 'data/one': 'one', 'data/two': 'two' });
  const link = (name: string, target: string) => {
    rmSync(join(root, name), { force: true });
    symlinkSync(target, join(root, name));
  };
  const links = { file: 'data/one', folder: 'data', chain: 'folder/../file', outside };
  for (const [name, target] of Object.entries({ ...links, loop: 'loop', early: 'late' }))
    link(name, target);
  commitAll(root);
  for (const name of ['data/one', 'late']) writeFileSync(join(root, name), 'changed');
  link('file', 'data/two');
  link('new', 'data/one');

  const revision = await gitHistory.revision('HEAD', at(root));
  const textOf = (name: string) => revision.read(at(root, name)).then(String, () => undefined);
  for (const name of ['file', 'folder/one', 'chain', 'new']) expect(await textOf(name)).toBe('one');
  expect(await textOf('outside')).toBe('outside');
  for (const name of ['loop', 'early']) expect(await textOf(name)).toBeUndefined();
});

test.each(['--assume-unchanged', '--skip-worktree'])(
  'a file marked %s may differ',
  async (mark) => {
    const root = commitAll(scratch({ 'sub/a': 'old', b: 'old' }));
    git(root, 'update-index', mark, 'sub/a');
    writeFileSync(join(root, 'sub/a'), 'new');
    const revision = await gitHistory.revision('HEAD', at(root));
    expect(await revision.changedFiles()).toEqual([at(root, 'sub/a')]);
  },
);

describe('the environment', () => {
  const stub = (name: string, value: string) => {
    vi.stubEnv(name, value);
    onTestFinished(() => void vi.unstubAllEnvs());
  };

  test('need not have git on its PATH', async () => {
    const root = commitAll(scratch({ a: 'x' }));
    const program = join(execFileSync('git', ['--exec-path'], { encoding: 'utf8' }).trim(), 'git');
    stub('PATH', scratch());
    await expect(gitHistory.revision('HEAD', at(root))).rejects.toThrow('git is not installed');
    const history = new GitHistory({ programs: [join(root, 'missing'), program] });
    expect((await history.revision('HEAD', at(root))).files).toEqual([at(root, 'a')]);
  });

  test('may be that of a hook', async () => {
    const root = commitAll(scratch({ 'sub/a': 'x' }));
    stub('GIT_DIR', join(root, '.git'));
    expect((await gitHistory.revision('HEAD', at(root, 'sub'))).files).toEqual([at(root, 'sub/a')]);
  });
});

test.each([
  ['a commit, from a subfolder', 'main', ['commit', '--allow-empty', '--message', 'More']],
  ['a commit, from a linked worktree', 'linked', ['commit', '--allow-empty', '--message', 'More']],
  ['a checkout, from a linked worktree', 'linked', ['switch', '--detach', 'dev']],
  ['a fetched branch, from a linked worktree', 'linked', ['update-ref', 'refs/remotes/a/b', 'dev']],
])('sees %s', async (_, place, command) => {
  const { root } = forked();
  git(root, 'update-ref', 'refs/remotes/a/b', 'HEAD');
  const folder = place === 'main' ? root : join(scratch(), place);
  if (folder !== root) git(root, 'worktree', 'add', folder);
  const watching = new AbortController();
  onTestFinished(() => watching.abort());
  const listener = vi.fn();
  await gitHistory.watch(at(folder, 'sub'), listener, watching.signal);
  expect(listener).not.toHaveBeenCalled();
  git(folder, ...command);
  await vi.waitFor(() => expect(listener).toHaveBeenCalled(), { timeout: 60_000 });
});
