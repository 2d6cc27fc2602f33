import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { buildSync } from 'esbuild';
import { afterEach, expect, it, vi } from 'vitest';
import { replaceFile, stampOf } from '../../src/host/node/writing';
import { scratch } from '../support/cli';

const PRELUDE = buildSync({
  stdin: {
    contents: `
      import * as writing from './src/host/node/writing';
      import { TemporaryFile } from './src/host/node/temporary-file';
      Object.assign(globalThis, writing, { TemporaryFile });`,
    resolveDir: '.',
  },
  bundle: true,
  platform: 'node',
  write: false,
}).outputFiles[0].text;

const children: ChildProcess[] = [];
afterEach(() => {
  vi.useRealTimers();
  for (const child of children.splice(0)) child.kill('SIGKILL');
});

/** Runs `script` in a process of its own, where `pause()` waits for `resume()`. Waits for the first pause. */
async function writer(path: string, script: string) {
  const code = `${PRELUDE}
    const path = process.argv[2];
    const pause = () => new Promise((resolve) => process.once('message', resolve).send('paused'));
    (async () => { ${script} })().catch((error) => console.log(error.message)).then(() => process.exit());`;
  const program = join(scratch({ 'writer.cjs': code }), 'writer.cjs');
  const child = spawn(process.execPath, [program, path], {
    stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
  });
  children.push(child);
  const output = text(child.stdout!);
  await once(child, 'message');
  return {
    resume: () => (child.send('go'), output),
    kill: () => (child.kill('SIGKILL'), once(child, 'exit')),
  };
}

const WRITING = `await replaceFile(path, (async function* () { yield 'the'; await pause(); yield 'irs'; })(), await stampOf(path));`;
/** Pauses once, between checking the stamp and renaming. */
const LOCKING = `
  const stamp = await stampOf(path);
  const temporary = new TemporaryFile(require('node:path').dirname(path));
  require('node:fs').writeFileSync(temporary.path, 'theirs');
  await temporary.replace(path, async () => {
    if ((await stampOf(path)) !== stamp) throw new Error('changed');
    await pause();
  }).finally(temporary.remove);`;

const newFile = () => join(scratch({ file: '' }), 'file');
const write = async (path: string) => replaceFile(path, 'ours', await stampOf(path));
const contents = (path: string) =>
  readdirSync(dirname(path)).map((name) => readFileSync(join(dirname(path), name), 'utf8'));
const travel = (hours: number) =>
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + hours * 3600_000 });

it('loses no change that a process was told it had made', async () => {
  const path = newFile();
  const adding = (letter: string) => `
    await pause();
    for (let added = 0; added < 40; ) {
      const stamp = await stampOf(path);
      const old = require('node:fs').readFileSync(path, 'utf8');
      await replaceFile(path, old + '${letter}', stamp).then(() => added++, (error) => {
        if (!/changed meanwhile/.test(error.message)) throw error;
      });
    }`;
  const letters = ['a', 'b', 'c', 'd'];
  const writers = await Promise.all(letters.map((letter) => writer(path, adding(letter))));
  expect(await Promise.all(writers.map(({ resume }) => resume()))).toEqual(['', '', '', '']);
  expect(contents(path).map((content) => [...content].sort().join(''))).toEqual([
    letters.map((letter) => letter.repeat(40)).join(''),
  ]);
});

it.each([
  ['writing', WRITING],
  ['holding the lock', LOCKING],
])('clears what a process left that was killed while %s', async (_, script) => {
  const path = newFile();
  await (await writer(path, script)).kill();
  expect(contents(path)).toHaveLength(2);
  // No time passes, so nothing can have grown old.
  travel(0);
  await write(path);
  expect(contents(path)).toEqual(['ours']);
});

it('leaves a living process its file, however long it takes', async () => {
  const path = newFile();
  const slow = await writer(path, WRITING);
  travel(100);
  await write(join(dirname(path), 'other'));
  expect([await slow.resume(), ...contents(path)]).toEqual(['', 'theirs', 'ours']);
});

it('takes the lock from a stalled process, which then cannot overwrite the change', async () => {
  const path = newFile();
  const stalled = await writer(path, LOCKING);
  travel(1);
  await write(path);
  expect([await stalled.resume(), ...contents(path)]).toEqual(['changed\n', 'ours']);
});

it('clears the file of an unknown process only after a day', async () => {
  const path = newFile();
  writeFileSync(join(dirname(path), `.treebank-lens-${crypto.randomUUID()}.tmp`), 'left');
  writeFileSync(join(dirname(path), '.treebank-lens-notes.tmp'), 'a user’s');
  await write(path);
  expect(contents(path)).toHaveLength(3);
  travel(25);
  await write(path);
  expect(contents(path)).toEqual(['a user’s', 'ours']);
});
