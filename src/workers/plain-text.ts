import { ParagraphReader, type Paragraph } from '../inference/text/paragraphs';
import { sourceOf, type Split } from '../inference/text/sentences';
import { readSentence, type Stream } from '../conllu/read';
import { spelledText, type PlacedSentence } from '../conllu/sentence';
import type { LanguageGuess } from '../model/text/languages';
import type { Analyzer, SentenceInLanguage } from './analyzer';

/** So much text is tokenized at once, and tells the language of its shorter pieces. */
const BATCH_CHARACTERS = 8000;

export interface LanguageOptions {
  /** One of the model's. Without it, the language is guessed. */
  readonly language?: string;
  /** Called for each paragraph or sentence that is in none of the model's languages. */
  readonly onUnknown?: (text: string, nearest: string) => void;
  readonly signal?: AbortSignal;
}

export interface TextOptions extends LanguageOptions {
  readonly split?: Split;
}

/** The sentences of a text, in words with no tags or tree, numbered from 1. Memory stays bounded. */
export async function* tokenized(
  analyzer: Analyzer,
  text: Stream<string>,
  options: TextOptions = {},
): AsyncGenerator<SentenceInLanguage> {
  let [line, number] = [0, 0];
  const batches = inLanguages(analyzer, paragraphsOf(text), ({ text }) => text, options);
  for await (const paragraphs of batches) {
    for (const bare of await analyzer.tokenize(paragraphs, options.split, options.signal)) {
      const sentence = readSentence(sourceOf(bare, String(++number)));
      yield { sentence, line, number, language: bare.language };
      line += sentence.lineCount;
    }
  }
}

/** The sentences of a text, each with its likeliest tags, lemmas and tree. */
export async function* parsed(
  analyzer: Analyzer,
  text: Stream<string>,
  options: TextOptions = {},
): AsyncGenerator<SentenceInLanguage> {
  for await (const [placed, outcome] of analyzer.stream(
    'parse',
    { decoder: 'best', keep: false, retag: true },
    tokenized(analyzer, text, options),
    options.signal,
  )) {
    yield 'result' in outcome ? { ...placed, sentence: readSentence(outcome.result) } : placed;
  }
}

/** For tagging a treebank: a short sentence tells its language less well than its neighbours do. */
export async function* withLanguages(
  analyzer: Analyzer,
  sentences: Stream<PlacedSentence>,
  options: LanguageOptions = {},
): AsyncGenerator<SentenceInLanguage> {
  const textOf = ({ sentence }: PlacedSentence): string => spelledText(sentence);
  for await (const batch of inLanguages(analyzer, sentences, textOf, options)) yield* batch;
}

async function* inLanguages<Item>(
  analyzer: Analyzer,
  items: Stream<Item>,
  textOf: (item: Item) => string,
  { language, onUnknown, signal }: LanguageOptions,
): AsyncGenerator<(Item & { language?: LanguageGuess })[]> {
  for await (const batch of batchesOf(items, (item) => textOf(item).length)) {
    const texts = batch.map(textOf);
    const guesses = language
      ? texts.map(() => ({ code: language, isKnown: true }))
      : await analyzer.guessLanguages(texts, signal);
    guesses.forEach(
      (guess, index) => guess?.isKnown === false && onUnknown?.(texts[index], guess.code),
    );
    yield batch.map((item, index) => ({ ...item, language: guesses[index] }));
  }
}

async function* paragraphsOf(text: Stream<string>): AsyncGenerator<Paragraph> {
  const reader = new ParagraphReader();
  for await (const piece of text) yield* reader.push(piece);
  yield* reader.end();
}

/** A short last batch joins the one before, so that it has company too. */
async function* batchesOf<Item>(
  items: Stream<Item>,
  lengthOf: (item: Item) => number,
): AsyncGenerator<Item[]> {
  let [full, batch]: Item[][] = [[], []];
  let characters = 0;
  for await (const item of items) {
    batch.push(item);
    characters += lengthOf(item) + 1;
    if (characters < BATCH_CHARACTERS) continue;
    if (full.length > 0) yield full;
    [full, batch, characters] = [batch, [], 0];
  }
  yield [...full, ...batch];
}
