import { applyEdits, modify, printParseErrorCode, visit, type JSONPath } from 'jsonc-parser';
import * as v from 'valibot';
import { lineEndOf } from '../../conllu/lines';
import { CODES, isCode, SCHEME_NAMES } from '../../conllu/validation';
import { DETECTORS } from '../../findings/detectors';
import { UNCERTAIN_ATTACHMENT } from '../../findings/detectors/attachments';
import { SEVERITIES, type Finding } from '../../findings/finding';
import { RELEASE_CODES, SIZE_RULES } from '../../findings/release/codes';

export const PROJECT_FILE = 'treebank-lens.json';
export const NEW_PROJECT = '{\n  "version": 1\n}\n';

/** Those that can be given a severity, besides `rule/NAME`. */
export const FINDING_CODES = [
  ...DETECTORS.flatMap(({ code, kind }) => (kind === 'rules' ? [] : code)),
  UNCERTAIN_ATTACHMENT,
  'not-analysed',
  ...RELEASE_CODES,
  ...Object.keys(CODES),
];

// To valibot, a list is an object too.
const braces = v.custom<object>(
  (value) => value instanceof Object && !Array.isArray(value),
  'must be an object in { }',
);
const section = <Entries extends v.ObjectEntries>(
  entries: Entries,
): v.GenericSchema<unknown, Partial<v.InferOutput<v.StrictObjectSchema<Entries, undefined>>>> =>
  v.pipe(
    braces,
    v.partial(
      v.strictObject(entries, `is unknown; the keys are ${Object.keys(entries).join(', ')}`),
    ),
  ) as never;
const matching = (isFit: (text: string) => boolean, message: string): v.GenericSchema<string> =>
  v.pipe(v.string('must be text in quotes'), v.check(isFit, message));
const list = (item: v.GenericSchema<string>): v.GenericSchema<string[]> =>
  v.array(item, 'must be a list in [ ]');
const text = matching((value) => value !== '', 'must not be empty');
const share = v.custom<number>(
  (value) => typeof value === 'number' && value >= 0 && value <= 1,
  'must be a number from 0 to 1',
);
const code = matching(
  (value) => FINDING_CODES.includes(value) || /^rule\/./.test(value),
  'is not the code of a finding',
);
const severity = v.picklist([...SEVERITIES, 'off'], `must be ${SEVERITIES.join(', ')} or off`);

/** media/project.schema.json says this again, for the editor's completion. */
const PROJECT = section({
  $schema: text,
  version: v.literal(1, 'must be 1, which is the version that this Treebank Lens reads'),
  severity: v.pipe(braces, v.record(code, severity)),
  exclude: list(text),
  treebanks: v.pipe(braces, v.record(text, list(text))),
  model: text,
  thresholds: section({ unlikelyBelow: share, sureAbove: share, budget: share }),
  validation: section({
    level: v.picklist([1, 2, 3, 4, 5], 'must be a whole number from 1 to 5'),
    language: text,
    scheme: v.picklist(SCHEME_NAMES, `must be one of ${SCHEME_NAMES.join(', ')}`),
    strict: v.boolean('must be true or false'),
    dataFolder: text,
    ignore: list(matching(isCode, 'is not the code of a test of the validator')),
  }),
  release: section({
    waive: list(v.picklist(SIZE_RULES, `is not a size rule: ${SIZE_RULES.join(', ')}`)),
  }),
});

export type ProjectValues = v.InferOutput<typeof PROJECT>;

/** A file with any problem has no values, so that none is ever half in force. */
export function readProject(source: string): { values: ProjectValues; problems: Finding[] } {
  const problems: Finding[] = [];
  const places = new Map<string, Place>();
  const visitKey = (path: JSONPath, place: Place): void => {
    if (places.has(JSON.stringify(path)))
      problems.push(projectProblem(`“${path.join('.')}” is given twice.`, place));
    places.set(JSON.stringify(path), place);
  };
  const placeAt = (line: number, start: number, length: number): Place => ({
    line,
    span: { start, end: start + length },
  });
  visit(
    source,
    {
      onObjectProperty: (key, _, length, line, start, path) =>
        visitKey([...path(), key], placeAt(line, start, length)),
      onLiteralValue(_value, _, length, line, start, path) {
        if (typeof path().at(-1) === 'number') visitKey(path(), placeAt(line, start, length));
      },
      onError(error, _, length, line, start) {
        const reason = printParseErrorCode(error).replace(/\B[A-Z]/g, ' $&');
        const message = `This is not JSON: ${reason.toLowerCase()}.`;
        if (problems.length === 0)
          problems.push(projectProblem(message, placeAt(line, start, length)));
      },
    },
    { disallowComments: true },
  );
  if (problems.length > 0) return { values: {}, problems };

  const result = v.safeParse(PROJECT, JSON.parse(source));
  if (result.success && result.output.version) return { values: result.output, problems };
  for (const { path = [], input, message } of result.issues ?? []) {
    const keys = path.map(({ key }) => key);
    const isItem = typeof keys.at(-1) === 'number';
    const place = places.get(JSON.stringify(keys)) ?? places.get(JSON.stringify(keys.slice(0, -1)));
    const subject = isItem ? JSON.stringify(input) : keys.join('.');
    problems.push(projectProblem(`${subject || 'The file'} ${message}.`, place));
  }
  if (result.success) problems.push(projectProblem('"version": 1 is missing.'));
  return { values: {}, problems };
}

type Place = Pick<Finding, 'line' | 'span'>;

export function projectProblem(message: string, place: Place = { line: 0 }): Finding {
  return { code: 'project', severity: 'error', message, sentence: 0, ...place };
}

/**
 * The text of a sound project file, with one more code turned off. A test of the validator goes among
 * the ignored ones, which the check of a release still runs.
 */
export function withSilenced(source: string, code: string): string {
  const ignored = readProject(source).values.validation?.ignore ?? [];
  if (ignored.includes(code)) return source;
  const [path, value] = isCode(code)
    ? [['validation', 'ignore', ignored.length], code]
    : [['severity', code], 'off'];
  const indent = /^[ \t]+(?=")/m.exec(source)?.[0] ?? '  ';
  const formattingOptions = {
    insertSpaces: indent.startsWith(' '),
    tabSize: indent.length,
    eol: lineEndOf(source),
  };
  return applyEdits(source, modify(source, path, value, { formattingOptions }));
}
