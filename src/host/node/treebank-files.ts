import { createReadStream } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { join, resolve, sep } from 'node:path';
import { pipeline } from 'node:stream';
import { createGunzip, createGzip } from 'node:zlib';
import { refusalOf } from '../../conllu/limits';
import { BYTE_ORDER_MARK, splitLines } from '../../conllu/lines';
import { SentenceReader } from '../../conllu/read';
import type { PlacedSentence } from '../../conllu/sentence';
import { isTreebankFile } from '../../conllu/treebanks';
import {
  detectEncoding,
  encodeText,
  StrictDecoder,
  type Encoding,
  type FileForm,
} from '../../storage/encoding';
import { isGzip } from '../../storage/gzip';
import { asInputError, InputError } from '../../storage/input-error';
import type { Paths } from '../paths';
import { uriOfPath } from '../uri';
import { replaceFile, type Stamp } from './writing';

const STANDARD_INPUT = '-';
const SKIPPED_FOLDERS = new Set(['.git', 'node_modules']);

/** The scores of a 1,000-word sentence fill about 25 MB of one line. */
const LONGEST_JSON_LINE = 2 ** 27;

/** In UTF-16 units. A write for each sentence would take longer than making the text. */
const WRITTEN_AT_ONCE = 2 ** 16;

/** Every block of a file, wordless ones too, so that the sources add up to the text. */
export async function* streamSentences(path: string): AsyncGenerator<PlacedSentence> {
  const reader = new SentenceReader();
  const accept = (placed: PlacedSentence): PlacedSentence => {
    const refusal = refusalOf(placed.sentence);
    if (!refusal) return placed;
    throw new InputError(displayName(path), refusal.message, placed.line + refusal.line + 1);
  };
  for await (const text of streamText(path)) {
    for (const placed of reader.push(text)) yield accept(placed);
    if (reader.isOverfull) break;
  }
  for (const placed of reader.end()) yield accept(placed);
}

/** Every line of a file, blank ones too, without line ends or a byte order mark. */
export async function* streamLines(path: string): AsyncGenerator<string> {
  let unfinished = '';
  let count = 0;
  const finish = (line: string): string =>
    count++ === 0 && line.startsWith(BYTE_ORDER_MARK) ? line.slice(1) : line;

  for await (const text of streamText(path)) {
    const lines = splitLines(text);
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    yield* lines.map(finish);
    if (unfinished.length > LONGEST_JSON_LINE) {
      throw new InputError(displayName(path), 'this line is longer than 128 MB', count + 1);
    }
  }
  if (unfinished !== '') yield finish(unfinished);
}

export const nodePaths: Paths = {
  uriOf: (path) => uriOfPath(resolve(path)),
  find: findTreebankFiles,
  blocks: streamSentences,
};

export async function findTreebankFiles(
  ...[paths, excluded = [], isLeftOut]: Parameters<Paths['find']>
): Promise<string[]> {
  const files = new Map<string, string>();
  for (const path of paths) {
    for (const file of await filesMeantBy(path)) {
      const real = await realPathOf(file);
      if (!files.has(real) && !(await isLeftOut?.(file, path))) files.set(real, file);
    }
  }
  if (files.size === 0 && paths.length > 0)
    throw new InputError(paths[0], 'the project file excludes all its treebank files');
  for (const path of excluded) {
    // A mistyped name would leave nothing out, and the files would then be changed.
    const left = await realpath(path).catch((error: unknown) => {
      throw asInputError(path, error);
    });
    for (const real of files.keys())
      if ((real + sep).startsWith(join(left, sep))) files.delete(real);
    if (files.size === 0) throw new InputError(path, 'leaving this out leaves no file');
  }
  return [...files.values()];
}

async function filesMeantBy(path: string): Promise<string[]> {
  try {
    if (path === STANDARD_INPUT || !(await stat(path)).isDirectory()) return [path];
    const found = await filesBelow(path);
    if (found.length === 0) throw new InputError(path, 'this folder has no .conllu files');
    return found.sort();
  } catch (error) {
    throw asInputError(path, error);
  }
}

/** Replaces a file as `replaceFile` does, in its own encoding and compression. */
export async function rewriteTreebank(path: string, texts: Texts, expected: Stamp): Promise<Stamp> {
  const { encoding, gzip } = await formOf(path);
  async function* stored(): Bytes {
    const plain = encoded(texts, encoding);
    yield* gzip ? pipeline(plain, createGzip(), () => {}) : plain;
  }
  return replaceFile(path, stored(), expected);
}

type Texts = AsyncIterable<string> | readonly string[];

/** UTF-16 always gets a byte order mark, without which it cannot be read back. */
async function* encoded(texts: Texts, encoding: Encoding): Bytes {
  let lacksMark = encoding !== 'utf-8';
  let waiting = '';
  for await (const text of texts) {
    if (lacksMark && text !== '') {
      if (!text.startsWith(BYTE_ORDER_MARK)) waiting = BYTE_ORDER_MARK;
      lacksMark = false;
    }
    waiting += text;
    if (waiting.length < WRITTEN_AT_ONCE) continue;
    yield encodeText(waiting, encoding);
    waiting = '';
  }
  yield encodeText(waiting, encoding);
}

export async function formOf(path: string): Promise<FileForm> {
  try {
    const { form, bytes } = await open(path);
    await bytes.next().then(() => bytes.return(undefined));
    return form;
  } catch (error) {
    throw asInputError(path, error);
  }
}

/** A file's exact text, in pieces. */
export async function* streamText(path: string): AsyncGenerator<string> {
  try {
    const { form, bytes } = await open(path);
    const decoder = new StrictDecoder(displayName(path), form.encoding);
    for await (const piece of bytes) yield decoder.push(piece);
    yield decoder.end();
  } catch (error) {
    throw asInputError(displayName(path), error);
  }
}

type Bytes = AsyncGenerator<Uint8Array>;

async function open(path: string): Promise<{ form: FileForm; bytes: Bytes }> {
  const stored = await peek(path === STANDARD_INPUT ? process.stdin : createReadStream(path));
  const gzip = isGzip(stored.start);
  // A failure of either stream reaches whoever reads the last one.
  const plain = gzip ? await peek(pipeline(stored.bytes, createGunzip(), () => {})) : stored;
  return { form: { encoding: detectEncoding(plain.start), gzip }, bytes: plain.bytes };
}

/** Looks at the two bytes that tell a file's form, which a pipe may deliver one at a time. */
async function peek(
  source: AsyncIterable<Uint8Array>,
): Promise<{ start: Uint8Array; bytes: Bytes }> {
  const pieces = source[Symbol.asyncIterator]();
  let start = Buffer.alloc(0);
  while (start.length < 2) {
    const next = await pieces.next();
    if (next.done) break;
    start = Buffer.concat([start, next.value]);
  }
  async function* replay(): AsyncGenerator<Uint8Array> {
    try {
      yield start;
      yield* { [Symbol.asyncIterator]: () => pieces };
    } finally {
      await pieces.return?.();
    }
  }
  return { start, bytes: replay() };
}

/** One path for every name of a file. A pipe, or a file that is missing, has only its given name. */
function realPathOf(path: string): Promise<string> {
  return realpath(path).catch(() => resolve(path));
}

/** Links to folders are not followed, since they can form loops. */
async function filesBelow(folder: string): Promise<string[]> {
  const found: string[][] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) {
      if (!SKIPPED_FOLDERS.has(entry.name)) found.push(await filesBelow(path));
    } else if (isTreebankFile(entry.name)) {
      found.push([path]);
    }
  }
  return found.flat();
}

function displayName(path: string): string {
  return path === STANDARD_INPUT ? 'standard input' : path;
}
