import { readFileSync } from 'node:fs';
import { run, scratch } from '../support/cli';
import { conllu } from '../support/sentences';

// Each function lists one part of what other programs rely on, as the build and the manifest have it now.

/** A command's subcommands, flags and their choices, as in `--format <>` and `--format sarif`. */
export async function optionsOf(command: string) {
  const { stdout } = await run([...command.split(' ').slice(1), '--help']);
  const [options, commands = ''] = stdout.split('\nCommands:');
  const entriesOf = (section: string) =>
    section
      .split(/\n {2}(?=\S)/)
      .slice(1)
      .map((entry) => entry.replace(/\s*\n\s*/g, ' '));
  const flags = entriesOf(options)
    .filter((entry) => entry.startsWith('-'))
    .flatMap((entry) => {
      const [names] = entry.split('  ');
      const choices: string[] = JSON.parse(
        `[${/choices: ((?:"[^"]*"(?:, (?="))?)+)/.exec(entry)?.[1] ?? ''}]`,
      );
      return names
        .match(/(?<!\S)-[\w-]+/g)!
        .flatMap((flag) => [
          names.includes('<') ? `${flag} <>` : flag,
          ...choices.map((choice) => `${flag} ${choice}`),
        ]);
    });
  return [...entriesOf(commands).map((entry) => entry.split(' ')[0]), ...flags];
}

const BOATS = 'The/DET/2/det boats/NOUN/3/nsubj left/VERB/0/root the/DET/5/det bay/NOUN/3/obj';

const cwd = scratch({
  'right.conllu': conllu(BOATS),
  'wrong.conllu': conllu(BOATS.replace('The/DET/2/det', 'The/DET/5/det').replace('obj', 'obl')),
  'mistagged.conllu': conllu(
    'She/PRON/2/nsubj opened/VERB/0/root the/VERB/4/det door/NOUN/2/obj ./PUNCT/2/punct',
  ),
  'invalid.conllu': conllu(BOATS.replace('VERB', 'Verb')),
  'unreadable.conllu': conllu(BOATS).replace('\n2\t', '\n7\t'),
  'plain.txt': 'The boats left the bay.\n',
  'roles.conllu': conllu(BOATS).replace(/^(\d)\t.*/gm, (row, id) =>
    [row, id === '3' ? 'leave.01' : '_', id === '2' ? 'ARG0' : '_'].join('\t'),
  ),
  'roles.json':
    '{"format":"treebank-lens-roles","version":1,"entries":[\n' +
    '{"roleset":"leave.01","path":"↓nsubj","counts":[1,0,0,0,0]}\n]}\n',
  'subjects.rules': 'version 1\nrule subject { message "A subject." pattern { V -[nsubj]-> S } }\n',
});

/** The fields that a call prints, each with its type, as in `best.heads[]: number`. */
export async function fieldsOf(call: string) {
  const args = call.match(/'[^']*'|\S+/g)!.map((argument) => argument.replaceAll("'", ''));
  const { stdout } = await run(args, { cwd });
  return [...new Set(pathsIn(JSON.parse(stdout), ''))];
}

function pathsIn(value: unknown, path: string): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => pathsIn(item, `${path}[]`));
  if (value === null) return [`${path}: null`];
  if (typeof value !== 'object') return [`${path}: ${typeof value}`];
  return Object.entries(value).flatMap(([key, item]) =>
    pathsIn(item, path ? `${path}.${key}` : key),
  );
}

interface Setting {
  readonly default?: unknown;
  readonly enum?: unknown[];
}

/** The language's id, and the settings with their defaults and choices. */
export function contributions(): Record<string, string[]> {
  const { contributes } = JSON.parse(readFileSync('package.json', 'utf8'));
  const settings = [contributes.configuration]
    .flat()
    .flatMap(({ properties }) => Object.entries<Setting>(properties));
  return {
    languages: contributes.languages.map(({ id }: { id: string }) => id),
    settings: settings.flatMap(([name, setting]) => [
      `${name} = ${JSON.stringify(setting.default)}`,
      ...(setting.enum ?? []).map((choice) => `${name} may be ${choice}`),
    ]),
  };
}
