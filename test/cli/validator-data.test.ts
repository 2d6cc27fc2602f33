import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect, type AddressInfo } from 'node:net';
import { pipeline } from 'node:stream';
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

it('downloads through the proxy that the environment names', async () => {
  const { server, check } = await start();
  let tunnels = 0;
  const proxy = createServer().on('connect', (_, socket) => {
    tunnels++;
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(Number(new URL(server.url).port), '127.0.0.1'), socket, () => {});
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('HTTP_PROXY', `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`);
  expect((await check('bats.conllu')).status).toBe(0);
  expect(tunnels).toBeGreaterThan(0);

  proxy.close();
  expect(await check('bats.conllu')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/nothing was downloaded.*HTTP_PROXY names a proxy/),
  });
  vi.stubEnv('NO_PROXY', '127.0.0.1');
  expect((await check('bats.conllu')).status).toBe(0);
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
