import { listChoices } from '../../conllu/validation/report';
import type { Finding } from '../finding';
import type { Contents } from './contents';
import { rejection } from './rejection';

export const README_NAMES = ['README.txt', 'README.md'];

const SUMMARY_LENGTH = { least: 40, most: 500 };
const CORPORA = 'atis bible cairo hk jagsd lines partut pud set tuecl zhgsd';
const GENRES =
  'academic bible blog email fiction government grammar-examples learner-essays legal medical news nonfiction poetry reviews social spoken web wiki';

type Rule = readonly [pattern: RegExp, wanted: string];

const oneOf = (...values: string[]): Rule => [
  new RegExp(`^(${values.join('|')})$`),
  listChoices(values.map((value) => `‘${value}’`)),
];
const someOf = (values: string): string => `^((${values.replaceAll(' ', '|')})( |$))+$`;
const ORIGIN = oneOf(
  'manual native',
  'converted from manual',
  'converted with corrections',
  'automatic',
  'automatic with corrections',
  'not available',
);

/** In the order in which a README gives them. */
const METADATA: Readonly<Record<string, Rule>> = {
  'Data available since': [/UD ?v\d+\.\d+/, 'the treebank’s first release, in the form ‘UD v2.18’'],
  License: [
    /^(PD|CC0 1\.0|LGPL-LR|C-UDA 1\.0|CC BY(-NC)?(-SA)? (2\.5|3\.0|4\.0))$/,
    'CC BY, CC BY-SA, CC BY-NC or CC BY-NC-SA with 2.5, 3.0 or 4.0; or PD, CC0 1.0, LGPL-LR or C-UDA 1.0',
  ],
  'Includes text': [/^(yes|no)$/i, '‘yes’ or ‘no’'],
  Parallel: [new RegExp(`^no$|${someOf(CORPORA)}`), `‘no’, or some of: ${CORPORA}`],
  Genre: [new RegExp(someOf(GENRES)), `some of these, with spaces and no commas: ${GENRES}`],
  Lemmas: ORIGIN,
  UPOS: ORIGIN,
  XPOS: ORIGIN,
  Features: ORIGIN,
  Relations: ORIGIN,
  Contributors: [/[\p{L}\p{N}]/u, 'names, as in ‘Doe, Jane; Roe, Richard’'],
  Contributing: oneOf('here', 'here source', 'elsewhere', 'to be adopted'),
  Contact: [/@/, 'an e-mail address'],
};

/** A README with what the data tells. Each value that is left empty is an error, which says what to write. */
export function newReadme({ hasLemmas, corpora }: Contents): string {
  const known: Readonly<Record<string, string>> = {
    'Includes text': 'yes',
    Parallel: [...corpora].sort().join(' ') || 'no',
    Lemmas: hasLemmas ? '' : 'not available',
  };
  return [
    ...['Summary', 'Introduction', 'Acknowledgments', 'Changelog'].map((title) => `# ${title}\n\n`),
    '<pre>',
    '=== Machine-readable metadata '.padEnd(79, '='),
    ...Object.keys(METADATA).map((key) => `${key}: ${known[key] ?? ''}`.trim()),
    '='.repeat(79),
    '</pre>\n',
  ].join('\n');
}

/** @param contents Without them, the README is not compared with the data. */
export function readmeFaults(text: string, contents?: Contents): Finding[] {
  // Not `trim`: to UD, a byte order mark is no white space, and hides a heading on the first line.
  const lines = text
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => line.replace(/\p{White_Space}+/gu, ' ').replace(/^ | $/g, ''));
  const end = { line: lines.length - 1 };
  const faults = summaryFaults(lines);
  if (!lines.some((line) => /change ?log/i.test(line)))
    faults.push(rejection('readme-section', 'Add a section ‘# Changelog’.', end));

  for (const [key, [pattern, wanted]] of Object.entries(METADATA)) {
    const line = lines.findLastIndex((one) => one.startsWith(`${key}:`));
    const value = lines[line]?.slice(key.length + 1).trim();
    const messages =
      line < 0
        ? [`Add a line ‘${key}:’ with ${wanted}.`]
        : pattern.test(value)
          ? contradictions(key, value, contents)
          : [`${key} must be ${wanted}.`];
    for (const message of messages)
      faults.push(rejection('readme-metadata', message, line < 0 ? end : { line }));
  }
  return faults.sort((a, b) => a.line - b.line);
}

function summaryFaults(lines: readonly string[]): Finding[] {
  const isHeading = (line: string): boolean => /^(#(?!#)|===.*=)/.test(line);
  const line = lines.findLastIndex((one) => /^(# ?summary$|=== ?summary ?=)/i.test(one));
  if (line < 0) {
    const remedy = lines[0].startsWith('\uFEFF') ? ', and save without a byte order mark' : '';
    return [rejection('readme-section', `Start with a section ‘# Summary’${remedy}.`)];
  }
  const rest = lines.slice(line + 1);
  const summary = rest
    .slice(0, [...rest, '#'].findIndex(isHeading))
    .reduce((all, one) => `${all}${one}\n`, '')
    .replace(/\s*<pre>\s*$/i, '\n');
  const [{ length }, { least, most }] = [[...summary], SUMMARY_LENGTH];
  const isTemplate = summary.includes('see [release checklist]');
  if (length >= least && length <= most && !isTemplate) return [];
  const size = summary.trim() ? `has ${length}` : 'is empty';
  const state = isTemplate ? 'is still the template’s' : size;
  const message = `Sum up the treebank in ${least} to ${most} characters. The summary ${state}.`;
  return [rejection('readme-section', message, { line })];
}

function contradictions(key: string, value: string, contents: Contents | undefined): string[] {
  if (key === 'Lemmas' && value === 'not available' && contents?.hasLemmas)
    return ['The release files have lemmas. Say where they come from.'];
  if (key !== 'Parallel' || value === 'no' || !contents) return [];
  const [named, used] = [value.split(' '), [...contents.corpora]];
  return [
    ...named.filter((one) => !used.includes(one)).map((one) => `No parallel_id names ‘${one}’.`),
    ...used
      .filter((one) => !named.includes(one))
      .map((one) => `Add ‘${one}’, which a parallel_id names.`),
  ];
}
