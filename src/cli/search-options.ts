import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Parses } from '../workers/search-run';
import { DEFAULT_TIME_LIMIT } from '../search/request';
import { excludeOption, fraction, positiveNumber, type ExcludeOption } from './arguments';
import { withDistributionOptions, type DistributionOptions } from './distribution';
import { UsageError } from './output';
import type { TextOption } from './plain-text';
import { OWN_OPTIONS } from './help';

export interface SearchOptions extends DistributionOptions, TextOption, ExcludeOption {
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

const SEARCHING = 'Searching:';

export function withSearchOptions(command: Command): Command {
  return withDistributionOptions(command)
    .optionsGroup(SEARCHING)
    .option('--list <name=file>', 'a word list for @name, or a lexicon', listArgument)
    .addOption(timeLimitOption())
    .addOption(excludeOption())
    .optionsGroup(OWN_OPTIONS);
}

export function withSelectionOptions(command: Command): Command {
  const ofParses = (flags: string, description: string): Option =>
    new Option(flags, description).implies({ parses: true });
  return command
    .optionsGroup(SEARCHING)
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
    )
    .optionsGroup(OWN_OPTIONS);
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
  if (
    !parses &&
    !options.text &&
    (options.scores ?? options.trees ?? options.model ?? options.engine)
  )
    throw new UsageError('Add --parses to search a parser’s trees and not the annotation.');
  if (minProbability > maxProbability)
    throw new UsageError('--min-probability is above --max-probability.');
  const selection = {
    annotated: unannotated ? false : annotated,
    atLeast: minProbability,
    atMost: maxProbability,
  };
  return parses ? { selection, trees: 'samples' } : undefined;
}

function listArgument(text: string, earlier: SearchOptions['list'] = []): SearchOptions['list'] {
  const [, name, file] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!file) throw new InvalidArgumentError('It must be a name, =, and a file.');
  return [...earlier, [name, file]];
}
