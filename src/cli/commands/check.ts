import { relative } from 'node:path';
import { Option, type Command } from 'commander';
import { isTreebankFile } from '../../conllu/treebanks';
import { DETECTORS, RANKING_DETECTORS } from '../../findings/detectors';
import { byScore } from '../../findings/finding';
import { DEFAULT_THRESHOLDS, type Thresholds } from '../../findings/thresholds';
import { nodePaths } from '../../host/node/treebank-files';
import { joined, type Uri } from '../../host/uri';
import { RULE_FILE_NAME } from '../../search/rule-matches';
import { KINDS } from '../../service/features/check';
import { RELEASE } from '../../service/features/release/check-release';
import type { Inputs } from '../../service/inputs';
import type { Service } from '../../service/service';
import { describeDataAge } from '../../storage/language-download';
import {
  excludeOption,
  formatOption,
  fraction,
  wholeNumber,
  type ExcludeOption,
} from '../arguments';
import { CheckRun } from '../checking';
import { inStagedCopy } from '../commit-hook';
import { settingsOf, withDistributionOptions, type DistributionOptions } from '../distribution';
import { FindingPrinter, type FindingFormat } from '../finding-printer';
import { host } from '../host';
import { withInputs } from '../inputs';
import {
  counted,
  EXIT_ERRORS_FOUND,
  EXIT_UNUSABLE,
  finishWithoutReader,
  say,
  UsageError,
} from '../output';
import { timeLimitOption } from '../search-options';
import { pointerToSummary, Summary } from '../summary';
import { UnreadableFiles } from '../unreadable-files';
import {
  prepareData,
  validationSettings,
  withValidationOptions,
  type ValidationFlags,
} from '../validation-options';

interface CheckOptions
  extends DistributionOptions, ValidationFlags, ExcludeOption, Partial<Thresholds> {
  readonly format: FindingFormat;
  readonly only?: string;
  readonly since?: string;
  readonly staged?: boolean;
  readonly adapt?: boolean;
  readonly top?: number;
  readonly hints?: boolean;
  readonly brief?: boolean;
  readonly summary?: boolean;
  /** A file; false for none; by default the nearest to each treebank file. */
  readonly rules?: string | false;
  readonly timeLimit: number;
}

export function addCheck(program: Command): void {
  withValidationOptions(withDistributionOptions(program.command('check')))
    .description('print format errors, and doubtful attachments, tags, lemmas and features')
    .argument('<file...>', 'treebank files, or folders of them')
    .addOption(formatOption('text', 'json', 'sarif'))
    .addOption(
      new Option(
        '--summary',
        'one row for each construction, and for each group of like problems',
      ).conflicts(['since', 'staged']),
    )
    .addOption(new Option('--only <kind>', 'run one kind of check').choices([...KINDS, RELEASE]))
    .option('--since <revision>', 'only the findings brought since your work left this revision')
    .addOption(
      new Option('--staged', 'only the findings that the next commit would bring').conflicts(
        'since',
      ),
    )
    .option(
      '--top <n>',
      'only the n likeliest errors, whatever the thresholds and the budget',
      wholeNumber(0),
    )
    .option('--adapt', 'first learn from the files themselves, by cross-validation')
    .option('--brief', 'leave out each finding’s sentence and precedents, and a release’s counts')
    .option('--hints', 'list the words where the model cannot choose')
    .option(
      '--unlikely-below <p>',
      `an arc less likely than this gets a warning… (default: ${DEFAULT_THRESHOLDS.unlikelyBelow})`,
      fraction,
    )
    .option(
      '--sure-above <p>',
      `…if another is at least this likely (default: ${DEFAULT_THRESHOLDS.sureAbove})`,
      fraction,
    )
    .option(
      '--budget <share>',
      `of a treebank’s words that may get a warning (default: ${DEFAULT_THRESHOLDS.budget})`,
      fraction,
    )
    .addOption(excludeOption())
    .option('--rules <file>', `the project’s rules (default: the nearest ${RULE_FILE_NAME})`)
    .option('--no-rules', 'leave the project’s rules out')
    .addOption(timeLimitOption())
    .action(async (paths: string[], options: CheckOptions) => {
      if (options.summary && options.format === 'sarif')
        throw new UsageError('--summary is printed as text or JSON, not as SARIF.');
      const summary = options.summary ? new Summary() : undefined;
      const printer = new FindingPrinter(
        options.format,
        {
          hints: options.hints ?? options.format === 'json',
        },
        summary,
      );
      await start(printer, paths, options).catch(async (error: unknown) => {
        await printer.fail(error instanceof Error ? error.message : String(error));
        throw error;
      });
    });
}

async function start(
  printer: FindingPrinter,
  paths: string[],
  options: CheckOptions,
): Promise<void> {
  const { rules, timeLimit, unlikelyBelow, sureAbove, budget } = options;
  const settings = {
    ...(await settingsOf(options)),
    thresholds: { unlikelyBelow, sureAbove, budget },
    validation: validationSettings(options),
    rules: rules && nodePaths.uriOf(rules),
    timeLimit,
  };
  if (!options.staged)
    return withInputs(settings, (inputs, service) =>
      check(service, inputs, printer, paths, options),
    );

  // A project's model and validator's data may lie outside the repository, or be ignored by git.
  const { model, validation } = await withInputs(settings, (_, service) =>
    service.loadSettings(joined(nodePaths.uriOf(paths[0]), 'any.conllu')),
  );
  const { dataFolder } = validation;
  const inCopy = { ...settings, model, validation: { ...settings.validation, dataFolder } };
  const within = paths.map((path) => relative('.', path) || '.');
  await inStagedCopy(() =>
    withInputs(inCopy, (inputs, service) =>
      check(service, inputs, printer, within, { ...options, since: 'HEAD' }),
    ),
  );
}

async function check(
  service: Service,
  inputs: Inputs,
  printer: FindingPrinter,
  paths: string[],
  options: CheckOptions,
): Promise<void> {
  const { only, adapt, brief, format } = options;
  const { summary } = printer;
  // With --summary, it counts constructions.
  const top = summary ? undefined : options.top;
  const kinds = only ? [only] : KINDS;
  const usesModel = DETECTORS.some(({ kind, model }) => model && kinds.includes(kind));
  if (top !== undefined && !RANKING_DETECTORS.some(({ kind }) => kinds.includes(kind)))
    throw new UsageError(`--top ranks suspicious words, which --only ${only} leaves out.`);
  if (adapt && !usesModel)
    throw new UsageError(`--adapt is about the model, which --only ${only} leaves out.`);
  if (adapt && (options.scores ?? options.trees))
    throw new UsageError('--adapt needs a model, not another parser’s output.');
  if (options.since !== undefined && paths.includes('-'))
    throw new UsageError('--since needs files in a git repository, not standard input.');
  const empty = only === RELEASE ? await emptyRepositories(service, paths) : [];
  const others = paths.filter((path) => !empty.includes(nodePaths.uriOf(path)));
  const treebanks = await inputs.treebanks(others, options.exclude);
  const files = treebanks.flat();
  const validates = kinds.includes('format') || only === RELEASE;
  if (!validates && (options.download || options.downloadFrom))
    throw new UsageError(
      `The validator’s data is for validation, which --only ${only} leaves out.`,
    );
  const dataFolders = validates ? await prepareData(service, files, options) : [];
  const unreadable = new UnreadableFiles(files.length);
  const run = new CheckRun(service, inputs, printer, unreadable, options.since);
  finishWithoutReader();

  // Other programs read JSON and SARIF, which hold findings alone.
  const isForReading = format === 'text' && !brief && !summary && options.since === undefined;
  const asked = {
    kinds,
    top,
    hints: options.hints,
    adapt,
    brief: brief ?? !!summary,
    summary,
  };
  if (only === RELEASE) await run.release(treebanks, empty, isForReading);
  else if (only === 'format') for (const treebank of treebanks) await run.validate(treebank);
  else for (const treebank of treebanks) await run.check(treebank, asked);
  if (only === RELEASE && dataFolders.length === 0)
    run.notes.add('A release must pass level 5: add --validator-data FOLDER --download.');

  await printer.print(run.suspects.sort(byScore).slice(0, top));
  const failure =
    unreadable.size > 0
      ? `${counted(unreadable.size, 'file')} could not be read to the end.`
      : undefined;
  await (summary?.print(format === 'json' ? 'json' : 'text', options.top) ??
    printer.finish(failure));
  for (const note of run.notes) say(note);
  for (const folder of dataFolders) say(await describeDataAge(host.files, folder));
  say(printer.totals(files.length, options.since));
  const pointer = isForReading && pointerToSummary(run.unlisted);
  if (pointer) say(pointer);
  for (const line of run.verdicts) say(line);
  if (failure) {
    say(failure);
    process.exitCode = EXIT_UNUSABLE;
  }
  if (printer.errors > 0) process.exitCode ??= EXIT_ERRORS_FOUND;
}

/** A UD repository without any data is no mistake in the call, but one that UD rejects. */
async function emptyRepositories(service: Service, paths: readonly string[]): Promise<Uri[]> {
  const empty: Uri[] = [];
  for (const uri of paths.map(nodePaths.uriOf)) {
    const names = (await service.repositoryAt(uri)) === uri ? await host.files.namesIn(uri) : [];
    if (names.length > 0 && !names.some(isTreebankFile)) empty.push(uri);
  }
  return empty;
}
