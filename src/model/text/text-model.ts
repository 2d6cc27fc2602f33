import { LRUCache } from 'lru-cache';
import { spelledText, type Sentence } from '../../conllu/sentence';
import { lazy } from '../../trees/lazy';
import { readMorphology, type Morphology } from '../morphology/morphology';
import { analyse, type GivenCells, type WordAnalysis } from '../morphology/tagger';
import { countOf, lexiconKey } from '../morphology/words';
import type { StoredTensors } from '../quantized';
import type { TagProbabilities } from '../tag-probabilities';
import { LanguageGuesser, type LanguageGuess } from './languages';
import { tidied } from './letters';
import type { Token } from './questions';
import type { TextTools } from './text-tools';
import { tokenize, type Boundaries } from './tokenizer';
import { lemmatize } from './version-1/lemmatizer';
import { chooseTags } from './version-1/tagger';
import { varietyOf, type FirstTextTools } from './version-1/text-tools';

/** A model's text tools at work, whichever version stored them. */
export interface TextModel {
  /** For neighbouring paragraphs or sentences. Undefined if the model has no names for its languages. */
  guessLanguages(texts: readonly string[]): (LanguageGuess | undefined)[];
  /** The code of the language that a sentence is plainly in, by its own words alone. */
  recognize(sentence: Sentence): string | undefined;
  tokenize(text: string, language: LanguageGuess | undefined, boundaries: Boundaries): Token[][];
  /**
   * @param fold In an adapted model, the one that may judge the sentence.
   * @param usual Without a `language`, the sentence is in this one unless it clearly says otherwise.
   */
  taggerFor(
    sentence: Sentence,
    language: LanguageGuess | undefined,
    fold: number,
    usual?: string,
  ): SentenceTagger;
}

export interface SentenceTagger {
  /** Undefined in an unknown language, and in version 1. */
  readonly morphology?: Morphology;
  /** @param opinions The network's, for each word. */
  analyse(given: readonly GivenCells[], opinions: readonly TagProbabilities[]): WordAnalysis[];
}

/** @param folds In an adapted model, each fold's morphology of the language that it was adapted to. */
export function textModel(
  tools: TextTools,
  folds: { readonly language?: string; readonly morphologies: readonly StoredTensors[] },
): TextModel {
  const { languages, variants } = tools;
  const guesser = lazy(() => new LanguageGuesser(languages, variants));
  const unpacked = new LRUCache<StoredTensors, Morphology>({
    max: 16,
    memoMethod: (stored) => readMorphology(stored, variants),
  });
  const morphologyOf = (language?: LanguageGuess, fold = 0): Morphology | undefined => {
    if (!language?.isKnown) return undefined;
    const own = language.code === folds.language ? folds.morphologies[fold] : undefined;
    const stored = own ?? tools.morphologies.get(language.code);
    return stored && unpacked.memo(stored);
  };
  const guessLanguages = (
    texts: readonly string[],
    usual?: string,
  ): (LanguageGuess | undefined)[] =>
    languages.length > 0 ? guesser().guess(texts, usual) : texts.map(() => undefined);

  return {
    guessLanguages,
    recognize: (sentence) =>
      languages.length > 0 ? guesser().recognize(spelledText(sentence)) : undefined,
    tokenize(text, language, boundaries) {
      const variety = languages.find(({ code }) => code === language?.code)?.variety ?? 0;
      const lexicon = lazy(() => morphologyOf(language && { ...language, isKnown: true })?.lexicon);
      const timesSeen = (form: string): number =>
        countOf(lexicon()?.entriesOf(lexiconKey(form, variants)) ?? []);
      // Another language's contractions would put words there that the text lacks.
      const expansions = language?.isKnown ? tools.expansions : new Map<string, never>();
      return tokenize({ ...tools, variety, expansions, timesSeen }, text, boundaries);
    },
    taggerFor(sentence, given, fold, usual) {
      // An adapted model serves one treebank.
      const adapted = folds.language && { code: folds.language, isKnown: true };
      const language = given ?? (adapted || guessLanguages([spelledText(sentence)], usual)[0]);
      const morphology = morphologyOf(language, fold);
      return morphology?.tagSet.partsOfSpeech.length
        ? { morphology, analyse: (cells, opinions) => analyse(morphology, cells, opinions) }
        : { analyse: uposAlone };
    },
  };
}

/** Parts of speech carry over to an unknown language after a fashion. Features and lemmas do not. */
function uposAlone(
  given: readonly GivenCells[],
  opinions: readonly TagProbabilities[],
): WordAnalysis[] {
  return given.map(({ lemma = '_', upos, xpos = '_', feats = '_' }, index) => ({
    lemma,
    upos: upos ?? opinions[index].upos(1).at(0)?.tag ?? '_',
    xpos,
    feats,
  }));
}

export function firstTextModel(tools: FirstTextTools): TextModel {
  return {
    guessLanguages: (texts) => texts.map(() => undefined),
    recognize: () => undefined,
    tokenize: (text, _, boundaries) =>
      tokenize(
        { ...tools, variety: varietyOf(tools, tidied(text)), variants: {} },
        text,
        boundaries,
      ),
    taggerFor: (sentence) => ({
      analyse(given, opinions) {
        const variety = varietyOf(tools, spelledText(sentence));
        const words = given.map(({ form, upos = '_' }) => ({ form, upos }));
        const tagged = chooseTags(tools, words, opinions, variety).map((chosen, index) => ({
          ...chosen,
          feats: given[index].feats ?? chosen.feats,
        }));
        return lemmatize(tools, tagged, variety).map((lemma, index) => ({
          lemma: given[index].lemma ?? lemma,
          upos: tagged[index].upos,
          xpos: given[index].xpos ?? '_',
          feats: tagged[index].feats,
        }));
      },
    }),
  };
}
