import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  appendFileSync,
  chmodSync,
  linkSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ConlluDocument } from '../../src/conllu/document';
import { ARC } from '../../src/decisions/decision';
import { FileDecisions } from '../../src/decisions/file-decisions';
import { readLog, REVIEW_FILE, writeLog } from '../../src/decisions/format';
import { DecisionLog } from '../../src/decisions/log';
import { CLI, run, scratch } from '../support/cli';
import { conllu } from '../support/sentences';

const ferries = (count: number) =>
  Array.from({ length: count }, (_, index) =>
    conllu('Ferries/NOUN/2/nsubj wait/VERB/0/root', `f${index}`),
  ).join('');
/** Both `FIX` and `REPLACE` have work in it. */
const untidy = (count = 1) => `${ferries(count)}\n`;
const FIX = ['fix', '--write'];
const REPLACE = ['replace', 'pattern { N [upos=NOUN] }', 'N.Number = Plur', '--write'];

const contents = (folder: string) =>
  Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'latin1')]),
  );

/** The system cuts a write short at a few kilobytes, and fails the next, as a full disk does. */
function runCramped(args: string[], cwd: string) {
  const script = 'ulimit -f 8 && exec "$@"';
  return spawnSync('sh', ['-c', script, 'sh', process.execPath, CLI, ...args], {
    cwd,
    encoding: 'utf8',
  });
}

/** The exit status, when nobody reads either output. */
async function runUnheard(args: string[], cwd: string) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd });
  child.stdout.destroy();
  child.stderr.destroy();
  return (await once(child, 'close'))[0];
}

describe.each([[FIX], [REPLACE]])('%j', (command) => {
  it('keeps a file that does not fit, writes the others, and lists them', () => {
    const cwd = scratch({ 'a.conllu': untidy(), 'b.conllu': untidy(200), 'c.conllu': untidy(2) });
    const before = contents(cwd);
    const { status, stderr } = runCramped([...command, '.'], cwd);
    expect(status).toBe(2);
    expect(stderr).toMatch(/b.conllu: the file would be larger[^]*Written: a.conllu, c.conllu\./);
    const kept = Object.entries(contents(cwd)).map(([name, text]) => text === before[name]);
    expect(kept).toEqual([false, true, false]);
  });

  it('writes a file once, however many links lead to it', async () => {
    const cwd = scratch({ 'a.conllu': untidy(), 'c.conllu': untidy() });
    symlinkSync('a.conllu', join(cwd, 'b.conllu'));
    const { status, stderr } = await run([...command, '.'], { cwd });
    expect([status, stderr.match(/^\w\.conllu/gm)]).toEqual([0, ['a.conllu', 'c.conllu']]);
    expect(Object.values(contents(cwd))).not.toContain(untidy());
  });

  it.each([
    ['is read-only', (path: string) => chmodSync(path, 0o444)],
    ['has a hard link', (path: string) => linkSync(path, `${path}.kept`)],
  ])('refuses a file that %s', async (cause, prepare) => {
    const cwd = scratch({ 'a.conllu': untidy() });
    prepare(join(cwd, 'a.conllu'));
    const { status, stderr } = await run([...command, 'a.conllu'], { cwd });
    expect([status, stderr]).toEqual([2, expect.stringContaining(`a.conllu: this file ${cause}`)]);
    expect(contents(cwd)['a.conllu']).toBe(untidy());
  });

  it('finishes when nobody reads its messages', async () => {
    const names = Array.from({ length: 20 }, (_, index) => `${index}.conllu`);
    const cwd = scratch(Object.fromEntries(names.map((name) => [name, untidy()])));
    expect(await runUnheard([...command, '.'], cwd)).toBe(0);
    expect(Object.values(contents(cwd))).not.toContain(untidy());
  });
});

it('keeps a save that is made while fix runs', async () => {
  // The notice about UTF-16 comes once the file's stamp is taken, long before the file is done.
  const utf16 = (text: string) => Buffer.from(text, 'utf16le');
  const cwd = scratch({ 'a.conllu': utf16(`\uFEFF${untidy(5000)}`) });
  const child = spawn(process.execPath, [CLI, ...FIX, 'a.conllu'], { cwd });
  await once(child.stderr, 'data');
  appendFileSync(join(cwd, 'a.conllu'), utf16('# saved\n'));
  expect((await once(child, 'close'))[0]).toBe(2);
  expect(readFileSync(join(cwd, 'a.conllu'), 'utf16le') === `\uFEFF${untidy(5000)}# saved\n`).toBe(
    true,
  );
});

it('writes no file if one was saved during the search', async () => {
  const cwd = scratch({ 'a.conllu': untidy(), 'b.conllu': untidy() });
  // The search waits at the pipe, which it opens after reading the other files.
  spawnSync('mkfifo', [join(cwd, 'c.conllu')]);
  const running = run([...REPLACE, '.'], { cwd });
  const pipe = await open(join(cwd, 'c.conllu'), 'w');
  writeFileSync(join(cwd, 'b.conllu'), untidy(2));
  await pipe.close();
  expect(await running).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('b.conllu: the file was changed'),
  });
  const read = (name: string) => readFileSync(join(cwd, name), 'utf8');
  expect([read('a.conllu'), read('b.conllu')]).toEqual([untidy(), untidy(2)]);
});

it('keeps a model when the new one does not fit', () => {
  const model = readFileSync('media/bundled.model').subarray(0, 100_000);
  const cwd = scratch({ 'a.conllu': ferries(1), 'old.model': model });
  const before = contents(cwd);
  const { status, stderr } = runCramped(['calibrate', 'a.conllu', '--out', 'old.model'], cwd);
  expect([status, stderr]).toEqual([2, expect.stringContaining('old.model: the file would be')]);
  expect(contents(cwd)).toEqual(before);
});

it.each(['train', 'calibrate', 'roles train'])('%s --out replaces no treebank', async (command) => {
  const cwd = scratch({ 'a.conllu': ferries(12) });
  const { status, stderr } = await run([...command.split(' '), '--out', 'a.conllu', 'a.conllu'], {
    cwd,
  });
  expect([status, stderr]).toEqual([
    2,
    expect.stringMatching(/^a.conllu: this file is not a .*model/),
  ]);
  expect(contents(cwd)).toEqual({ 'a.conllu': ferries(12) });
});

it.each([
  ['a program', 'let a = 1;\n\n\nlet b = 2;\n'],
  ['comments alone', '# one\n\n\n# two\n'],
  ['a manual that quotes a sentence', `Like this:\n\n\n${ferries(1)}That is all.\n`],
])('does not fix %s', async (_, text) => {
  const cwd = scratch({ notes: text });
  const { status, stderr } = await run([...FIX, 'notes'], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining('this is not CoNLL-U')]);
  expect(contents(cwd)).toEqual({ notes: text });
});

it('fixes a file that is larger than its memory', () => {
  const comment = `# note = ${'n'.repeat(20_000)}\n`;
  const text = ferries(4000).replaceAll('# text', `${comment}# text`);
  const cwd = scratch({ 'a.conllu': `\n${text}` });
  const args = ['--max-old-space-size=64', CLI, ...FIX, 'a.conllu'];
  expect(spawnSync(process.execPath, args, { cwd }).status).toBe(0);
  expect(contents(cwd)['a.conllu'] === text).toBe(true);
});

describe('check', () => {
  it('fails for errors that nobody reads', async () => {
    const cwd = scratch({ 'a.conllu': ferries(2000).replaceAll('VERB', 'Verb') });
    expect(await runUnheard(['check', '--only', 'format', '.'], cwd)).toBe(1);
  });

  it.each([[['--only', 'format']], [[]]])(
    'goes on after a file that is not UTF-8, with %j',
    async (options) => {
      const cwd = scratch({
        'a.conllu': Buffer.from(conllu('Fähren/NOUN/0/root'), 'latin1'),
        'b.conllu': ferries(1).replace('VERB', 'Verb'),
      });
      const { status, stdout, stderr } = await run(
        ['check', '.', '--format', 'sarif', ...options],
        { cwd },
      );
      expect([status, stderr]).toEqual([2, expect.stringMatching(/^a.conllu:2: .* not UTF-8/)]);
      expect(JSON.stringify(JSON.parse(stdout).runs[0].results)).toContain('b.conllu');
    },
  );
});

describe('a change from the command line', () => {
  const text = conllu('Oh/INTJ/3/discourse owls/NOUN/3/nsubj hoot/VERB/0/root', 'owls');
  const read = (cwd: string, name: string) => readFileSync(join(cwd, name), 'utf8');
  const replace = (cwd: string, pattern: string, commands: string) =>
    run(['replace', `pattern { ${pattern} }`, commands, 'a.conllu', '--write'], { cwd });

  /** The arc of ‘owls’ is a guess. */
  function guessed(source = text) {
    const document = new ConlluDocument(source);
    const marks = new FileDecisions(document, 'a.conllu').markUnreviewed(
      document.sentences[0].sentence,
      [2],
      ARC,
    );
    return scratch({ 'a.conllu': source, [REVIEW_FILE]: writeLog(new DecisionLog(marks)) });
  }

  function guessesIn(cwd: string) {
    const document = new ConlluDocument(read(cwd, 'a.conllu'));
    const decisions = new FileDecisions(document, 'a.conllu');
    decisions.setLogs([{ log: readLog(read(cwd, REVIEW_FILE), ''), relationOf: () => 'home' }]);
    return decisions.unreviewed(document.sentences[0].sentence, ARC);
  }

  it('takes the marks along with their words', async () => {
    const cwd = guessed();
    expect((await replace(cwd, 'X [upos=INTJ]', 'del_node X')).status).toBe(0);
    expect(guessesIn(cwd)).toEqual([1]);
  });

  it('does so in fixing too', async () => {
    const cwd = guessed(`\n${text.replace(/# text.*\n/, '')}`);
    expect((await run([...FIX, 'a.conllu'], { cwd })).status).toBe(0);
    expect([read(cwd, 'a.conllu'), guessesIn(cwd)]).toEqual([text, [2]]);
  });

  it.each([
    ['X [form=owls]', 'X.upos = NUON', 'is not a universal tag'],
    ['X [form=hoot]', 'del_node X', 'left out'],
  ])('fails for %s with %s, and writes nothing', async (pattern, commands, reason) => {
    const cwd = scratch({ 'a.conllu': text });
    expect(await replace(cwd, pattern, commands)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(reason),
    });
    expect(contents(cwd)).toEqual({ 'a.conllu': text });
  });

  it('writes no treebank if its review file cannot be written', async () => {
    const cwd = guessed();
    chmodSync(join(cwd, REVIEW_FILE), 0o444);
    const before = contents(cwd);
    expect(await replace(cwd, 'X [upos=INTJ]', 'del_node X')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('read-only'),
    });
    expect(contents(cwd)).toEqual(before);
  });
});
