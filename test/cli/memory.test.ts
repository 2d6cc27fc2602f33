import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { CLI, scratch } from '../support/cli';
import { conllu } from '../support/sentences';

const SENTENCE = conllu(`${'reed'.repeat(300)}/NOUN/2/nsubj sways/VERB/0/root`, 'ID');
const cwd = scratch({
  'reeds.conllu': Array.from({ length: 10_000 }, (_, id) => SENTENCE.replace('ID', `${id}`)).join(
    '',
  ),
});

/** The file is larger than the heap. */
const runInLittle = (...args: string[]) =>
  spawnSync(process.execPath, ['--max-old-space-size=32', CLI, ...args], { cwd, encoding: 'utf8' });

it('scores files that it could not hold', () => {
  expect(runInLittle('evaluate', 'reeds.conllu', 'reeds.conllu')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/LAS +100.00/),
    stderr: '',
  });
});

it('says in a line that memory has run out', () => {
  expect(runInLittle('compare', 'reeds.conllu', 'reeds.conllu')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^Out of memory, at Node’s limit of 32 MB.*size=64.*\n$/),
  });
});
