import * as v from 'valibot';
import { Classifier, numbers } from '../../classifier';
import { hashOf } from '../../hashing';
import type { LemmaRule } from '../../morphology/lemma-rules';
import { storedArray, storedJson, type StoredTensors } from '../../quantized';

// This folder only reads and runs the text tools that version 1 stored. Nothing in it may change.

export interface FirstTextTools {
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

/** Which of the treebanks that the tools learned from does this text resemble? */
export function varietyOf({ tokenizer, varieties }: FirstTextTools, text: string): number {
  if (varieties === 0) return 0;
  const start = ` ${text.slice(0, 240).toLowerCase()} `;
  const features = new Set([hashOf('v', '')]);
  for (let at = 0; at + 3 <= start.length; at++) {
    features.add(hashOf('v', start, at, at + 3)).add(hashOf('v', start, at + 1, at + 2));
  }
  for (const word of start.split(' ')) features.add(hashOf('V', word));
  return tokenizer.choose({ features: [...features], options: numbers(varieties) });
}

export const FIRST_TABLES = 'text.tables';
const Tables = v.object({
  varieties: v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(10_000)),
  units: v.object({ tokenizer: v.number(), tagger: v.number(), lemmatizer: v.number() }),
  expansions: v.array(v.tuple([v.string(), v.array(v.array(v.string()))])),
  featureSets: v.array(v.tuple([v.string(), v.array(v.string())])),
  lemmaRules: v.array(
    v.tuple([v.string(), v.array(v.tuple([v.string(), v.string(), v.string()]))]),
  ),
});

/** @throws FormatError */
export function readFirstTextTools(tensors: StoredTensors): FirstTextTools {
  const { varieties, units, expansions, featureSets, lemmaRules } = storedJson(
    tensors,
    FIRST_TABLES,
    Tables,
  );
  const classifier = (name: keyof typeof units): Classifier =>
    new Classifier(storedArray(tensors, `text.${name}`, Int8Array), units[name]);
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
