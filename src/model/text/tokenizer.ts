import type { Classifier } from '../classifier';
import type { LetterVariants } from '../letter-variants';
import { capitalized, Letters, tidied, withFormatAttached } from './letters';
import {
  expansionQuestion,
  gapQuestions,
  GAPS,
  keyOf,
  respelledTokens,
  sentenceQuestions,
  type Gap,
  type Token,
} from './questions';
import { followsAbbreviation, ruledGaps } from './rules';
import { wordFeatures } from './word-features';

/** How one text is to be cut. */
interface TokenizerSetup {
  readonly tokenizer: Classifier;
  readonly variety: number;
  readonly expansions: ReadonlyMap<string, readonly (readonly string[])[]>;
  readonly variants: LetterVariants;
  /** Of a form, in the language's treebanks. Version 1 has no such list, and follows no rules. */
  readonly timesSeen?: (form: string) => number;
}

/** Those that the tokenizer is to find. The others are the user's. */
export type Boundaries = 'sentences' | 'tokens' | 'none';

/** A longer run of tokens is cut where a sentence is likeliest to start, so that it can be parsed. */
const MOST_TOKENS = 200;
/** So many tokens of so many words still make a sentence that is analysed. */
const MOST_WORDS_IN_TOKEN = 5;

/** The sentences of a text. Their tokens spell it in NFC, white space aside. */
export function tokenize(
  conventions: TokenizerSetup,
  given: string,
  boundaries: Boundaries,
): Token[][] {
  const isPlain = !conventions.timesSeen && boundaries === 'sentences';
  const text = isPlain ? tidied(given) : withFormatAttached(tidied(given));
  if (text === '') return [];
  if (boundaries === 'none')
    return [text.split(' ').map((form) => ({ form, spaceAfter: true, words: [form] }))];
  const tokens = expanded(conventions, findTokens(conventions, text));
  return boundaries === 'sentences' ? findSentences(conventions, tokens) : [tokens];
}

function findTokens(
  { tokenizer, variety, variants, timesSeen }: TokenizerSetup,
  text: string,
): Token[] {
  const letters = new Letters(text, timesSeen && variants);
  const { starts, ends, count } = letters;
  const questionAt = gapQuestions(letters, variety);
  const ruled = timesSeen ? ruledGaps(letters) : [];
  const ofWords = timesSeen && wordFeatures(letters, variety, timesSeen);
  let wordStart = 0;
  const gapBefore = (letter: number): Gap =>
    GAPS[tokenizer.choose(questionAt(letter, ofWords?.(letter, wordStart)))];
  const tokens: Token[] = [];
  let cuts = [0];
  for (let letter = 1; letter <= count; letter++) {
    const gap = letter < count ? (ruled[letter] ?? gapBefore(letter)) : 'token';
    if (gap !== 'none') wordStart = letter;
    if (gap === 'word' && cuts.length < MOST_WORDS_IN_TOKEN) cuts.push(starts[letter]);
    if (gap !== 'token') continue;
    const end = ends[letter - 1];
    const form = text.slice(cuts[0], end);
    const words = cuts.map((cut, index) => text.slice(cut, cuts[index + 1] ?? end));
    // A word may hold a space, as in Vietnamese, but a multiword token may not.
    tokens.push({
      form,
      spaceAfter: letters.hasSpaceBefore(letter),
      words: form.includes(' ') ? [form] : words,
    });
    cuts = [starts[letter]];
  }
  return tokens;
}

/** Opens the multiword tokens whose words are not simply their parts, as "au" is "à le". */
function expanded(conventions: TokenizerSetup, tokens: readonly Token[]): Token[] {
  const { tokenizer, variety, variants } = conventions;
  const read = respelledTokens(tokens, variants);
  return tokens.map((token, index) => {
    const expansions = conventions.expansions.get(keyOf(variety, read[index].form.toLowerCase()));
    if (!expansions) return token;
    const choice = tokenizer.choose(expansionQuestion(read, index, expansions, variety));
    return choice === 0 ? token : { ...token, words: inCaseOf(token.form, expansions[choice - 1]) };
  });
}

function inCaseOf(form: string, words: readonly string[]): readonly string[] {
  if (/^\p{Lu}{2}/u.test(form)) return words.map((word) => word.toUpperCase().normalize());
  return /^\p{Lu}/u.test(form) ? words.with(0, capitalized(words[0])) : words;
}

function findSentences(
  { tokenizer, variety, variants, timesSeen }: TokenizerSetup,
  tokens: readonly Token[],
): Token[][] {
  const read = respelledTokens(tokens, variants);
  const questionAt = sentenceQuestions(read, variety);
  const odds = tokens.map((_, token) => {
    const [no, yes] = token === 0 ? [0, 0] : tokenizer.scores(questionAt(token));
    return yes > no && timesSeen && followsAbbreviation(read, token, timesSeen) ? 0 : yes - no;
  });
  const sentences: Token[][] = [];
  for (let start = 0, end = 1; start < tokens.length; end++) {
    if (end - start > MOST_TOKENS) {
      const candidates = odds.slice(start + MOST_TOKENS / 10, end);
      end = start + MOST_TOKENS / 10 + candidates.lastIndexOf(Math.max(...candidates));
    } else if (end < tokens.length && odds[end] <= 0) continue;
    sentences.push(tokens.slice(start, end));
    start = end;
  }
  return sentences;
}
