import {
  chmodSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterAll, describe, expect, it } from 'vitest';
import { readSentences } from '../../src/conllu/read';
import {
  findTreebankFiles,
  streamLines,
  streamSentences,
} from '../../src/host/node/treebank-files';
import { replaceFile, stampOf } from '../../src/host/node/writing';
import { decodeTreebank, encodeAs, formOfBytes } from '../../src/storage/encoding';
import { isGzip } from '../../src/storage/gzip';
import { InputError } from '../../src/storage/input-error';
import { CLEAN, OWLS } from '../conllu/samples';

const folder = mkdtempSync(join(tmpdir(), 'treebank-files-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string, content: string | Uint8Array) {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

async function collect<Item>(stream: AsyncIterable<Item>) {
  const items: Item[] = [];
  for await (const item of stream) items.push(item);
  return items;
}

const STORED_FORMS: [string, (text: string) => Buffer][] = [
  ['UTF-8', (text) => Buffer.from(text)],
  ['UTF-16LE', (text) => Buffer.from(text, 'utf16le')],
  ['UTF-16BE', (text) => Buffer.from(text, 'utf16le').swap16()],
  ['gzip', (text) => gzipSync(text)],
  ['gzipped UTF-16', (text) => gzipSync(Buffer.from(text, 'utf16le'))],
];

describe.each(STORED_FORMS)('a file in %s', (name, store) => {
  const text = `\uFEFF${CLEAN.repeat(200).replaceAll('\n', '\r\n')}`;

  it('streams and decodes to its exact text', async () => {
    expect(await collect(streamSentences(file(name, store(text))))).toEqual(readSentences(text));
    expect(decodeTreebank(store(text), name)).toBe(text);
  });

  it('is left whole when the new text fails halfway', async () => {
    const path = file(name, store(text));
    async function* failing() {
      yield store(text + text);
      throw new InputError(name, 'no more');
    }
    await expect(replaceFile(path, failing(), await stampOf(path))).rejects.toThrow('no more');
    expect(readFileSync(path).equals(store(text))).toBe(true);
  });

  it('is rewritten in the same form, with or without the mark in the new text', () => {
    const rewritten = (newText: string) =>
      Buffer.from(encodeAs(formOfBytes(store(text), name), newText));
    // Two compressors need not give the same bytes.
    const plain = (bytes: Buffer) => (isGzip(bytes) ? ['gzip', gunzipSync(bytes)] : [bytes]);
    expect(plain(rewritten(`\uFEFF${OWLS}`))).toEqual(plain(store(`\uFEFF${OWLS}`)));
    expect(decodeTreebank(rewritten(OWLS), name)).toBe(
      name.includes('16') ? `\uFEFF${OWLS}` : OWLS,
    );
  });
});

it.each([
  [
    'Latin-1',
    Buffer.from(`${OWLS}# café\n`, 'latin1'),
    `:6: byte 0xE9 at offset ${OWLS.length + 5} is not UTF-8`,
  ],
  ['a cut character', Buffer.from('# 🦉').subarray(0, -1), ':1: byte 0xF0 at offset 2'],
  ['binary data', Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff]), ':1: this is binary data'],
  ['unmarked UTF-16', Buffer.from(OWLS, 'utf16le'), 'UTF-16 without a byte order mark'],
  [
    'a lone surrogate',
    Buffer.from('\uFEFF#\n\ud800x', 'utf16le'),
    ':2: the bytes at offset 6 are not UTF-16',
  ],
  ['truncated gzip', gzipSync(CLEAN).subarray(0, -20), 'truncated'],
  ['damaged gzip', gzipSync(CLEAN).fill(7, 30, 60), 'damaged'],
])('names the cause in %s', async (name, bytes, message) => {
  await expect(collect(streamSentences(file(name, bytes)))).rejects.toThrow(message);
  expect(() => decodeTreebank(bytes, name)).toThrow(message);
  expect(() => decodeTreebank(bytes, name)).toThrow(InputError);
});

it.each([
  ['line', OWLS + 'x'.repeat(5_000_000), ':6: This line is longer than 1 MB'],
  ['sentence', OWLS + '1\ta\n'.repeat(1_000_000), ':6: This sentence runs past 50,000 lines'],
])('refuses an endless %s without reading to its end', async (name, text, message) => {
  const path = file(name, Buffer.concat([Buffer.from(text), Buffer.from([0xff])]));
  await expect(collect(streamSentences(path))).rejects.toThrow(message);
});

it('names a file that is missing', async () => {
  await expect(collect(streamSentences(join(folder, 'none')))).rejects.toThrow(
    'none: no such file or folder',
  );
});

it('streams lines of any length without their ends', async () => {
  const long = 'x'.repeat(2_000_000);
  expect(await collect(streamLines(file('lines', `\uFEFFa\r\n\n${long}\nb`)))).toEqual([
    'a',
    '',
    long,
    'b',
  ]);
});

it('rewrites through a link and keeps the mode', async () => {
  const target = file('target', CLEAN);
  const link = join(folder, 'link');
  chmodSync(target, 0o640);
  symlinkSync(target, link);
  await replaceFile(link, Buffer.from(OWLS), await stampOf(link));
  expect([
    lstatSync(link).isSymbolicLink(),
    statSync(target).mode & 0o777,
    readFileSync(target, 'utf8'),
  ]).toEqual([true, 0o640, OWLS]);
});

describe('findTreebankFiles', () => {
  it('gives the treebank files below a folder, sorted and once each', async () => {
    const names = [
      'b.conllu',
      'a/c.conllu.gz',
      'a/d.conllup',
      'notes.txt',
      '.git/e.conllu',
      'node_modules/f.conllu',
    ];
    const [first, , , notes] = names.map((name) => file(`tree/${name}`, ''));
    const found = await findTreebankFiles([join(folder, 'tree'), first, notes]);
    expect(found.map((path) => relative(join(folder, 'tree'), path))).toEqual([
      'a/c.conllu.gz',
      'a/d.conllup',
      'b.conllu',
      'notes.txt',
    ]);
  });

  it('leaves out a folder, but not one whose name only starts alike', async () => {
    const [, kept] = ['old/a.conllu', 'older/b.cupt', 'c.conll.gz'].map((name) =>
      file(`some/${name}`, ''),
    );
    const find = (...excluded: string[]) =>
      findTreebankFiles(
        [join(folder, 'some')],
        excluded.map((name) => join(folder, 'some', name)),
      );
    expect(await find('old/', 'c.conll.gz')).toEqual([kept]);
    expect(await find()).toHaveLength(3);
    await expect(find('odl')).rejects.toThrow('odl: no such file or folder');
    await expect(find('.')).rejects.toThrow('leaves no file');
  });

  it('refuses a folder without any', async () => {
    await expect(findTreebankFiles([dirname(file('bare/notes.txt', ''))])).rejects.toThrow(
      'no .conllu files',
    );
  });
});
