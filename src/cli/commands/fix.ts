import { stat } from 'node:fs/promises';
import type { Command } from 'commander';
import { StreamFixer, type FixOptions } from '../../conllu/fixes';
import type { FileFixer } from '../../conllu/fixes/file-fixer';
import { isTreebankFile } from '../../conllu/treebanks';
import { formOf, rewriteTreebank } from '../../host/node/treebank-files';
import { stampOf, type Stamp } from '../../host/node/writing';
import { punctuationFixer } from '../../punctuation/fixer';
import { fixesOf } from '../../service/features/validation/format-fixes';
import { collected, type Input, type Inputs } from '../../service/inputs';
import type { Service } from '../../service/service';
import { asInputError, InputError } from '../../storage/input-error';
import { excludeOption, type ExcludeOption } from '../arguments';
import { withInputs } from '../inputs';
import { counted, EXIT_UNUSABLE, print, say, UsageError } from '../output';
import {
  codeList,
  prepareData,
  validationSettings,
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
  const settings = { validation: validationSettings(flags) };
  const files = await withInputs(settings, async (inputs, service) => {
    const found = await inputs.files(paths, flags.exclude);
    if (!flags.write && found.length > 1)
      throw new UsageError('Several files can only be fixed with --write.');
    if (flags.write && paths.includes('-'))
      throw new UsageError('Standard input cannot be fixed with --write.');
    await prepareData(service, found, flags);
    return found.map(({ name }) => name);
  });
  const also = flags.punctuation ? [punctuationFixer] : [];
  // Each file has a service of its own, so that a failed write is not tried again with the next.
  const fixFile = (file: string): Promise<boolean> =>
    withInputs(settings, async (inputs, service) => {
      const input = await inputs.file(file);
      const options = {
        ...(await service.validationOptions(input)),
        only: flags.only,
        also,
      };
      return flags.write ? fixInPlace(service, inputs, input, options) : printFixed(input, options);
    });

  // One file that fails stops no other, and the user then learns what was written.
  const written: string[] = [];
  let failures = 0;
  for (const file of files) {
    try {
      if (await fixFile(file)) written.push(file);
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

async function printFixed(input: Input, options: FixOptions): Promise<false> {
  // Fixing reads a file twice, and a pipe can be read only once.
  const piped = (await isRegular(input.name)) ? undefined : await collected(input.blocks());
  const fixer = await StreamFixer.of(() => piped ?? input.blocks(), input.name, options);
  for await (const text of fixer.text()) await print(text);
  sayCounts(input.name, fixer);
  return false;
}

/** Answers whether the file needed writing. */
async function fixInPlace(
  service: Service,
  inputs: Inputs,
  input: Input,
  options: FixOptions,
): Promise<boolean> {
  const file = input.name;
  const stamp = await stampOf(file);
  if (!(await isRegular(file)))
    throw new InputError(file, 'this is a device or a pipe, not a file');
  if (!isTreebankFile(file)) await checkMostlySentences(input);
  // UTF-16 cannot be read back without its mark.
  const keepsMark = (await formOf(file)).encoding !== 'utf-8';
  if (keepsMark) say(`${file}: stays UTF-16. Without --write, the result is printed as UTF-8.`);
  const silenced = [...(options.silenced ?? []), ...(keepsMark ? ['byte-order-mark'] : [])];
  if (!(await input.mayHaveDecisions()))
    return fixStreaming(input, stamp, { ...options, silenced });
  const [held] = (await inputs.hold([input])).treebank.files;
  const { transaction, fixer } = await fixesOf(held, { ...options, silenced });
  const result = await service.commit(transaction);
  if ('refusal' in result) throw new InputError(file, result.refusal);
  await service.save();
  for (const { message } of result.leftOut) say(message);
  sayCounts(file, fixer);
  return result.changed.size > 0;
}

/** With no marks to carry along, a file need not be held, and can be of any size. */
async function fixStreaming(input: Input, stamp: Stamp, options: FixOptions): Promise<boolean> {
  const start = (): Promise<StreamFixer> =>
    StreamFixer.of(() => input.blocks(), input.name, options);
  const trial = await start();
  for await (const placed of input.blocks()) {
    if (trial.fix(placed) === placed.sentence.source) continue;
    const fixer = await start();
    await rewriteTreebank(input.name, fixer.text(), stamp);
    sayCounts(input.name, fixer);
    return true;
  }
  sayCounts(input.name, trial);
  return false;
}

/** A script of comments reads as CoNLL-U without a fault, and a manual may quote a sentence. */
async function checkMostlySentences(input: Input): Promise<void> {
  let [sentences, others] = [0, 0];
  for await (const { sentence, number } of input.blocks()) {
    if (number > 0) sentences++;
    else if (sentence.source.trim() !== '') others++;
  }
  if (others > 0 && others >= sentences)
    throw new InputError(
      input.name,
      'this is not CoNLL-U: half or more of its blocks have no words',
    );
}

function sayCounts(file: string, { counts, notes }: Pick<FileFixer, 'counts' | 'notes'>): void {
  for (const [title, count] of counts) say(`${file}: ${title} (${counted(count, 'sentence')})`);
  for (const { line, message } of notes) say(`${file}:${line + 1}: ${message}`);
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
