import { deflateSync, inflateSync } from 'fflate';
import * as v from 'valibot';
import { storedValues, vector, type StoredTensors } from '../quantized';
import { FormatError } from '../safetensors';
import { Classifier } from './classifier';
import type { LemmaRule } from './lemma-rules';
import { varietyQuestion } from './questions';

/** The tokenizer, the lemmatizer and the tagger's second opinion. They need no network, and learn in seconds. */
export interface TextTools {
  /** How many treebanks they have learned from. Each is a variety, with conventions of its own. */
  readonly varieties: number;
  readonly tokenizer: Classifier;
  readonly tagger: Classifier;
  readonly lemmatizer: Classifier;
  /** The words that a token may stand for, by variety and form. All is in lower case. */
  readonly expansions: ReadonlyMap<string, readonly (readonly string[])[]>;
  /** The FEATS cells that occur, by variety and UPOS. */
  readonly featureSets: ReadonlyMap<string, readonly string[]>;
  /** By variety, UPOS, and the ending that they take off. */
  readonly lemmaRules: ReadonlyMap<string, readonly LemmaRule[]>;
}

export function keyOf(variety: number, ...parts: string[]): string {
  return `${variety}\t${parts.join('\t')}`;
}

export function varietyOf({ tokenizer, varieties }: TextTools, text: string): number {
  return varieties > 0 ? tokenizer.choose(varietyQuestion(text, varieties)) : 0;
}

const WEIGHTS = 2 ** 21;

export function untrainedTextTools(weights = WEIGHTS): TextTools {
  const classifier = new Classifier(new Int8Array(weights));
  return {
    varieties: 0,
    tokenizer: classifier,
    tagger: classifier,
    lemmatizer: classifier,
    expansions: new Map(),
    featureSets: new Map(),
    lemmaRules: new Map(),
  };
}

const TABLES = 'text.tables';
const Tables = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    varieties: v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(10_000)),
    units: v.object({ tokenizer: v.number(), tagger: v.number(), lemmatizer: v.number() }),
    expansions: v.array(v.tuple([v.string(), v.array(v.array(v.string()))])),
    featureSets: v.array(v.tuple([v.string(), v.array(v.string())])),
    lemmaRules: v.array(
      v.tuple([v.string(), v.array(v.tuple([v.string(), v.string(), v.string()]))]),
    ),
  }),
);

export function textTensors(tools: TextTools): StoredTensors {
  const { varieties, tokenizer, tagger, lemmatizer } = tools;
  const tables = JSON.stringify({
    varieties,
    units: { tokenizer: tokenizer.unit, tagger: tagger.unit, lemmatizer: lemmatizer.unit },
    expansions: [...tools.expansions],
    featureSets: [...tools.featureSets],
    // The old ending is in the key.
    lemmaRules: [...tools.lemmaRules].map(([key, rules]) => [
      key,
      rules.map((rule) => rule.toSpliced(2, 1)),
    ]),
  });
  return new Map([
    ['text.tokenizer', vector(tokenizer.weights)],
    ['text.tagger', vector(tagger.weights)],
    ['text.lemmatizer', vector(lemmatizer.weights)],
    [TABLES, vector(new Int8Array(deflateSync(new TextEncoder().encode(tables), { level: 3 })))],
  ]);
}

/** Untrained ones, from a network that is stored alone. @throws FormatError */
export function readTextTools(tensors: StoredTensors): TextTools {
  if (!tensors.has(TABLES)) return untrainedTextTools();
  const json = new TextDecoder().decode(inflateSync(new Uint8Array(storedValues(tensors, TABLES))));
  const tables = v.safeParse(Tables, json);
  if (!tables.success) throw new FormatError(`is damaged: ${tables.issues[0].message}`);
  const { varieties, units, expansions, featureSets, lemmaRules } = tables.output;
  const classifier = (name: keyof typeof units): Classifier => {
    const weights = storedValues(tensors, `text.${name}`);
    if (!(weights instanceof Int8Array))
      throw new FormatError(`is damaged: its ${name} has the wrong type`);
    return new Classifier(weights, units[name]);
  };
  return {
    varieties,
    tokenizer: classifier('tokenizer'),
    tagger: classifier('tagger'),
    lemmatizer: classifier('lemmatizer'),
    expansions: new Map(expansions),
    featureSets: new Map(featureSets),
    lemmaRules: new Map(
      lemmaRules.map(([key, rules]) => {
        const oldEnding = key.slice(key.lastIndexOf('\t') + 1);
        return [
          key,
          rules.map(([oldStart, newStart, newEnding]) => [
            oldStart,
            newStart,
            oldEnding,
            newEnding,
          ]),
        ];
      }),
    ),
  };
}
