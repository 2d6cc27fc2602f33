import { readFileSync } from 'node:fs';
import { afterAll, expect, it } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src/inference/scored-sentence';
import { NodeInstallation } from '../../src/host/node/installation';
import { loadModel } from '../../src/host/node/model-files';
import { analysisPool, Analyzer, unplaced } from '../../src/workers/analyzer';
import { modelSource } from '../../src/workers/source';
import { scratch } from '../support/cli';
import { sentence } from '../support/sentences';
import { installation } from '../support/tiny-model';

// A stand-in worker, which does what the sentence's first word says.
const root = scratch({
  'dist/kernels.wasm': readFileSync('dist/kernels.wasm'),
  'dist/analysis-worker.js': `
    const { parentPort } = require('node:worker_threads');
    parentPort.on('message', ([, { sentences: [{ source }] }]) => {
      if (source.includes('crash')) throw new Error('boom');
      if (source.includes('exit')) process.exit(3);
      while (source.includes('spin'));
      parentPort.postMessage({ result: [{ result: 'fine' }] });
    });`,
});
const pool = analysisPool(new NodeInstallation(root), 1);
const analyzer = new Analyzer(
  pool,
  modelSource(await loadModel(installation.bundledModel)),
  DEFAULT_SETTINGS,
);
const ask = (word: string, signal?: AbortSignal) =>
  analyzer.run('samples', null, unplaced([sentence(word)]), signal);
afterAll(() => pool.stop());

it.each([
  ['crash', 'a worker thread crashed (boom)'],
  ['exit', 'a worker thread stopped (exit code 3)'],
])('a worker’s %s fails its own request alone', async (word, message) => {
  const [failing, next] = [ask(word), ask('hello')];
  await expect(failing).rejects.toThrow(message);
  expect(await next).toEqual([{ result: 'fine' }]);
});

it('cancelling ends work that would never finish', async () => {
  await ask('hello');
  const controller = new AbortController();
  const [endless, next] = [ask('spin', controller.signal), ask('hello')];
  setTimeout(() => controller.abort(), 50);
  await expect(endless).rejects.toMatchObject({ name: 'AbortError' });
  expect(await next).toEqual([{ result: 'fine' }]);
});

it('stopping leaves no thread behind, not even one that was about to start', async () => {
  await pool.stop();
  const stopped = expect(ask('hello')).rejects.toMatchObject({ name: 'AbortError' });
  await pool.stop();
  await stopped;
  expect(await ask('hello')).toEqual([{ result: 'fine' }]);
});
