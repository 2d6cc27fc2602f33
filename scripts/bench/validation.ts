import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { ConlluDocument } from '../../src/conllu/document';
import { SentenceReader } from '../../src/conllu/read';
import {
  DocumentValidator,
  FileValidator,
  type ValidationOptions,
} from '../../src/conllu/validation';
import { loadLanguageData } from '../../src/storage/language-data';
import { decodeTreebank, StrictDecoder } from '../../src/storage/encoding';
import type { Measurement } from '../measuring/measurement';
import { temporaryFolder } from '../workbench/folders';

const FILE = 'en_ewt.conllu.gz';
const PIECE_BYTES = 64 * 1024;
const KEYSTROKES = 400;

/** Reading and validating English EWT train, as a stream and while it is typed into. CPU time. */
export async function benchValidation(dataFolder: string): Promise<Measurement[]> {
  const text = decodeTreebank(readFileSync(join(dataFolder, 'base/train', FILE)), FILE);
  const languageData = await loadLanguageData(join(dataFolder, 'validator/language-data'));
  // Each copy gets ids of its own.
  const copies = Array.from({ length: 10 }, (_, copy) =>
    Buffer.from(text.replaceAll('# sent_id = ', `# sent_id = ${copy}-`)),
  );

  // The first run also lets the compiler warm up.
  const keptBytes = memoryKeptBySentence(copies);
  const tenfold = stream(copies, {});
  const levelFive = stream(copies, { languageData });
  const keystrokes = type(text);
  const [small, large] = [copies.slice(0, 1), copies].map(runCheck);
  return [
    { name: 'read and validate, level 3', value: tenfold.words / tenfold.seconds, unit: 'words/s' },
    {
      name: 'read and validate, level 5',
      value: levelFive.words / levelFive.seconds,
      unit: 'words/s',
    },
    { name: 'check, EWT train', value: small.seconds, unit: 'CPU s' },
    { name: 'check, at ten times the size', value: large.seconds / small.seconds, unit: 'times' },
    { name: 'memory of check at its end, EWT train', value: small.megabytes, unit: 'MB' },
    {
      name: 'memory of check at its end, at ten times the size',
      value: large.megabytes,
      unit: 'MB',
    },
    {
      name: 'memory kept by validation',
      value: keptBytes,
      unit: 'bytes/sentence',
    },
    {
      name: 'reread and validate after a keystroke, median',
      value: keystrokes[KEYSTROKES / 2],
      unit: 'ms',
    },
    {
      name: 'reread and validate after a keystroke, 95th percentile',
      value: keystrokes[0.95 * KEYSTROKES],
      unit: 'ms',
    },
  ];
}

/** The built command in a process of its own, which reports its use of resources as it exits. */
function runCheck(parts: readonly Buffer[]): { seconds: number; megabytes: number } {
  const folder = temporaryFolder();
  const [file, reporter] = [join(folder, 'en_ewt.conllu'), join(folder, 'usage.cjs')];
  writeFileSync(file, Buffer.concat(parts));
  writeFileSync(
    reporter,
    `process.on('exit', () => require('fs').writeSync(3, JSON.stringify({
      ...process.cpuUsage(), rss: process.memoryUsage.rss() })));`,
  );
  const { status, output } = spawnSync(
    process.execPath,
    ['--require', reporter, 'dist/cli.js', 'check', '--only', 'format', file],
    { stdio: ['ignore', 'ignore', 'pipe', 'pipe'] },
  );
  if (status !== 0 && status !== 1) throw new Error(`check failed: ${output[2]}`);
  const { user, system, rss }: Record<string, number> = JSON.parse(String(output[3]));
  return { seconds: (user + system) / 1e6, megabytes: rss / 1e6 };
}

function memoryKeptBySentence(parts: readonly Buffer[]): number {
  const before = liveHeap();
  const { validator, sentences } = stream(parts, {});
  const after = liveHeap();
  // Using the validator after the measurement keeps it alive during it.
  validator.end();
  return (after - before) / sentences;
}

interface Run {
  words: number;
  sentences: number;
  seconds: number;
  validator: FileValidator;
}

function stream(parts: readonly Buffer[], options: ValidationOptions): Run {
  const reader = new SentenceReader();
  const validator = new FileValidator(FILE, options);
  const decoder = new StrictDecoder(FILE, 'utf-8');
  let words = 0;
  let sentences = 0;
  const seconds = cpuSeconds(() => {
    for (const bytes of parts) {
      for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
        const piece = decoder.push(bytes.subarray(start, start + PIECE_BYTES));
        for (const placed of reader.push(piece)) {
          validator.push(placed);
          words += placed.sentence.words.length;
          sentences++;
        }
      }
    }
  });
  return { words, sentences, seconds, validator };
}

/** The sorted cost in milliseconds of typing a letter into lines of every kind, all through the file. */
function type(text: string): number[] {
  const document = new ConlluDocument(text);
  const validator = new DocumentValidator(FILE);
  validator.validate(document);
  const lastLine = document.blocks[document.blocks.length - 1].line;
  const costs = Array.from({ length: KEYSTROKES }, (_, index) => {
    const position = { line: Math.floor((index * lastLine) / KEYSTROKES), character: 14 };
    return cpuSeconds(() => {
      document.edit({ start: position, end: position, text: 'x' });
      validator.validate(document);
    });
  });
  return costs.map((seconds) => 1000 * seconds).sort((a, b) => a - b);
}

function cpuSeconds(work: () => void): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

function liveHeap(): number {
  setFlagsFromString('--expose-gc');
  (runInNewContext('gc') as () => void)();
  return process.memoryUsage().heapUsed;
}
