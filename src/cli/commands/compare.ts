import { InvalidArgumentError, Option, type Command } from 'commander';
import { CELL_COLUMNS, type CellColumn } from '../../compare/differences';
import type { Merge } from '../../compare/merge';
import { languageOfFile } from '../../conllu/validation';
import type { Inputs } from '../../service/inputs';
import type { Service } from '../../service/service';
import { formatOption } from '../arguments';
import { printAgreement } from '../comparing/agreement';
import { annotationsAt } from '../comparing/annotators';
import { printDifferences, type DifferenceOptions } from '../comparing/differences';
import { printMerge } from '../comparing/merge';
import { sidesSince, twoSides } from '../comparing/sides';
import { settingsOf, withDistributionOptions } from '../distribution';
import { withInputs } from '../inputs';
import { keepHeapTight } from '../memory';
import { UsageError } from '../output';

interface CompareOptions extends DifferenceOptions {
  readonly columns?: readonly CellColumn[];
  readonly since?: string;
  readonly agreement?: boolean;
  readonly merge?: Merge;
}

export function addCompare(program: Command): void {
  withDistributionOptions(program.command('compare'))
    .description('list where annotations differ, and measure their agreement')
    .argument('[paths...]', 'two files or folders, or one for each of several annotators')
    .addOption(formatOption('text', 'json'))
    .option(
      '--columns <list>',
      'compare these besides the arcs: all, or such as lemma,upos',
      columnList,
    )
    .option('--summary', 'only count each kind of change, by default in all columns')
    .addOption(
      new Option(
        '--since <revision>',
        'compare one file or folder with where your work left this revision',
      ).conflicts(['agreement', 'merge']),
    )
    .option('--agreement', 'take two paths for annotators, as three or more are')
    .addOption(
      new Option('--merge <cells>', 'print the annotations as one, with these cells filled')
        .choices(['unanimous', 'consensus'])
        .conflicts(['format', 'summary', 'columns']),
    )
    .option('--subtypes', 'score whole relations, not only their universal part')
    .option('--no-probabilities', 'do not ask the model about the differing arcs')
    .action((paths: string[], options: CompareOptions) =>
      withInputs(settingsOf(options), (inputs, service) =>
        compare(inputs, service, paths, options),
      ),
    );
}

async function compare(
  inputs: Inputs,
  service: Service,
  paths: string[],
  options: CompareOptions,
): Promise<void> {
  keepHeapTight();
  const { since, summary, agreement, merge } = options;
  const columns = options.columns ?? (summary ? CELL_COLUMNS : []);
  if (since !== undefined) {
    if (paths.length > 1) throw new UsageError('--since compares one file or folder.');
    return printDifferences(
      inputs,
      await sidesSince(inputs, since, paths.at(0) ?? '.', columns),
      options,
    );
  }
  if (paths.length < 2) throw new UsageError('Name two files or folders, or add --since.');
  if (paths.filter((path) => path === '-').length > 1)
    throw new UsageError('Only one side can be standard input.');
  if (merge) {
    const annotations = await annotationsAt(inputs, paths, { isMerging: true });
    const validation = await service.validationOptions({ uri: inputs.paths.uriOf(paths[0]) });
    const language = validation.language ?? languageOfFile(paths[0]);
    return printMerge(annotations, merge, { ...validation, language });
  }
  if (paths.length > 2 || agreement) {
    const annotations = await annotationsAt(inputs, paths, { isMerging: false });
    return printAgreement(annotations, { ...options, columns: options.columns ?? CELL_COLUMNS });
  }
  return printDifferences(inputs, await twoSides(inputs, paths[0], paths[1], columns), options);
}

/** HEAD and DEPREL may be named, though they are always compared. */
function columnList(text: string): readonly CellColumn[] {
  const names = text.toLowerCase().split(/\s*,\s*/);
  const known = [...CELL_COLUMNS, 'head', 'deprel', 'all'];
  if (names.some((name) => !known.includes(name)))
    throw new InvalidArgumentError(`It must be all, or some of ${CELL_COLUMNS.join(',')}.`);
  return CELL_COLUMNS.filter((column) => names.includes(column) || names.includes('all'));
}
