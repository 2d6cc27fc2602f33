import { COLUMNS, type Column } from '../conllu/sentence';
import { ARC, STATUSES, TAGS, type DecidedWord, type Decision, type Origin } from './decision';

// Each version only adds fields to a line, so it needs no heading to be read.

/** In their order on a line. Version 1 ends with `note`, and version 2 with `suggested`. */
export const FIELDS = [
  'text_hash',
  'sent_id',
  'status',
  'cells',
  'forms',
  'note',
  'time',
  'columns',
  'file',
  'place',
  'sketch',
  'code',
  'before',
  'suggested',
  'chance',
] as const;

type Fields = Record<(typeof FIELDS)[number], string>;

/** A line that is `unknown` may be a later version's. One that is `damaged` is nobody's. */
type Reading = Decision | 'unknown' | 'damaged';

const VERSION_1_STATUSES = new Map<string, Pick<Decision, 'status' | 'columns'>>([
  ['keep', { status: 'keep', columns: ARC }],
  ['unreviewed', { status: 'unreviewed', columns: ARC }],
  ['keep-tags', { status: 'keep', columns: TAGS }],
  ['unreviewed-tags', { status: 'unreviewed', columns: TAGS }],
]);

export function readLine(line: string): Reading {
  const values = line.split('\t');
  const fields = Object.fromEntries(FIELDS.map((name, at) => [name, values[at] ?? ''])) as Fields;
  const isSound = /^[0-9a-f]{14}$/.test(fields.text_hash) && /^[a-z][\w-]*$/.test(fields.status);
  if (!isSound || values.length <= FIELDS.indexOf('forms')) return 'damaged';

  const isVersion1 = values.slice(FIELDS.indexOf('time')).every((value) => value === '');
  const kind = isVersion1 ? VERSION_1_STATUSES.get(fields.status) : readKind(fields);
  if (!kind) return 'unknown';

  const width = kind.columns.length;
  const words = readWords(fields, width);
  const stamp = isVersion1 ? { time: 0 } : readStamp(fields);
  if (!words || !stamp || (isVersion1 && words.length === 0)) return 'damaged';
  return {
    line,
    textHash: fields.text_hash,
    sentId: unescaped(fields.sent_id),
    ...kind,
    ...stamp,
    words,
    code: unescaped(fields.code),
    before: fields.before === '' ? [] : readCells(fields.before, width),
    suggested: fields.suggested === '' ? [] : readCells(fields.suggested, width),
    chance: readChance(fields.chance),
    note: unescaped(fields.note),
    extra: values.slice(FIELDS.length),
  };
}

/** Completes a decision with its line. */
export function written(decision: Omit<Decision, 'line'> & { readonly origin: Origin }): Decision {
  const { origin, words } = decision;
  const fields: Fields = {
    text_hash: decision.textHash,
    sent_id: escaped(decision.sentId),
    status: decision.status,
    cells: words.map(({ word, cells }) => writeCells([String(word), ...cells])).join(' '),
    forms: words.map(({ form }) => escaped(form, IN_WORD)).join(' '),
    note: escaped(decision.note),
    time: new Date(decision.time).toISOString(),
    columns: decision.columns.join(':'),
    file: escaped(origin.file),
    place: `${origin.number}:${origin.twin}/${origin.twins}`,
    sketch: origin.sketch,
    code: escaped(decision.code, IN_WORD),
    before: writeCells(decision.before),
    suggested: writeCells(decision.suggested),
    chance: writeChance(decision.chance),
  };
  const values = [...FIELDS.map((name) => fields[name]), ...decision.extra];
  const line = inert(values.join('\t').replace(/\t+$/, ''));
  return { ...decision, chance: readChance(fields.chance), line };
}

/** A spreadsheet may also cut a line at commas and semicolons, and trim what it gets. */
const STARTS_FORMULA = /(?<=(?:^|[\t,;])[^\S\t]*)[=+\-@"'＝＋－＠]/gu;
/** What a terminal obeys, what reorders or breaks a line, and what UTF-8 cannot hold. */
const CONTROL = /[^\P{Cc}\t]|[\p{Cs}\u2028-\u202E\u2066-\u2069]/gu;

/** Spells a line so that no spreadsheet or terminal acts on it. Doing so twice changes nothing more. */
export function inert(line: string): string {
  return line
    .replace(CONTROL, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .replace(STARTS_FORMULA, '\\$&');
}

function readKind(fields: Fields): Pick<Decision, 'status' | 'columns'> | undefined {
  const status = STATUSES.find((known) => known === fields.status);
  const columns = fields.columns === '' ? [] : fields.columns.split(':');
  return status && /^\d{4}-/.test(fields.time) && columns.every(isColumn)
    ? { status, columns }
    : undefined;
}

function isColumn(name: string): name is Column {
  return COLUMNS.some((column) => column === name);
}

function readStamp(fields: Fields): Pick<Decision, 'time' | 'origin'> | undefined {
  // Without its zone, a time would order differently on each machine.
  const time = fields.time.endsWith('Z') ? Date.parse(fields.time) : NaN;
  const place = /^(\d+):(\d+)\/(\d+)$/.exec(fields.place);
  if (Number.isNaN(time) || !place || fields.sketch === '') return undefined;
  const [number, twin, twins] = place.slice(1).map(Number);
  return {
    time,
    origin: { file: unescaped(fields.file), number, twin, twins, sketch: fields.sketch },
  };
}

/** In thousandths, since a spreadsheet respells fractions by its locale. */
function writeChance(chance: number | undefined): string {
  return chance === undefined ? '' : String(Math.min(Math.max(Math.round(1000 * chance), 1), 999));
}

function readChance(text: string): number | undefined {
  return /^[1-9]\d{0,2}$/.test(text) ? Number(text) / 1000 : undefined;
}

function readWords(fields: Fields, width: number): DecidedWord[] | undefined {
  if (fields.cells === '') return fields.forms === '' ? [] : undefined;
  const forms = fields.forms.split(' ');
  const words = fields.cells.split(' ').map((word) => readCells(word, width + 1));
  const isSound = (word: string[]): boolean => word.length === width + 1 && /^\d+$/.test(word[0]);
  if (words.length !== forms.length || !words.every(isSound)) return undefined;
  return words.map(([word, ...cells], at) => ({
    word: Number(word),
    form: unescaped(forms[at]),
    cells,
  }));
}

/** The last cell keeps its colons, as in `4:nmod:poss`. */
function readCells(text: string, count: number): string[] {
  const parts = text.split(':');
  const last = parts.splice(count - 1);
  return (last.length > 0 ? [...parts, last.join(':')] : parts).map(unescaped);
}

function writeCells(cells: readonly string[]): string {
  return cells
    .map((cell, at) => escaped(cell, at < cells.length - 1 ? IN_CELL : IN_WORD))
    .join(':');
}

const IN_FIELD = /[\\\t\n\r]/g;
const IN_WORD = /[\\\t\n\r ]/g;
const IN_CELL = /[\\\t\n\r :]/g;
const LETTERS = new Map(
  Object.entries({ '\\': '\\', '\t': 't', '\n': 'n', '\r': 'r', ' ': 's', ':': 'c' }),
);
const CHARACTERS = new Map([...LETTERS].map(([character, letter]) => [letter, character]));
const ESCAPE = /\\(?:u([\da-f]{4})|([\\tnrsc=+\-@"'＝＋－＠]))/g;

function escaped(text: string, special = IN_FIELD): string {
  return text.replace(special, (character) => `\\${LETTERS.get(character)}`);
}

function unescaped(text: string): string {
  return text.replace(ESCAPE, (_, code: string | undefined, sign: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : (CHARACTERS.get(sign) ?? sign),
  );
}
