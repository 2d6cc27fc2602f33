import { describe, expect, it } from 'vitest';
import { readSentence } from '../../src/conllu/read';
import { spelledText, type Sentence } from '../../src/conllu/sentence';
import { LanguageGuesser } from '../../src/model/text/languages';
import { untrainedTextTools, type TextTools } from '../../src/model/text/text-tools';
import { forTextTools, learnTokenizer, type Corpus } from '../../src/model/training/text-learning';
import { twinsIn, variantsIn } from '../../src/model/training/variant-learning';
import { finished, inflecting } from '../support/invented-language';

const LETTERS = { aa: 'ptkmnls', bb: 'bdgvzjh', cc: 'cfqwxyθ' };
const text = (code: keyof typeof LETTERS, count: number) => inflecting(count, 9, LETTERS[code]);
const treebank = (language: keyof typeof LETTERS, count = 100) => ({
  language,
  sentences: inflecting(count, 1, LETTERS[language]),
});
const taught = (base: TextTools, ...treebanks: Corpus[]) =>
  finished(learnTokenizer(base, forTextTools(base, treebanks), 0));
const tools = taught(untrainedTextTools(), treebank('aa'), treebank('bb', 90));
const guessed = (texts: string[], by = tools) =>
  new LanguageGuesser(by.languages, by.variants)
    .guess(texts)
    .map(({ code, isKnown }) => isKnown && code);
const spelled = (...sentences: Sentence[][]) => sentences.flat().map(spelledText);

describe('the language of a text', () => {
  it('is told for each piece', () => {
    expect(guessed(spelled(text('aa', 2), text('bb', 1)))).toEqual(['aa', 'aa', 'bb']);
  });

  it('is its neighbours’ where a piece is too short to tell', () => {
    for (const code of ['aa', 'bb'] as const)
      expect(guessed(['pe', '1999', ...spelled(text(code, 1))])).toEqual([code, code, code]);
  });

  it('is its treebank’s usual one, unless it clearly says otherwise', () => {
    const guesser = new LanguageGuesser(tools.languages, tools.variants);
    const under = (usual: string) =>
      ['1999', ...spelled(text('aa', 1))].map((one) => guesser.guess([one], usual)[0].code);
    expect([under('aa'), under('bb'), under('zz')]).toEqual([
      ['aa', 'aa'],
      ['bb', 'aa'],
      ['aa', 'aa'],
    ]);
  });

  it('may be unknown, until it is taught', () => {
    const texts = spelled(text('cc', 5));
    expect(new Set(guessed(texts))).toEqual(new Set([false]));
    const own = taught(tools, treebank('cc', 12));
    expect(new Set(guessed(texts, own))).toEqual(new Set(['cc']));
    expect(new Set(guessed(spelled(text('aa', 5)), own))).toEqual(new Set(['aa']));
  });
});

it('a treebank starts from the language that it passes for, and takes its code if it has none', () => {
  const [known, unknown] = [text('bb', 20), text('cc', 20)];
  expect(
    forTextTools(tools, [
      { sentences: known },
      { language: 'my', sentences: known },
      { sentences: unknown },
    ]),
  ).toMatchObject([
    { language: 'bb', relative: 'bb' },
    { language: 'my', relative: 'bb' },
    { language: 'own', relative: undefined },
  ]);
});

describe('a treebank in a second orthography', () => {
  const { sentences } = treebank('aa', 120);
  const twins = sentences.map(({ source }) => readSentence(source.replaceAll('k', 'κ')));

  it('teaches which letters are variants', () => {
    expect(variantsIn(twinsIn([sentences, twins]))).toEqual({ κ: 'k' });
    expect(variantsIn(twinsIn([sentences, twins.slice(0, 20)]))).toEqual({});
  });

  it('is not counted twice', () => {
    expect(forTextTools(tools, [{ sentences }, { sentences: twins }])).toHaveLength(1);
  });
});
