import * as v from 'valibot';
import { Classifier } from '../classifier';
import { TYPOGRAPHIC_VARIANTS, type LetterVariants } from '../letter-variants';
import {
  jsonTensor,
  prefixed,
  storedArray,
  storedJson,
  under,
  vector,
  type StoredTensors,
} from '../quantized';
import type { Language } from './languages';

/** What works on text beside the network. All of it is linear, and learns in seconds. */
export interface TextTools {
  readonly variants: LetterVariants;
  readonly languages: readonly Language[];
  /** How many treebanks the tokenizer has learned from. Each is a variety, with conventions of its own. */
  readonly varieties: number;
  readonly tokenizer: Classifier;
  /** The words that a token may stand for, by variety and form. All is in lower case. */
  readonly expansions: ReadonlyMap<string, readonly (readonly string[])[]>;
  /** By language, as they are stored, since a text needs few of them. */
  readonly morphologies: ReadonlyMap<string, StoredTensors>;
}

export function untrainedTextTools(variants = TYPOGRAPHIC_VARIANTS): TextTools {
  return {
    variants,
    languages: [],
    varieties: 0,
    tokenizer: new Classifier(new Int8Array(1)),
    expansions: new Map(),
    morphologies: new Map(),
  };
}

const INDEX = 'text.index';
const TOKENIZER = 'text.tokenizer';
const Index = v.object({
  variants: v.record(v.string(), v.string()),
  languages: v.array(
    v.object({
      code: v.string(),
      variety: v.number(),
      isOwn: v.boolean(),
      words: v.number(),
      usualWeight: v.number(),
    }),
  ),
  varieties: v.number(),
  unit: v.number(),
  expansions: v.array(v.tuple([v.string(), v.array(v.array(v.string()))])),
});

export function textTensors(tools: TextTools): StoredTensors {
  const { tokenizer, languages, morphologies } = tools;
  const index = v.parse(Index, {
    ...tools,
    unit: tokenizer.unit,
    expansions: [...tools.expansions],
  });
  return new Map([
    [INDEX, jsonTensor(index)],
    [TOKENIZER, vector(tokenizer.weights)],
    ...languages.map(({ code, profile }) => [`text.profile.${code}`, vector(profile)] as const),
    ...[...morphologies].flatMap(([code, tensors]) =>
      prefixed(`text.morphology.${code}.`, tensors),
    ),
  ]);
}

/** Untrained ones, from a network that is stored alone. @throws FormatError */
export function readTextTools(tensors: StoredTensors): TextTools {
  if (!tensors.has(INDEX)) return untrainedTextTools();
  const { variants, languages, varieties, unit, expansions } = storedJson(tensors, INDEX, Index);
  return {
    variants,
    languages: languages.map((language) => ({
      ...language,
      profile: storedArray(tensors, `text.profile.${language.code}`, Int32Array),
    })),
    varieties,
    tokenizer: new Classifier(storedArray(tensors, TOKENIZER, Int8Array), unit),
    expansions: new Map(expansions),
    morphologies: new Map(
      languages
        .map(({ code }) => [code, under(`text.morphology.${code}.`, tensors)] as const)
        .filter(([, stored]) => stored.size > 0),
    ),
  };
}
