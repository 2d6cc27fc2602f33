import { hasSpaceAfter, surfaceTokens, wordRange, type Sentence } from '../../conllu/sentence';
import { lazy } from '../../trees/lazy';
import type { Example } from '../classifier';
import { hidesWords } from '../hidden-words';
import type { LetterVariants } from '../letter-variants';
import { lexiconKey } from '../morphology/words';
import { Letters, tidied } from '../text/letters';
import {
  expansionQuestion,
  gapQuestions,
  GAPS,
  keyOf,
  respelledTokens,
  sentenceQuestions,
  type Gap,
  type Token,
} from '../text/questions';
import type { TextTools } from '../text/text-tools';
import { wordFeatures } from '../text/word-features';

/** Sentences that follow one another, as running text would have them. */
export interface TextPassage {
  readonly variety: number;
  readonly sentences: readonly Sentence[];
}

const MOST_SENTENCES = 8;

/**
 * A passage ends where a paragraph does. Treebanks that mark none, or one at each sentence, must
 * teach sentence boundaries too, so every other such end is passed over if it has punctuation.
 */
export function passagesOf(sentences: readonly Sentence[], variety: number): TextPassage[] {
  const passages: Sentence[][] = [];
  sentences.forEach((sentence, index) => {
    if (hidesWords(sentence)) return;
    const last = passages.at(-1);
    const startsParagraph = sentence.comments.some(({ text }) => /^#\s*new(par|doc)\b/.test(text));
    const mayRunOn =
      index % 2 === 1 &&
      /\p{Sentence_Terminal}$/u.test(sentences[index - 1].words.at(-1)?.form ?? '');
    if (last && last.length < MOST_SENTENCES && (!startsParagraph || mayRunOn)) last.push(sentence);
    else passages.push([sentence]);
  });
  return passages.map((sentences) => ({ variety, sentences }));
}

export function tokensOf(sentence: Sentence): Token[] {
  return surfaceTokens(sentence)
    .map((row) => {
      const [first, last] = wordRange(row);
      const words = row.kind === 'multiword' ? sentence.words.slice(first - 1, last) : [row];
      return {
        form: tidied(row.form),
        spaceAfter: hasSpaceAfter(row),
        words: words.map(({ form }) => tidied(form)),
      };
    })
    .filter(({ form, words }) => form !== '' && words.length > 0 && !words.includes(''));
}

/** The words of a multiword token, in lower case, unless they are simply its parts. */
export function expansionOf({ form, words }: Token): string[] | undefined {
  const isPlain = words.length < 2 || words.join('') === form || form.includes(' ');
  return isPlain ? undefined : words.map((word) => word.toLowerCase().normalize());
}

/** How often each form occurs, by its `lexiconKey`. */
export function formCounts(
  sentences: readonly Sentence[],
  variants: LetterVariants,
): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { form } of sentences.flatMap(({ words }) => words)) {
    const key = lexiconKey(form, variants);
    counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
}

/**
 * Every question that the tokenizer would ask about the passage, with its answer.
 * @param counts Of the forms of its language. Its own are taken off, so that its new words are new.
 */
export function* tokenizerExamples(
  tools: TextTools,
  { variety, sentences }: TextPassage,
  counts: ReadonlyMap<string, number>,
): Generator<Example> {
  const bySentence = sentences.map(tokensOf).filter((tokens) => tokens.length > 0);
  // Where a script leaves no space between sentences, people put one or a line end there all the same.
  const tokens = bySentence.flatMap((own, index) =>
    index % 2 === 1 ? own.with(-1, { ...own[own.length - 1], spaceAfter: true }) : own,
  );
  const { text, gaps } = spelled(tokens);
  const letters = new Letters(text, tools.variants);
  const gapAt = gapQuestions(letters, variety);
  const own = lazy(() => formCounts(sentences, tools.variants));
  const ofWords = wordFeatures(letters, variety, (form) => {
    const key = lexiconKey(form, tools.variants);
    return (counts.get(key) ?? 0) - (own().get(key) ?? 0);
  });
  for (let letter = 1, wordStart = 0; letter < letters.count; letter++) {
    const { features, options } = gapAt(letter, ofWords(letter, wordStart));
    const gap = gaps.get(letters.starts[letter]) ?? 'none';
    yield { features, options, answer: GAPS.indexOf(gap) };
    if (gap !== 'none') wordStart = letter;
  }

  let total = 0;
  const sentenceStarts = new Set(bySentence.map(({ length }) => (total += length)));
  const read = respelledTokens(tokens, tools.variants);
  const sentenceAt = sentenceQuestions(read, variety);
  for (const [index, token] of tokens.entries()) {
    if (index > 0) yield { ...sentenceAt(index), answer: Number(sentenceStarts.has(index)) };
    const expansions = tools.expansions.get(keyOf(variety, read[index].form.toLowerCase()));
    if (!expansions) continue;
    const own = expansionOf(token)?.join(' ');
    const answer = 1 + expansions.findIndex((words) => words.join(' ') === own);
    yield { ...expansionQuestion(read, index, expansions, variety), answer };
  }
}

/** The text, and what ends before each offset. */
function spelled(tokens: readonly Token[]): { text: string; gaps: Map<number, Gap> } {
  const gaps = new Map<number, Gap>();
  let text = '';
  for (const { form, words, spaceAfter } of tokens) {
    let offset = text.length;
    if (words.join('') === form)
      for (const word of words.slice(0, -1)) gaps.set((offset += word.length), 'word');
    gaps.set(text.length, 'token');
    text += spaceAfter ? `${form} ` : form;
  }
  return { text: text.trimEnd(), gaps };
}
