import { spelledText, wordCount, type Sentence } from '../../conllu/sentence';
import { lazy } from '../../trees/lazy';
import { seededRandom, shuffled } from '../../trees/random';
import { respelled } from '../letter-variants';
import { LanguageGuesser, type Language } from '../text/languages';
import { keyOf } from '../text/questions';
import type { TextTools } from '../text/text-tools';
import { ClassifierLearner, type Pace } from './classifier-learner';
import { learnProfile } from './language-learning';
import {
  expansionOf,
  formCounts,
  passagesOf,
  tokenizerExamples,
  tokensOf,
  type TextPassage,
} from './text-examples';
import { twinsIn } from './variant-learning';

export interface Corpus {
  /** The code in its files' names, if they have one. */
  readonly language?: string;
  /** In the order of its text. */
  readonly sentences: readonly Sentence[];
}

export interface NamedTreebank extends Required<Corpus> {
  /** The known language to start from: its own, or one that its text passes for. */
  readonly relative?: string;
}

/** Stands for the code of a language that is new and has no name. */
const UNNAMED = 'own';

/** Each sentence once, and each treebank with a code. One that had none is in the known language that its text passes for, or else in a new one. */
export function forTextTools(
  { languages, variants }: TextTools,
  treebanks: readonly Corpus[],
): NamedTreebank[] {
  const guesser = lazy(() => new LanguageGuesser(languages, variants));
  const passesFor = (sentences: readonly Sentence[]): string | undefined => {
    if (languages.length === 0) return undefined;
    const stride = Math.ceil(sentences.length / 100);
    const texts = sentences.filter((_, index) => index % stride === 0).map(spelledText);
    const codes = guesser()
      .guess(texts)
      .flatMap(({ code, isKnown }) => (isKnown ? code : []));
    return codes.find((code) => 2 * codes.filter((other) => other === code).length > texts.length);
  };
  // A word whose sentence is there twice would never seem new, and nothing be learned for new words.
  const twins = twinsIn(treebanks.map(({ sentences }) => sentences));
  const distinct = treebanks
    .map(({ language, sentences }) => ({
      language,
      sentences: sentences.filter((sentence) => !twins.has(sentence)),
    }))
    .filter(({ sentences }) => sentences.length > 0);
  let unnamed = 0;
  return distinct.map(({ language, sentences }) => {
    const relative = languages.some(({ code }) => code === language)
      ? language
      : passesFor(sentences);
    return {
      language: language ?? relative ?? `${UNNAMED}${++unnamed > 1 ? unnamed : ''}`,
      relative,
      sentences,
    };
  });
}

const PACE: Pace = { rate: 0.06, leastSlope: 0.04, storedUnit: 1 / 32 };
const EPOCHS = 3;
/** A smaller treebank is read twice as often, and leaves a known language's profile as it is. */
const FEW_WORDS = 10_000;
/** A tokenizer that has been trained before reads no more words than this, which bounds the time. */
const MOST_FINE_TUNING_WORDS = 200_000;

/**
 * Teaches the text tools to tell these treebanks' languages and to tokenize them. Of several in one
 * language, the first sets the conventions. It yields often, so that it can be paused.
 */
export function* learnTokenizer(
  base: TextTools,
  treebanks: readonly NamedTreebank[],
  seed: number,
): Generator<void, TextTools> {
  const languages = new Map(base.languages.map((language) => [language.code, language]));
  let { varieties } = base;
  const passages: (TextPassage & { readonly counts: ReadonlyMap<string, number> })[] = [];
  for (const code of new Set(treebanks.map(({ language }) => language))) {
    const alike = treebanks.filter(({ language }) => language === code);
    const all = alike.flatMap(({ sentences }) => sentences);
    const variety = languages.get(alike[0].relative ?? code)?.variety ?? varieties++;
    languages.set(code, learnLanguage(base, { code, variety }, all));
    const counts = formCounts(all, base.variants);
    alike.forEach(({ sentences }, index) => {
      const own = index === 0 ? variety : varieties++;
      for (const passage of passagesOf(sentences, own)) passages.push({ ...passage, counts });
    });
    yield;
  }
  const tools: TextTools = {
    ...base,
    languages: [...languages.values()],
    varieties,
    expansions: withExpansionsIn(passages, base),
  };

  const random = seededRandom(seed);
  const words = wordCount(treebanks.flatMap(({ sentences }) => sentences));
  const usual = words < FEW_WORDS ? 2 * EPOCHS : EPOCHS;
  const epochs = base.varieties > 0 ? Math.min(usual, MOST_FINE_TUNING_WORDS / words) : usual;
  const plan = Array.from({ length: Math.ceil(epochs) }, () => shuffled(passages, random))
    .flat()
    .slice(0, Math.ceil(epochs * passages.length));
  const learner = new ClassifierLearner(base.tokenizer, PACE, weightsFor(words));
  for (const passage of plan) {
    for (const example of tokenizerExamples(tools, passage, passage.counts)) learner.learn(example);
    yield;
  }
  return { ...tools, tokenizer: learner.result() };
}

function weightsFor(words: number): number {
  return words > 500_000 ? 2 ** 22 : 2 ** 19;
}

function learnLanguage(
  { languages, variants }: TextTools,
  { code, variety }: Pick<Language, 'code' | 'variety'>,
  sentences: readonly Sentence[],
): Language {
  const words = wordCount(sentences);
  const known = languages.find((language) => language.code === code);
  if (known && words < FEW_WORDS) return { ...known, isOwn: true };
  return {
    code,
    variety,
    isOwn: languages.length > 0,
    words,
    ...learnProfile(sentences, variants),
  };
}

function withExpansionsIn(
  passages: readonly TextPassage[],
  base: TextTools,
): TextTools['expansions'] {
  const expansions = new Map(base.expansions);
  for (const { variety, sentences } of passages) {
    for (const token of sentences.flatMap(tokensOf)) {
      const words = expansionOf(token);
      if (!words) continue;
      const key = keyOf(variety, respelled(token.form, base.variants).toLowerCase());
      const known = expansions.get(key) ?? [];
      if (!known.some((other) => other.join(' ') === words.join(' ')))
        expansions.set(key, [...known, words]);
    }
  }
  return expansions;
}
