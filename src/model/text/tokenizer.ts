import type { Classifier } from './classifier';
import { Letters, tidied } from './letters';
import { expansionQuestion, gapQuestions, GAPS, sentenceQuestions, type Token } from './questions';
import { keyOf, varietyOf, type TextTools } from './text-tools';

/** A longer run of tokens is cut where a sentence is likeliest to start, so that it can be parsed. */
const MOST_TOKENS = 200;
/** So many tokens of so many words still make a sentence that is analysed. */
const MOST_WORDS_IN_TOKEN = 5;

/** The sentences of a paragraph. Their tokens spell it in NFC, white space aside. */
export function tokenize(tools: TextTools, paragraph: string): Token[][] {
  const text = tidied(paragraph);
  if (text === '') return [];
  const variety = varietyOf(tools, text);
  const tokens = expanded(tools, findTokens(tools.tokenizer, new Letters(text), variety), variety);
  return findSentences(tools.tokenizer, tokens, variety);
}

function findTokens(classifier: Classifier, letters: Letters, variety: number): Token[] {
  const { text, starts, ends, count } = letters;
  const questionAt = gapQuestions(letters, variety);
  const tokens: Token[] = [];
  let cuts = [0];
  for (let letter = 1; letter <= count; letter++) {
    const gap = letter < count ? GAPS[classifier.choose(questionAt(letter))] : 'token';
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
function expanded(tools: TextTools, tokens: readonly Token[], variety: number): Token[] {
  return tokens.map((token, index) => {
    const expansions = tools.expansions.get(keyOf(variety, token.form.toLowerCase()));
    if (!expansions) return token;
    const choice = tools.tokenizer.choose(expansionQuestion(tokens, index, expansions, variety));
    return choice === 0 ? token : { ...token, words: inCaseOf(token.form, expansions[choice - 1]) };
  });
}

function inCaseOf(form: string, words: readonly string[]): readonly string[] {
  if (/^\p{Lu}{2}/u.test(form)) return words.map((word) => word.toUpperCase().normalize());
  return /^\p{Lu}/u.test(form) ? words.with(0, capitalized(words[0])) : words;
}

export function capitalized(word: string): string {
  return word.replace(/^./u, (first) => first.toUpperCase()).normalize();
}

function findSentences(
  classifier: Classifier,
  tokens: readonly Token[],
  variety: number,
): Token[][] {
  const questionAt = sentenceQuestions(tokens, variety);
  const odds = tokens.map((_, token) => {
    const [no, yes] = token === 0 ? [0, 0] : classifier.scores(questionAt(token));
    return yes - no;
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
