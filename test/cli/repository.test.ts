import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { openTreebank } from '../../src/index';
import { CLI, run, scratch } from '../support/cli';
import { commitAll, git } from '../support/git';
import { prose, README, REPOSITORY } from '../support/repository';
import { conllu } from '../support/sentences';

const [ROOT, TEST] = ['UD_English-Owls', 'en_owls-ud-test.conllu'];
const SOUND = REPOSITORY[TEST];
const FAULTY = SOUND.replace('\tX\t', '\tOWL\t');

function repository(files: Record<string, string> = REPOSITORY) {
  const entries = Object.entries(files).map(([name, text]) => [`${ROOT}/${name}`, text]);
  return join(scratch(Object.fromEntries(entries)), ROOT);
}

async function codes(cwd: string, ...words: string[]) {
  const { stdout, status } = await run(
    ['check', ...words, '--only', 'release', '--format', 'json'],
    { cwd },
  );
  return [status, ...JSON.parse(stdout).map(({ code }: { code: string }) => code)];
}

it('rejects a whole repository, whatever part of it is asked for, as the library does', async () => {
  const cwd = repository({
    ...REPOSITORY,
    '.github/a.yml': '',
    'not-to-release/a.conllu': SOUND,
    [TEST]: FAULTY,
  });
  const wanted = ['extra-file', 'contributing-text', 'unknown-upos', 'stale-copy'];
  expect(await codes(cwd, '.')).toEqual([1, ...wanted]);
  expect(await codes(cwd, 'not-to-release')).toEqual([1, ...wanted]);
  const treebank = await openTreebank([cwd]);
  expect((await treebank.check({ only: 'release' })).map(({ code }) => code)).toEqual(wanted);
  await treebank.close();
});

it.each([[], ['--only', 'format'], ['--only', 'release']])(
  'gives what only the last file settles, with %s %s',
  async (...flags) => {
    const copied = conllu('Owls/NOUN/2/nsubj/2:nsubj hoot/VERB/0/root/0:root');
    const { stdout } = await run(['check', '.', ...flags], { cwd: scratch({ [TEST]: copied }) });
    expect(stdout.match(/edeps-identical-to-basic-trees/g)).toHaveLength(1);
  },
);

it('rejects a repository without data', async () => {
  expect((await codes(repository({ 'README.md': README }), '.')).slice(0, 2)).toEqual([
    1,
    'missing-file',
  ]);
});

it('keeps the root as UD wants it when a rule’s match is accepted', async () => {
  const cwd = scratch({ 'owls.conllu': SOUND });
  expect((await run(['init', ROOT, 'owls.conllu'], { cwd })).status).toBe(0);
  const root = join(cwd, ROOT);
  const rule = 'version 1\nrule first { pattern { X [form=t0w0] } }';
  writeFileSync(join(root, 'not-to-release/treebank-lens.rules'), rule);
  expect((await run(['accept', `${TEST}:3`, 'first'], { cwd: root })).status).toBe(0);
  expect(readdirSync(root).sort()).toEqual(['.gitattributes', 'README.md', TEST, 'not-to-release']);
});

describe('the hook', () => {
  it('judges what is staged, and only what is new', async () => {
    const cwd = commitAll(repository({ ...REPOSITORY, [TEST]: FAULTY }));
    const write = (text: string, name = TEST) => writeFileSync(join(cwd, name), text);
    const commit = (...flags: string[]) => git(cwd, 'commit', '--message', 'Change', ...flags);
    const worse = FAULTY + prose('u', 5).replace('\tX\t', '\tBAT\t');
    expect((await run(['hook'], { cwd })).status).toBe(0);

    write(worse);
    expect(() => commit('--all')).toThrow('BAT');
    git(cwd, 'add', TEST);
    write(FAULTY + prose('u', 5));
    expect(() => commit()).toThrow('BAT');

    git(cwd, 'add', TEST);
    write(worse);
    write('', 'notes.txt');
    commit();
    expect(git(cwd, 'status', '--short')).toBe(`M ${TEST}\n?? notes.txt`);

    git(cwd, 'add', 'notes.txt');
    expect(() => commit()).toThrow('extra-file');
  });

  it('serves a linked work tree, whatever its name', async () => {
    const [main, cwd] = [commitAll(repository()), join(scratch(), 'it’s mine')];
    await run(['hook'], { cwd: main });
    git(main, 'worktree', 'add', '--detach', cwd);
    const commit = (text: string) => {
      writeFileSync(join(cwd, TEST), text);
      git(cwd, 'commit', '--all', '--message', 'Change');
    };
    expect(() => commit(FAULTY)).toThrow('unknown-upos');
    commit(SOUND + prose('u', 5));
  });

  it('does not blame a commit for the data that a clone still lacks', async () => {
    const cwd = commitAll(repository({ 'README.md': README }));
    writeFileSync(join(cwd, 'notes.txt'), '');
    git(cwd, 'add', '.');
    expect(await codes(cwd, '.', '--staged')).toEqual([1, 'extra-file']);
  });

  it('is not installed where it would judge other projects', async () => {
    const outer = commitAll(join(repository(), '..'));
    const refusal = (cause: string) => ({ status: 2, stderr: expect.stringContaining(cause) });
    expect(await run(['hook', ROOT], { cwd: outer })).toMatchObject(refusal('only a part'));
    git(outer, 'config', 'core.hooksPath', scratch());
    expect(await run(['hook'], { cwd: outer })).toMatchObject(refusal('core.hooksPath'));
  });

  it('serves a first commit, and leaves another hook alone', async () => {
    const cwd = repository({ [TEST]: FAULTY });
    git(cwd, 'init');
    git(cwd, 'add', '.');
    expect(await codes(cwd, '.', '--staged')).toEqual([1, 'unknown-upos']);
    mkdirSync(join(cwd, '.git/hooks'), { recursive: true });
    writeFileSync(join(cwd, '.git/hooks/pre-commit'), 'mine');
    expect((await run(['hook'], { cwd })).status).toBe(2);
    expect(readFileSync(join(cwd, '.git/hooks/pre-commit'), 'utf8')).toBe('mine');
  });
});

describe('GitHub', () => {
  const sarif = ['check', '.', '--only', 'format', '--format', 'sarif'];

  it('gets whole SARIF, with the cause, from a run that fails', async () => {
    const cwd = commitAll(scratch({ 'a.conllu': SOUND }));
    const { status, stdout } = await run([...sarif, '--since', 'nowhere'], { cwd });
    expect([status, JSON.parse(stdout).runs[0].invocations]).toMatchObject([
      2,
      [
        {
          executionSuccessful: false,
          toolExecutionNotifications: [{ message: { text: expect.stringContaining('nowhere') } }],
        },
      ],
    ]);
  });

  it('is said to keep only 5,000 results', async () => {
    const cwd = scratch({ 'a.conllu': prose('a', 5001).replaceAll('\tX\t', '\tOWL\t') });
    expect((await run(sarif, { cwd })).stderr).toContain('keeps only the 5,000');
  });

  it('uploads only after a check that ran, and logs a finding on an unchanged line', () => {
    const steps = readFileSync('docs/release.md', 'utf8').match(/(?<=- run: )treebank-lens .*/g)!;
    const cwd = scratch({ 'a.conllu': SOUND });
    const step = (at: number) =>
      spawnSync('bash', ['-ec', `treebank-lens() { node "$CLI" "$@"; }; ${steps[at]}`], {
        cwd,
        encoding: 'utf8',
        env: { ...process.env, CLI, OPTIONS: '--only format --since HEAD^' },
      });
    commitAll(cwd);
    expect(step(0).status).not.toBe(0);
    // The second word becomes a root too, and the first is marked for it.
    writeFileSync(join(cwd, 'a.conllu'), SOUND.replace('1\tdep', '0\troot'));
    commitAll(cwd);
    expect(step(0).status).toBe(0);
    expect(step(1)).toMatchObject({ status: 1, stdout: expect.stringContaining('multiple-roots') });
  });
});
