import type { Command } from 'commander';
import { argumentsOf, ROLES } from '../../roles/arguments';
import { annotatedArgumentPaths, type ArgumentPaths } from '../../roles/paths';
import { countRoles, likeliestRole, RoleModel } from '../../roles/role-model';
import type { PlacedSentence } from '../../conllu/sentence';
import { ROLE_MODEL } from '../../storage/file-kinds';
import { InputError } from '../../storage/input-error';
import { checkReplaceable } from '../../host/node/writing';
import { loadRoleCounts, writeRoleCounts } from '../../host/node/role-files';
import {
  outcomesOf,
  reportSkipped,
  withDistributionOptions,
  type DistributionOptions,
  settingsOf,
} from '../distribution';
import { withInputs } from '../inputs';
import { counted, print, say } from '../output';
import { treesOption, type TreesOption } from '../search-options';

type RoleOptions = DistributionOptions & TreesOption;

export function addRoles(program: Command): void {
  const roles = program
    .command('roles')
    .description('assign ARG0 to ARG4 by the dependency path from a predicate to its argument');
  const subcommand = (name: string): Command =>
    withDistributionOptions(roles.command(name))
      .argument('<file...>', 'in the layout of Universal PropBank 1.0')
      .addOption(treesOption());
  subcommand('train')
    .description('count the roles at the end of each path')
    .requiredOption('--out <file>', 'where to write the role model')
    .action(train);
  subcommand('apply')
    .description('print one JSON line for each argument, with the role chosen for it')
    .requiredOption('--roles <file>', 'a model made by roles train')
    .action(apply);
}

async function train(paths: string[], options: RoleOptions & { out: string }): Promise<void> {
  const stamp = await checkReplaceable(options.out, ROLE_MODEL);
  const examples: ArgumentPaths[] = [];
  await visitArguments(
    paths,
    options,
    (argument) => void (argument.role && examples.push(argument)),
  );
  if (examples.length === 0)
    throw new InputError(
      paths.join(', '),
      'no argument has a role from ARG0 to ARG4 in column 12 or later',
    );
  await writeRoleCounts(options.out, countRoles(examples), stamp);
  say(`Learned from ${counted(examples.length, 'argument')}.`);
}

async function apply(paths: string[], options: RoleOptions & { roles: string }): Promise<void> {
  const model = new RoleModel(await loadRoleCounts(options.roles));
  let [all, labelled, right] = [0, 0, 0];
  await visitArguments(paths, options, (argument, file, placed) => {
    const probabilities = model.probabilities(argument);
    const role = likeliestRole(probabilities);
    all++;
    if (argument.role) labelled++;
    if (argument.role === role) right++;
    const line = {
      file,
      sentence: placed.number,
      predicate: argument.predicate,
      roleset: argument.roleset,
      argument: argument.word,
      role,
      probabilities: Object.fromEntries(ROLES.map((name, index) => [name, probabilities[index]])),
      annotated: argument.role,
    };
    return print(`${JSON.stringify(line)}\n`);
  });
  if (all === 0) say('No argument is marked with ARG, or ARG0 to ARG4, in column 12 or later.');
  if (labelled > 0)
    say(`Accuracy ${(right / labelled).toFixed(3)} on ${counted(labelled, 'labelled argument')}.`);
}

function visitArguments(
  paths: readonly string[],
  options: RoleOptions,
  visit: (argument: ArgumentPaths, file: string, placed: PlacedSentence) => void | Promise<void>,
): Promise<void> {
  const { from } = options;
  return withInputs(settingsOf(options), async (inputs) => {
    for (const input of await inputs.files(paths)) {
      const file = input.name;
      const sentences = withArguments(input.sentences({ marked: from !== 'annotation' }));
      if (from === 'annotation') {
        for await (const placed of sentences) {
          const found = annotatedArgumentPaths(placed.sentence);
          if (!found) reportSkipped(file, placed, { skipped: 'Its heads are no tree.' });
          for (const argument of found ?? []) await visit(argument, file, placed);
        }
        continue;
      }
      const outcomes = outcomesOf(await input.analyzer(), 'argumentPaths', from, file, sentences);
      for await (const [placed, outcome] of outcomes)
        for (const argument of 'result' in outcome ? outcome.result : [])
          await visit(argument, file, placed);
    }
  });
}

async function* withArguments(all: AsyncIterable<PlacedSentence>): AsyncGenerator<PlacedSentence> {
  for await (const placed of all) if (argumentsOf(placed.sentence).length > 0) yield placed;
}
