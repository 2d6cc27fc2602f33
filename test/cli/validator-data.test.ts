import { expect, it, onTestFinished, vi } from 'vitest';
import { run, scratch } from '../support/cli';
import { serveLanguageData } from '../support/data-server';
import { conllu } from '../support/sentences';

const TEXT = conllu('Bats/NOUN/2/nsubj hunt/VERB/0/root');

async function start() {
  const server = await serveLanguageData();
  onTestFinished(server.close);
  const cwd = scratch({ 'bats.conllu': TEXT, 'qq_bats.conllu': TEXT });
  const data = ['--validator-data', 'data', '--download-from', server.url];
  const check = (...more: string[]) =>
    run(['check', '--only', 'format', ...data, ...more], { cwd });
  return { server, check };
}

it('never passes level 5 without a language that the data has', async () => {
  const { check } = await start();
  expect(await check('bats.conllu', '--level', '5')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('needs --language'),
  });
  expect(await check('qq_bats.conllu', '--level', '5')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('unknown-deprel'),
    stderr: expect.stringContaining('no language ‘qq’'),
  });
});

it('names the proxy that a failed download went past', async () => {
  const { server, check } = await start();
  server.close();
  vi.stubEnv('HTTPS_PROXY', new URL(server.url).origin);
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await check('bats.conllu')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/nothing was downloaded.*HTTPS_PROXY is set/),
  });
});

it('judges whether DEPS only copies the tree over all the files of a treebank', async () => {
  const withDeps = (label: string) =>
    TEXT.replace('nsubj\t_', `nsubj\t2:${label}`).replace('root\t_', 'root\t0:root');
  const check = (label: string) =>
    run(['check', '.', '--only', 'format', '--brief'], {
      cwd: scratch({ 'a.conllu': withDeps('nsubj'), 'b.conllu': withDeps(label) }),
    });
  expect((await check('nsubj')).stdout).toMatch(/^a.conllu:3:.*identical-to-basic-trees]\n$/);
  expect(await check('nsubj:xsubj')).toMatchObject({ status: 0, stdout: '' });
});
