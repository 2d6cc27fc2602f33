import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { DEFAULT_THRESHOLDS } from '../../analysis/findings';
import { groupTreebanks, isReleaseFile } from '../../analysis/treebanks';
import type { PlacedSentence } from '../../conllu/sentence';
import { FileValidator, TreebankRegister, type ValidationOptions } from '../../conllu/validation';
import { findTreebankFiles, streamSentences } from '../../storage/treebank-files';
import type { Analyzer } from '../../workers/analyzer';
import { formatOption, fraction, wholeNumber } from '../arguments';
import { AttachmentCheck } from '../attachment-check';
import {
  outcomesOf,
  withAnalyzer,
  withDistributionOptions,
  type DistributionOptions,
} from '../distribution';
import {
  FindingPrinter,
  violationRecord,
  type FindingFormat,
  type FindingRecord,
} from '../finding-printer';
import { blocksOf } from '../input';
import { EXIT_ERRORS_FOUND, say, UsageError } from '../output';
import {
  validationOptionsOf,
  withValidationOptions,
  type ValidationFlags,
} from '../validation-options';

interface CheckOptions extends DistributionOptions, ValidationFlags {
  readonly format: FindingFormat;
  readonly only?: 'format' | 'model';
  readonly top?: number;
  readonly hints?: boolean;
  readonly unlikelyBelow: number;
  readonly sureAbove: number;
  readonly budget: number;
}

export function addCheck(program: Command): void {
  withValidationOptions(withDistributionOptions(program.command('check')))
    .description('print format errors and doubtful attachments')
    .argument('<file...>', 'treebank files, or folders of them')
    .addOption(formatOption('text', 'json', 'sarif'))
    .addOption(new Option('--only <kind>', 'run one kind of check').choices(['format', 'model']))
    .option(
      '--top <n>',
      'the n most suspicious words, whatever the thresholds and the budget',
      wholeNumber(0),
    )
    .option('--hints', 'list the words where the model cannot choose (JSON always does)')
    .option(
      '--unlikely-below <p>',
      'an arc less likely than this gets a warning…',
      fraction,
      DEFAULT_THRESHOLDS.unlikelyBelow,
    )
    .option(
      '--sure-above <p>',
      '…if another is at least this likely',
      fraction,
      DEFAULT_THRESHOLDS.sureAbove,
    )
    .option(
      '--budget <share>',
      'of a treebank’s words that may get a warning',
      fraction,
      DEFAULT_THRESHOLDS.budget,
    )
    .action(check);
}

async function check(paths: string[], options: CheckOptions): Promise<void> {
  if (options.only === 'format' && options.top !== undefined)
    throw new UsageError('--top ranks attachments, which --only format leaves out.');
  const files = await findTreebankFiles(paths);
  const validation = options.only === 'model' ? undefined : await validationOptionsOf(options);
  const printer = new FindingPrinter(options.format, {
    hints: options.hints ?? options.format === 'json',
  });
  const run = new CheckRun(printer, validation, options);

  if (options.only === 'format') await run.checkFormat(treebanksOf(files));
  else await withAnalyzer(options, (analyzer) => run.checkAll(treebanksOf(files), analyzer));

  await printer.finish();
  for (const description of run.coverage) say(description);
  say(printer.summary(files.length));
  if (printer.errors > 0) process.exitCode ??= EXIT_ERRORS_FOUND;
}

/** The files of each treebank, under the names that the user gave. */
function treebanksOf(files: readonly string[]): string[][] {
  const byPath = new Map(files.map((file) => [resolve(file).replaceAll('\\', '/'), file]));
  return groupTreebanks([...byPath.keys()]).map(({ paths }) =>
    paths.map((path) => byPath.get(path) ?? path),
  );
}

class CheckRun {
  /** What was really validated, in words. */
  readonly coverage = new Set<string>();

  constructor(
    private readonly printer: FindingPrinter,
    private readonly validation: ValidationOptions | undefined,
    private readonly options: CheckOptions,
  ) {}

  /** Prints as it reads. */
  async checkFormat(treebanks: readonly string[][]): Promise<void> {
    for (const files of treebanks) {
      const releaseIds = new TreebankRegister();
      for (const file of files) {
        const blocks = this.validated(file, releaseIds, (records) => this.printer.print(records));
        while (!(await blocks.next()).done);
      }
    }
  }

  /** Prints a treebank at a time, since its fit and its budget are known only at its end. */
  async checkAll(treebanks: readonly string[][], analyzer: Analyzer): Promise<void> {
    const { top } = this.options;
    let suspects: FindingRecord[] = [];
    for (const files of treebanks) {
      const records: FindingRecord[] = [];
      const attachments = new AttachmentCheck(this.options);
      const releaseIds = new TreebankRegister();
      for (const file of files) {
        const blocks = this.validated(file, releaseIds, (found) => void records.push(...found));
        for await (const [placed, outcome] of outcomesOf(
          analyzer,
          'judge',
          attachments.judging,
          file,
          blocks,
        )) {
          if ('result' in outcome) attachments.add(file, placed, outcome.result);
        }
      }

      if (top !== undefined) suspects = suspects.concat(attachments.mostSuspicious());
      const order = new Map(files.map((file, index) => [file, index]));
      const place = ({ file }: FindingRecord): number => order.get(file) ?? 0;
      const all = top === undefined ? records.concat(attachments.findings()) : records;
      await this.printer.print(all.sort((a, b) => place(a) - place(b) || a.line - b.line));
    }
    await this.printer.print(
      suspects.sort((a, b) => (b.score ?? 0) - (a.score ?? 0)).slice(0, top),
    );
  }

  /** A file's blocks, validated on their way past. Ids must be unique across a release's files. */
  private async *validated(
    file: string,
    releaseIds: TreebankRegister,
    report: (records: FindingRecord[]) => void | Promise<void>,
  ): AsyncGenerator<PlacedSentence> {
    if (!this.validation) {
      yield* blocksOf(file);
      return;
    }
    const validator = new FileValidator(
      file,
      this.validation,
      isReleaseFile(file) ? releaseIds : undefined,
    );
    for await (const placed of streamSentences(file)) {
      const violations = validator.push(placed);
      if (violations.length > 0)
        await report(violations.map((violation) => violationRecord(file, violation)));
      yield placed;
    }
    const { violations, coverage } = validator.end();
    await report(violations.map((violation) => violationRecord(file, violation)));
    this.coverage.add(coverage.description);
  }
}
