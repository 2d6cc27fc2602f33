import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readSentence } from '../../src/conllu/read';
import { applyRule, foldCase, ruleBetween } from '../../src/model/text/lemma-rules';
import { lemmatize } from '../../src/model/text/lemmatizer';
import {
  readTextTools,
  textTensors,
  untrainedTextTools,
  type TextTools,
} from '../../src/model/text/text-tools';
import { tokenize } from '../../src/model/text/tokenizer';
import { learnTextTools } from '../../src/model/training/text-learning';
import { seededRandom } from '../../src/trees/random';

/** Tokens are `form/lemma/UPOS`. `+` joins the words of a multiword token, `=` gives its own form, `~` leaves out the space. */
function sentenceOf(tokens: string[]) {
  let id = 1;
  const lines = tokens.flatMap((token) => {
    const misc = token.endsWith('~') ? 'SpaceAfter=No' : '_';
    const [parts, whole] = token.replace(/~$/, '').split('=');
    const words = parts.split('+').map((word) => word.split('/'));
    const row = (id: unknown, [form, lemma = form, upos = 'X']: string[], misc: string) =>
      [id, form, lemma, upos, '_', '_', '_', '_', '_', misc].join('\t');
    if (words.length === 1) return row(id++, words[0], misc);
    const form = whole ?? words.map(([form]) => form).join('');
    return [
      row(`${id}-${id + words.length - 1}`, [form, '_', '_'], misc),
      ...words.map((word) => row(id++, word, '_')),
    ];
  });
  return readSentence(`${lines.join('\n')}\n\n`);
}

/** An invented language, with conventions that no real one has taught the tools. */
function invented({ splitsHyphens }: { splitsHyphens: boolean }, letters = 'ptkmnls') {
  const random = seededRandom(1);
  const pick = (from: string) => from[Math.floor(random() * from.length)];
  const stem = () => pick(letters) + pick('aiu') + pick(letters) + pick('aiu');
  return Array.from({ length: 150 }, () => {
    const [verb, noun] = [stem(), stem()];
    const phrases = [
      [`${verb}ngo/${verb}r/VERB`],
      [`${noun}/${noun}/NOUN+'ee`],
      ['ze+lo=zo', stem()],
      ['bel bel'],
      splitsHyphens ? [`${stem()}~`, '-~', stem()] : [`${stem()}-${stem()}`],
    ].filter(() => random() < 0.6);
    return sentenceOf([stem(), ...phrases.flat(), `${stem()}~`, '§']);
  });
}

function learned(base: TextTools, ...treebanks: ReturnType<typeof invented>[]) {
  const learning = learnTextTools(base, treebanks, 0);
  for (;;) {
    const step = learning.next();
    if (step.done) return step.value;
  }
}

const spelled = (tools: TextTools, text: string) =>
  tokenize(tools, text).map((tokens) => tokens.map(({ words }) => words.join('+')).join('|'));

const tools = learned(untrainedTextTools(2 ** 18), invented({ splitsHyphens: true }));

describe('the tokenizer', () => {
  it('learns sentences, tokens, words with spaces and both kinds of multiword token', () => {
    expect(spelled(tools, "kima tulu'ee zo pasa lini§ sanu bel bel mita-kuku tapu§")).toEqual([
      "kima|tulu+'ee|ze+lo|pasa|lini|§",
      'sanu|bel bel|mita|-|kuku|tapu|§',
    ]);
  });

  it('gives the words of a multiword token its capital', () => {
    expect(spelled(tools, 'kima Zo pasa lini§')).toEqual(['kima|Ze+lo|pasa|lini|§']);
  });

  it('keeps apart the conventions of two treebanks', () => {
    const both = learned(
      untrainedTextTools(2 ** 18),
      invented({ splitsHyphens: true }),
      invented({ splitsHyphens: false }, 'fvwjhcd'),
    );
    expect(spelled(both, 'sanu mita-kuku tapu§')).toEqual(['sanu|mita|-|kuku|tapu|§']);
    expect(spelled(both, 'favu wija-huci dafu§')).toEqual(['favu|wija-huci|dafu|§']);
  });

  it('takes on the conventions of the treebank that it is taught last', () => {
    expect(
      spelled(learned(tools, invented({ splitsHyphens: false })), 'sanu mita-kuku tapu§'),
    ).toEqual(['sanu|mita-kuku|tapu|§']);
  });

  it('cuts text with no end in sight into sentences that can be parsed', () => {
    const lengths = tokenize(tools, 'kima '.repeat(1500)).map(({ length }) => length);
    expect(Math.max(...lengths)).toBeLessThanOrEqual(200);
    expect(lengths.reduce((sum, length) => sum + length)).toBe(1500);
  });

  it('is the same after being stored', () => {
    expect(isDeepStrictEqual(readTextTools(textTensors(tools)), tools)).toBe(true);
  });
});

describe('the lemmatizer', () => {
  it('applies a learned rule to a new word, by its tag', () => {
    const words = ['VERB', 'NOUN'].map((upos) => ({ form: 'zezengo', upos, feats: '_' }));
    expect(lemmatize(tools, words, 0)).toEqual(['zezer', 'zezengo']);
  });

  it('has a rule from any form to any lemma', () => {
    const word = fc
      .string({ unit: fc.constantFrom(...'abİß𐐀😀'), minLength: 1, maxLength: 8 })
      .map(foldCase);
    fc.assert(
      fc.property(word, word, (form, lemma) => applyRule(ruleBetween(form, lemma), form) === lemma),
      { seed: 1, numRuns: 500 },
    );
  });
});
