import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { loadLanguageData } from '../../src/storage/language-data';
import { describeDataAge, downloadLanguageData } from '../../src/storage/language-download';
import { serveLanguageData } from '../support/data-server';
import { MemoryFiles } from '../support/memory-host';

const FOLDER = 'file:///work/data';
const DAY = 86_400_000;

async function start() {
  const server = await serveLanguageData();
  onTestFinished(server.close);
  const files = new MemoryFiles('file:///work');
  const download = (signal?: AbortSignal) =>
    downloadLanguageData(files, FOLDER, server.url, signal);
  const auxiliaries = async () => [
    ...(await loadLanguageData(files, FOLDER)).get('xx')!.auxiliaries,
  ];
  return { server, files, download, auxiliaries };
}

it('downloads the tables, renews them, and tells their age', async () => {
  const { server, files, download, auxiliaries } = await start();
  await download();
  expect(await auxiliaries()).toEqual(['can']);
  server.tables['data.json'] = { auxiliaries: { xx: { may: {} } } };
  await download();
  expect(await auxiliaries()).toEqual(['may']);
  expect(await describeDataAge(files, FOLDER, Date.now() + 40 * DAY)).toMatch(
    /downloaded on \d{4}-\d\d-\d\d, 40 days ago/,
  );
});

it.each([
  ['tospace.json: nothing was downloaded: the server answered 404', undefined],
  ['/data/tospace.json: unexpected data', '<html>Log in first</html>'],
])('keeps what it has, and says: %s', async (message, lastTable) => {
  const { server, files, download } = await start();
  await download();
  const before = new Map(files.stored);
  server.tables['tospace.json'] = lastTable;
  await expect(download()).rejects.toThrow(message);
  await expect(download(AbortSignal.abort())).rejects.toMatchObject({ name: 'AbortError' });
  expect([...before].filter(([uri, file]) => files.stored.get(uri) !== file)).toEqual([]);
});

it('leaves the user’s own copy alone, and dates it by its entries', async () => {
  const { server, files, download } = await start();
  files.put(`${FOLDER}/data.json`, JSON.stringify(server.tables['data.json']));
  await expect(download()).rejects.toThrow('no earlier download');
  expect(server.requests).toEqual([]);
  expect(await describeDataAge(files, FOLDER, Date.parse('2020-01-12'))).toContain(
    '2020-01-02, 10 days ago',
  );
});

it('takes data with a pattern that only Python can run', async () => {
  const { server, download, auxiliaries } = await start();
  server.tables['tospace.json'] = { expressions: { xx: { '(?>a+) b': {} } } };
  await download();
  expect(await auxiliaries()).toEqual(['can']);
});

/** Refuses the first requests, and then sends the caller on to the data. */
async function startBusy(refusals: number, retryAfter: string, onRefusal = () => {}) {
  const { server, files } = await start();
  let count = 0;
  const busy = createServer(({ url }, response) => {
    if (count++ >= refusals) return response.writeHead(307, { Location: server.url + url }).end();
    response.writeHead(429, { 'Retry-After': retryAfter }).end(onRefusal);
  });
  await once(busy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => busy.close().closeAllConnections());
  const url = `http://127.0.0.1:${(busy.address() as AddressInfo).port}`;
  const download = (signal?: AbortSignal) => downloadLanguageData(files, FOLDER, url, signal);
  return { download, count: () => count };
}

it.each(['0', new Date(0).toUTCString()])('tries again after %s', async (retryAfter) => {
  const { download, count } = await startBusy(3, retryAfter);
  await download();
  expect(count()).toBe(3 + 5);
});

it.each([
  ['0', '429 4 times', 4],
  ['3600', 'try again in 60 minutes', 1],
  [new Date(Date.now() + DAY).toUTCString(), /try again in 1,?4\d\d minutes/, 1],
])('gives up on a server that keeps saying Retry-After: %s', async (retryAfter, message, tries) => {
  const { download, count } = await startBusy(Infinity, retryAfter);
  await expect(download()).rejects.toThrow(message);
  expect(count()).toBe(tries);
});

it('waits as long as it is told, unless it is cancelled', async () => {
  const controller = new AbortController();
  const { download, count } = await startBusy(1, '60', () => {
    setTimeout(() => controller.abort(), 100);
  });
  await expect(download(controller.signal)).rejects.toMatchObject({ name: 'AbortError' });
  expect(count()).toBe(1);
});
