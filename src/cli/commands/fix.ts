import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { StreamFixer, type FixOptions, type ReadBlocks } from '../../conllu/fixes';
import type { FileFixer } from '../../conllu/fixes/file-fixer';
import type { PlacedSentence } from '../../conllu/sentence';
import { isTreebankFile } from '../../conllu/treebanks';
import { findTreebankFiles, formOf, textOf } from '../../host/node/treebank-files';
import { uriOfPath } from '../../host/uri';
import { punctuationFixer } from '../../punctuation/fixer';
import { fixesOf } from '../../service/features/validation/format-fixes';
import { Service } from '../../service/service';
import { asInputError, InputError } from '../../storage/input-error';
import { excludeOption, type ExcludeOption } from '../arguments';
import { host } from '../host';
import { blocksOf } from '../input';
import { counted, EXIT_UNUSABLE, print, say, UsageError } from '../output';
import {
  codeList,
  validationOptionsOf,
  withValidationOptions,
  type ValidationFlags,
} from '../validation-options';

interface FixFlags extends ValidationFlags, ExcludeOption {
  readonly write?: boolean;
  readonly only?: string[];
  readonly punctuation?: boolean;
}

export function addFix(program: Command): void {
  withValidationOptions(program.command('fix'))
    .description('print the file with every format error fixed whose answer is certain')
    .argument('<file...>', 'one file; with --write, any files or folders')
    .option('--write', 'replace the files, each atomically')
    .option('--only <codes>', 'fix only these, separated by commas', codeList)
    .option('--punctuation', 'also attach punctuation as the guidelines ask')
    .addOption(excludeOption())
    .action(fix);
}

async function fix(paths: string[], flags: FixFlags): Promise<void> {
  const files = await findTreebankFiles(paths, flags.exclude);
  if (!flags.write && files.length > 1)
    throw new UsageError('Several files can only be fixed with --write.');
  if (flags.write && files.includes('-'))
    throw new UsageError('Standard input cannot be fixed with --write.');
  const also = flags.punctuation ? [punctuationFixer] : [];
  const options = { ...(await validationOptionsOf(flags)), only: flags.only, also };

  if (!flags.write) return printFixed(files[0], options);
  // One file that fails stops no other, and the user then learns what was written.
  const written: string[] = [];
  let failures = 0;
  for (const file of files) {
    try {
      if (await fixInPlace(file, options)) written.push(file);
    } catch (error) {
      if (!(error instanceof InputError) || files.length === 1) throw error;
      say(error.message);
      failures++;
    }
  }
  if (failures === 0) return;
  say(`Failed on ${counted(failures, 'file')}. Written: ${written.join(', ') || 'none'}.`);
  process.exitCode = EXIT_UNUSABLE;
}

async function printFixed(file: string, options: FixOptions): Promise<void> {
  const fixer = await StreamFixer.of(await rereadable(file), file, options);
  for await (const text of fixer.text()) await print(text);
  sayCounts(file, fixer);
}

async function fixInPlace(file: string, options: FixOptions): Promise<boolean> {
  if (!(await isRegular(file)))
    throw new InputError(file, 'this is a device or a pipe, not a file');
  if (!isTreebankFile(file)) await checkMostlySentences(file);
  // UTF-16 cannot be read back without its mark.
  const keepsMark = (await formOf(file)).encoding !== 'utf-8';
  if (keepsMark) say(`${file}: stays UTF-16. Without --write, the result is printed as UTF-8.`);
  const silenced = [...(options.silenced ?? []), ...(keepsMark ? ['byte-order-mark'] : [])];
  const service = new Service(host);
  const uri = uriOfPath(resolve(file));
  const read = (): Promise<string> => textOf(blocksOf(file));
  const { failures } = await service.treebanks.hold(
    { key: uri, name: file, uris: [uri] },
    undefined,
    read,
  );
  if (failures.length > 0) throw failures[0];
  const { transaction, fixer } = await fixesOf(service.files.all[0], { ...options, silenced });
  const result = await service.changes.commit(transaction);
  if ('refusal' in result) throw new InputError(file, result.refusal);
  await service.changes.save();
  for (const { message } of result.leftOut) say(message);
  sayCounts(file, fixer);
  return result.changed.size > 0;
}

/** A script of comments reads as CoNLL-U without a fault, and a manual may quote a sentence. */
async function checkMostlySentences(file: string): Promise<void> {
  let [sentences, others] = [0, 0];
  for await (const { sentence, number } of blocksOf(file)) {
    if (number > 0) sentences++;
    else if (sentence.source.trim() !== '') others++;
  }
  if (others > 0 && others >= sentences)
    throw new InputError(file, 'this is not CoNLL-U: half or more of its blocks have no words');
}

function sayCounts(file: string, { counts, notes }: Pick<FileFixer, 'counts' | 'notes'>): void {
  for (const [title, count] of counts) say(`${file}: ${title} (${counted(count, 'sentence')})`);
  for (const { line, message } of notes) say(`${file}:${line + 1}: ${message}`);
}

/** Fixing reads a file twice, and a pipe can be read only once. */
async function rereadable(file: string): Promise<ReadBlocks> {
  if (await isRegular(file)) return () => blocksOf(file);
  const blocks: PlacedSentence[] = [];
  for await (const placed of blocksOf(file)) blocks.push(placed);
  return () => blocks;
}

async function isRegular(file: string): Promise<boolean> {
  const status =
    file === '-'
      ? undefined
      : await stat(file).catch((error: unknown) => {
          throw asInputError(file, error);
        });
  return status?.isFile() ?? false;
}
