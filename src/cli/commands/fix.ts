import { stat } from 'node:fs/promises';
import type { Command } from 'commander';
import { fixStream, type FixCounts, type FixOptions } from '../../conllu/fixes';
import type { PlacedSentence } from '../../conllu/sentence';
import {
  findTreebankFiles,
  formOf,
  rewriteTreebank,
  streamSentences,
} from '../../storage/treebank-files';
import { counted, print, say, UsageError } from '../output';
import {
  codeList,
  validationOptionsOf,
  withValidationOptions,
  type ValidationFlags,
} from '../validation-options';

interface FixFlags extends ValidationFlags {
  readonly write?: boolean;
  readonly only?: string[];
}

export function addFix(program: Command): void {
  withValidationOptions(program.command('fix'))
    .description('print the file with every format error fixed whose answer is certain')
    .argument('<file...>', 'one file; with --write, any files or folders')
    .option('--write', 'replace the files, each atomically')
    .option('--only <codes>', 'fix only these, separated by commas', codeList)
    .action(fix);
}

async function fix(paths: string[], flags: FixFlags): Promise<void> {
  const files = await findTreebankFiles(paths);
  if (!flags.write && files.length > 1)
    throw new UsageError('Several files can only be fixed with --write.');
  if (flags.write && files.includes('-'))
    throw new UsageError('Standard input cannot be fixed with --write.');
  const options = { ...(await validationOptionsOf(flags)), only: flags.only };

  for (const file of files) {
    const counts = flags.write
      ? await fixInPlace(file, options)
      : await fixStream(await rereadable(file), print, file, options);
    for (const [title, count] of counts) say(`${file}: ${title} (${counted(count, 'sentence')})`);
  }
}

async function fixInPlace(file: string, options: FixOptions): Promise<FixCounts> {
  // UTF-16 cannot be read back without its mark.
  const keepsMark = (await formOf(file)).encoding !== 'utf-8';
  if (keepsMark) say(`${file}: stays UTF-16. Without --write, the result is printed as UTF-8.`);
  const silenced = [...(options.silenced ?? []), ...(keepsMark ? ['byte-order-mark'] : [])];
  const pieces: string[] = [];
  const counts = await fixStream(
    () => streamSentences(file),
    (text) => pieces.push(text),
    file,
    { ...options, silenced },
  );
  if (counts.size > 0) await rewriteTreebank(file, pieces.join(''));
  return counts;
}

/** Fixing reads a file twice, and a pipe can be read only once. */
async function rereadable(
  file: string,
): Promise<() => AsyncIterable<PlacedSentence> | PlacedSentence[]> {
  if (file !== '-' && (await stat(file)).isFile()) return () => streamSentences(file);
  const blocks: PlacedSentence[] = [];
  for await (const placed of streamSentences(file)) blocks.push(placed);
  return () => blocks;
}
