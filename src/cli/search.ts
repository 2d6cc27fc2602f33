import { InvalidArgumentError, Option, type Command } from 'commander';
import { Copies } from '../analysis/query/copies';
import type { Query } from '../analysis/query/matches';
import type { TextProblem, WordLists } from '../analysis/query/request';
import type { PlacedSentence } from '../conllu/sentence';
import { InputError } from '../storage/input-error';
import { readTextFile, readWordList } from '../storage/rule-files';
import { findTreebankFiles } from '../storage/treebank-files';
import { SearchRun, type Found, type Parses, type SearchedFile } from '../workers/search-run';
import { SearchThread } from '../workers/search-thread';
import { DEFAULT_TIME_LIMIT } from '../workers/search-time-limit';
import type { ReadSearch, SearchTexts } from '../workers/search-worker';
import type { Skipped } from '../workers/tasks';
import { fraction, positiveNumber } from './arguments';
import {
  installation,
  reportSkipped,
  withAnalyzer,
  withDistributionOptions,
  type DistributionOptions,
} from './distribution';
import { sentencesOf, treebanksOf } from './input';
import { counted, say, UsageError } from './output';

// What query, replace and extract share.

export interface SearchOptions extends DistributionOptions {
  readonly list?: readonly (readonly [name: string, file: string])[];
  readonly timeLimit: number;
}

export interface SelectionOptions {
  readonly parses?: boolean;
  readonly annotated?: boolean;
  readonly unannotated?: boolean;
  readonly minProbability?: number;
  readonly maxProbability?: number;
}

export interface TreesOption {
  readonly from: Parses['trees'] | 'annotation';
}

export type Matched = Exclude<Found<SearchedFile>, { skipped: string }>;

export function withSearchOptions(command: Command): Command {
  return withDistributionOptions(command)
    .option('--list <name=file>', 'a word list for @name, one word a line', listArgument)
    .addOption(timeLimitOption());
}

export function withSelectionOptions(command: Command): Command {
  const ofParses = (flags: string, description: string): Option =>
    new Option(flags, description).implies({ parses: true });
  return command
    .option('--parses', 'search the sampled trees, and give each match its share of them')
    .addOption(ofParses('--annotated', 'only the annotation’s matches, even if no sample has them'))
    .addOption(
      ofParses('--unannotated', 'only matches that the annotation lacks').conflicts('annotated'),
    )
    .addOption(
      ofParses('--min-probability <p>', 'only matches at least this likely').argParser(fraction),
    )
    .addOption(
      ofParses('--max-probability <p>', 'only matches at most this likely').argParser(fraction),
    );
}

export function treesOption(): Option {
  return new Option('--from <trees>', 'the sampled trees, the best one, or the annotated one')
    .choices(['samples', 'best', 'annotation'])
    .default('samples');
}

export function timeLimitOption(): Option {
  return new Option('--time-limit <seconds>', 'stops a pattern that takes longer on one sentence')
    .argParser(positiveNumber)
    .default(DEFAULT_TIME_LIMIT);
}

/** Undefined for a search of the annotation. */
export function parsesOf(
  options: SearchOptions & SelectionOptions,
): Omit<Parses, 'analyzer'> | undefined {
  const { parses, annotated, unannotated, minProbability = 0, maxProbability = 1 } = options;
  if (!parses && (options.scores ?? options.trees ?? options.model ?? options.engine))
    throw new UsageError('Add --parses to search a parser’s trees and not the annotation.');
  const selection = {
    annotated: unannotated ? false : annotated,
    atLeast: minProbability,
    atMost: maxProbability,
  };
  return parses ? { selection, trees: 'samples' } : undefined;
}

/** Reads a search from the command line, and runs it. */
export class CommandLineSearch {
  private readonly thread = new SearchThread(installation);

  private constructor(private readonly options: SearchOptions) {}

  static async during(
    options: SearchOptions,
    work: (search: CommandLineSearch) => Promise<void>,
  ): Promise<void> {
    const search = new CommandLineSearch(options);
    await work(search).finally(() => search.thread.stop());
  }

  /** @param origins What to call each text in an error, if not by its field. */
  async read(texts: SearchTexts, origins: Origins = {}): Promise<ReadSearch> {
    const lists: Record<string, WordLists[string]> = {};
    for (const [name, file] of this.options.list ?? []) lists[name] = await readWordList(file);
    return readTexts(this.thread, { ...texts, lists }, origins);
  }

  /** Visits each sentence that has matches, and says what was not searched. */
  async run(
    query: Query,
    paths: readonly string[],
    { parses, replacing = false }: { parses?: Omit<Parses, 'analyzer'>; replacing?: boolean },
    visit: (matched: Matched) => void | Promise<void>,
  ): Promise<void> {
    const files = treebanksOf(await findTreebankFiles(paths)).flatMap((names) => {
      const copies = new Copies(replacing);
      return names.map((name) => ({ name, copies, blocks: () => sentencesOf(name) }));
    });
    const run = new SearchRun(this.thread, query, this.options.timeLimit);
    const visitAll = async (source?: Parses): Promise<void> => {
      for await (const found of run.find(files, source)) {
        if ('matches' in found) await visit(found);
        else if (source)
          reportSkipped(source.analyzer.source, found.file.name, found.placed, found);
        else saySkipped(found.file.name, found.placed, found);
      }
    };
    if (parses) await withAnalyzer(this.options, (analyzer) => visitAll({ ...parses, analyzer }));
    else await visitAll();

    for (const note of run.notes) say(note);
    if (run.copies > 0)
      say(`Left out, as copied from another file: ${counted(run.copies, 'sentence')}.`);
  }
}

type Origins = Partial<Record<TextProblem['field'], string>>;

export async function readRuleFile(thread: SearchThread, path: string): Promise<ReadSearch> {
  const texts = { pattern: await readTextFile(path), isRuleFile: true };
  return readTexts(thread, texts, { pattern: path });
}

async function readTexts(
  thread: SearchThread,
  texts: SearchTexts,
  origins: Origins,
): Promise<ReadSearch> {
  const read = await thread.call('read', texts);
  if ('message' in read) {
    const { field, line, column, message } = read;
    throw new InputError(`${origins[field] ?? field}:${line}:${column}`, message);
  }
  for (const note of read.notes) say(note);
  return read;
}

function listArgument(text: string, earlier: SearchOptions['list'] = []): SearchOptions['list'] {
  const [, name, file] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!file) throw new InvalidArgumentError('It must be a name, =, and a file.');
  return [...earlier, [name, file]];
}

/** For a search of the annotation, which has no source to blame. */
export function saySkipped(file: string, placed: PlacedSentence, { skipped }: Skipped): void {
  say(`${file}:${placed.line + 1}: sentence ${placed.number} is skipped. ${skipped}`);
}
