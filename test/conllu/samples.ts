import fc from 'fast-check';
import { readSentences } from '../../src/conllu/read';
import { COLUMNS } from '../../src/conllu/sentence';
import { FileValidator, type ValidationOptions } from '../../src/conllu/validation';

export const SEEDED = { seed: 2024, numRuns: Number(process.env.PROPERTY_RUNS ?? 400) };

/**
 * A sentence from short rows: `ID FORM UPOS HEAD DEPREL`, then any other cell as `column:value`.
 * A dot in the middle (·) stands for a space. `sent_id` and `text` are added unless given.
 */
export function sentence(...lines: string[]) {
  const comments = lines.filter((line) => line.startsWith('#'));
  const rows = lines.filter((line) => !line.startsWith('#')).map(row);
  let coveredUpTo = 0;
  const tokens = rows.filter(({ id }) => {
    if (id.includes('-')) coveredUpTo = Number(id.split('-')[1]);
    return id.includes('-') || (!id.includes('.') && Number(id) > coveredUpTo);
  });
  const text = tokens
    .map(({ form, misc }) => form + (misc.includes('SpaceAfter=No') ? '' : ' '))
    .join('')
    .trim();
  const has = (key: string) => comments.some((comment) => comment.startsWith(`# ${key}`));
  if (!has('sent_id')) comments.push(`# sent_id = ${text.replace(/\W+/g, '-')}`);
  if (!has('text')) comments.push(`# text = ${text}`);
  return [
    ...comments,
    ...rows.map((cells) => COLUMNS.map((column) => cells[column]).join('\t')),
    '',
    '',
  ].join('\n');
}

function row(line: string) {
  const [id, form, upos = '_', head = '_', deprel = '_', ...rest] = line
    .split(' ')
    .map((cell) => cell.replaceAll('·', ' '));
  const others = rest.map((cell) => [
    cell.slice(0, cell.indexOf(':')),
    cell.slice(cell.indexOf(':') + 1),
  ]);
  const blank = Object.fromEntries(COLUMNS.map((column) => [column, '_']));
  return { ...blank, id, form, upos, head, deprel, ...Object.fromEntries(others) } as Record<
    string,
    string
  >;
}

export const OWLS = sentence('1 Owls NOUN 2 nsubj', '2 hoot VERB 0 root');

/** Valid at level 3, with the things that trip readers up. */
export const CLEAN = [
  sentence(
    '# sent_id = a',
    '1 " PUNCT 2 punct deps:2:punct misc:SpaceAfter=No',
    '2 Hoot VERB 0 root deps:0:root feats:Mood=Imp|VerbForm=Fin misc:SpaceAfter=No',
    '3 , PUNCT 4 punct deps:4:punct',
    '4 Zoë PROPN 2 vocative deps:2:vocative feats:Case=Nom,Voc|Number=Sing',
  ),
  sentence(
    '# sent_id = b',
    '1-2 We’re',
    '1 We PRON 3 nsubj deps:3:nsubj feats:PronType=Prs',
    '2 ’re AUX 3 cop deps:3:cop',
    '3 # SYM 0 root deps:0:root',
    '4 and CCONJ 5 cc deps:4.1:cc',
    '4.1 are AUX _ _ deps:3:conj',
    '5 🦉 SYM 3 conj deps:3:conj|4.1:nsubj',
  ),
].join('');

export function validate(text: string, options?: ValidationOptions, name = 'test.conllu') {
  const validator = new FileValidator(name, options);
  const early = readSentences(text).flatMap((placed) => validator.push(placed));
  const { violations, coverage } = validator.end();
  return { violations: [...early, ...violations], coverage };
}

export function codesOf(text: string, options?: ValidationOptions) {
  return validate(text, options).violations.map(({ code }) => code);
}

/** The cells of every row, sentence by sentence. */
export function cellsOf(text: string) {
  return readSentences(text)
    .filter(({ number }) => number > 0)
    .map(({ sentence }) => sentence.rows.map((row) => COLUMNS.map((column) => row[column])));
}

function mapLines(text: string, change: (line: string) => string) {
  return text.slice(0, -1).split('\n').map(change).join('\n') + '\n';
}

const isRow = (line: string) => /^\d/.test(line);
const quoted = (cell: string) => `"${cell.replaceAll('"', '""')}"`;
const quotedIfNeeded = (cell: string) => (/[",]/.test(cell) ? quoted(cell) : cell);
const padded = (line: string) => [...line.split('\t'), ...Array<string>(9).fill('')].slice(0, 10);

/** The same treebank as other tools and people leave it. */
export const FORMS: Record<string, (text: string) => string> = {
  'a byte order mark': (text) => `\uFEFF${text}`,
  'CR LF': (text) => text.replaceAll('\n', '\r\n'),
  'lone CR': (text) => text.replaceAll('\n', '\r'),
  'single spaces': (text) => text.replaceAll('\t', ' '),
  'runs of spaces': (text) => text.replaceAll('\t', '    '),
  'doubled tabs': (text) => text.replaceAll('\t', '\t\t'),
  indentation: (text) => mapLines(text, (line) => line && `    ${line}`),
  'trailing tabs': (text) => mapLines(text, (line) => (isRow(line) ? `${line}\t\t` : line)),
  'a spreadsheet': (text) => mapLines(text, (line) => padded(line).map(quotedIfNeeded).join('\t')),
  'quotes without padding': (text) =>
    mapLines(text, (line) => line.split('\t').map(quotedIfNeeded).join('\t')),
  'every cell quoted': (text) => mapLines(text, (line) => padded(line).map(quoted).join('\t')),
  'extra blank lines': (text) => `\n${text.replaceAll('\n\n', '\n\n\n')}`,
  'no final line end': (text) => text.trimEnd(),
};

/** CoNLL-U Plus with the columns in the given order. */
export function withColumns(text: string, columns: readonly string[]) {
  const cell = (cells: string[], name: string) =>
    cells[(COLUMNS as readonly string[]).indexOf(name)] ?? '*';
  const rows = mapLines(text, (line) =>
    isRow(line) ? columns.map((name) => cell(line.split('\t'), name)).join('\t') : line,
  );
  return `# global.columns = ${columns.join(' ').toUpperCase()}\n${rows}`;
}

export const fragment = fc.oneof(
  fc.constantFrom(
    ...[
      '\n',
      '\n\n',
      '\r',
      '\r\n',
      '\t',
      '\t\t',
      ' ',
      '"',
      '#',
      '_',
      '|',
      '=',
      ':',
      '-',
      '.',
      '0',
      '1',
      '2',
      '7',
      'x',
    ],
    ...[
      '\uFEFF',
      '\u2028',
      'e\u0301',
      '🦉',
      'B=C|A=B',
      'SpaceAfter=No',
      '# newdoc\n',
      '# sent_id = a\n',
    ],
    ...['# global.columns = FORM ID HEAD\n', '# parallel_id = c/1\n', OWLS],
  ),
  fc.string({ maxLength: 3 }),
);

/** A treebank in any form, damaged in a few places. */
export const damagedText = fc
  .tuple(
    fc.constantFrom(
      CLEAN,
      CLEAN,
      CLEAN,
      CLEAN + OWLS + CLEAN,
      ...Object.values(FORMS).map((form) => form(CLEAN)),
    ),
    fc.array(fc.tuple(fc.noBias(fc.nat(2000)), fc.nat(3), fragment), { maxLength: 5 }),
  )
  .map(([start, splices]) =>
    splices.reduce((text, [place, length, inserted]) => {
      const offset = place % (text.length + 1);
      return text.slice(0, offset) + inserted + text.slice(offset + length);
    }, start),
  );

export const anyText = fc.oneof(
  { arbitrary: damagedText, weight: 4 },
  fc.array(fragment, { maxLength: 40 }).map((fragments) => fragments.join('')),
  fc.string({ unit: 'binary' }),
);
