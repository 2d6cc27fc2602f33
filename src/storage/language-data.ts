import * as v from 'valibot';
import { universalPart } from '../conllu/sentence';
import type { FeatureRule, LanguageData, LanguageRules } from '../conllu/validation/language';
import type { FileSystem } from '../host/host';
import { joined, type Uri } from '../host/uri';
import { decodeTreebank } from './encoding';
import { InputError } from './input-error';
import { pythonPattern } from './python-pattern';

const Strings = v.optional(v.array(v.string()), []);
const Flag = v.pipe(
  v.union([v.number(), v.string(), v.boolean()]),
  v.transform((flag) => Number(flag) > 0),
);

const FeatureEntry = v.object({
  permitted: Flag,
  uvalues: Strings,
  lvalues: Strings,
  unused_uvalues: Strings,
  unused_lvalues: Strings,
  byupos: v.optional(v.record(v.string(), v.record(v.string(), Flag)), {}),
});
const RelationEntry = v.object({ permitted: Flag });
const CaseMarkerEntry = v.object({ extends: Strings });
const AuxiliaryEntry = v.object({
  functions: v.optional(v.array(v.object({ function: v.string() })), [{ function: 'unknown' }]),
});

/** The files of the official validator's `data` folder that are read, each as `.json` or `.json.gz`. */
export const TABLES = ['feats', 'deprels', 'edeprels', 'data', 'tospace'] as const;

type Files = Pick<FileSystem, 'stat' | 'read' | 'describe'>;

/** Reads the user's own copy of the official validator's `data` folder, for levels 4 and 5. */
export async function loadLanguageData(files: Files, folder: Uri): Promise<LanguageData> {
  const features = await readTable(files, folder, 'feats', 'features', FeatureEntry);
  const relations = await readTable(files, folder, 'deprels', 'deprels', RelationEntry);
  const caseMarkers = await readTable(files, folder, 'edeprels', 'edeprels', CaseMarkerEntry);
  const auxiliaries = await readTable(files, folder, 'data', 'auxiliaries', AuxiliaryEntry);
  const spaces = await readTable(files, folder, 'tospace', 'expressions', v.unknown());

  const rulesOf = (code: string): LanguageRules => {
    const basic = relations(code).flatMap(([label, { permitted }]) => (permitted ? label : []));
    const lemmasWith = (isFit: (use: string) => boolean): Set<string> =>
      new Set(
        auxiliaries(code).flatMap(([lemma, { functions }]) =>
          functions.some((use) => isFit(use.function)) ? lemma : [],
        ),
      );
    const patterns = spaces(code).map(([source]) => ({ source, regex: pythonPattern(source) }));
    return {
      code,
      features: new Map(features(code).map(([name, entry]) => [name, featureRule(entry)])),
      relations: new Set(basic),
      enhancedRelations: enhancedRelations(basic, caseMarkers(code)),
      auxiliaries: lemmasWith((use) => use !== 'cop.PRON'),
      copulas: lemmasWith((use) => use.startsWith('cop.')),
      wordsWithSpaces: patterns.flatMap(({ regex }) => regex ?? []),
      unusablePattern: patterns.find(({ regex }) => !regex)?.source,
    };
  };
  return new Map(relations.languages.map((code) => [code, rulesOf(code)]));
}

export async function tableIn(
  files: Files,
  folder: Uri,
  name: (typeof TABLES)[number],
): Promise<Uri | undefined> {
  for (const uri of [joined(folder, `${name}.json`), joined(folder, `${name}.json.gz`)])
    if (await files.stat(uri)) return uri;
  return undefined;
}

/** The entries of a language, each under its label or lemma. */
interface Table<Entry> {
  (language: string): [string, Entry][];
  readonly languages: string[];
}

async function readTable<Schema extends v.GenericSchema>(
  files: Files,
  folder: Uri,
  name: (typeof TABLES)[number],
  key: string,
  entry: Schema,
): Promise<Table<v.InferOutput<Schema>>> {
  const uri = await tableIn(files, folder, name);
  if (!uri)
    throw new InputError(
      files.describe(folder),
      `no ${name}.json here; name the data folder of the official UD validator`,
    );
  const path = files.describe(uri);
  try {
    const json: unknown = JSON.parse(decodeTreebank(await files.read(uri), path));
    const table = v.parse(
      v.object({ [key]: v.record(v.string(), v.record(v.string(), entry)) }),
      json,
    )[key];
    const entriesOf = (language: string): [string, v.InferOutput<Schema>][] =>
      Object.entries(table[language] ?? {});
    return Object.assign(entriesOf, { languages: Object.keys(table) });
  } catch (error) {
    if (error instanceof SyntaxError)
      throw new InputError(path, `this is not JSON: ${error.message}`);
    if (!v.isValiError(error)) throw error;
    throw new InputError(
      path,
      `unexpected data at ${v.getDotPath(error.issues[0]) ?? 'the top'}: ${error.message}`,
    );
  }
}

function featureRule(entry: v.InferOutput<typeof FeatureEntry>): FeatureRule {
  const permittedOf = (values: Record<string, boolean>): Set<string> =>
    new Set(Object.keys(values).filter((value) => values[value]));
  return {
    isPermitted: entry.permitted,
    values: new Set(
      [entry.uvalues, entry.lvalues, entry.unused_uvalues, entry.unused_lvalues].flat(),
    ),
    valuesByTag: new Map(
      Object.entries(entry.byupos).map(([tag, values]) => [tag, permittedOf(values)]),
    ),
  };
}

/** The basic relations, those that only enhanced graphs have, and each with its case markers. */
function enhancedRelations(
  basic: string[],
  caseMarkers: [string, { extends: string[] }][],
): Set<string> {
  const subjects = basic.filter((label) => /^[nc]subj(?::|$)/.test(label));
  const labels = new Set([...basic, 'ref', ...subjects.map((label) => `${label}:xsubj`)]);
  for (const [marker, entry] of caseMarkers) {
    for (const label of basic) {
      if (entry.extends.includes(universalPart(label)) || entry.extends.includes(label))
        labels.add(`${label}:${marker}`);
    }
  }
  return labels;
}
