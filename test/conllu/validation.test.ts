import { describe, expect, it } from 'vitest';
import { readSentences } from '../../src/conllu/read';
import { FileValidator, languageOfFile, TreebankRegister } from '../../src/conllu/validation';
import { guidelineUrl, UNIVERSAL_RELATIONS, UNIVERSAL_TAGS } from '../../src/conllu/vocabulary';
import { CLEAN, codesOf, FORMS, OWLS, sentence, validate, withColumns } from './samples';

const SUD = sentence(
  '1 Owls NOUN 2 subj',
  '2 can AUX 0 root',
  '3 hoot VERB 2 comp:aux',
  '4 now ADV 3 mod@time',
);
const UNPARSED = sentence('1 Frogs NOUN', '2 croak VERB');
const labelled = (...rows: string[]) =>
  sentence('1 a NOUN 0 root', ...rows.map((row, index) => `${index + 2} w ${row}`));

describe('schemes', () => {
  it.each([
    ['sud', SUD],
    [
      'conll-x',
      '1\tOwls\towl\tN\tNN\tpl\t2\tSBJ\t_\t_\n2\thoot\thoot\tV\tVB\tpres\t0\tROOT\t_\t_\n3\t.\t.\tZ\tZ\t_\t0\tP\t_\t_\n\n',
    ],
    ['ud-v1', labelled('NOUN 1 dobj', 'PART 1 neg', 'AUX 1 auxpass', 'PROPN 1 name', 'CONJ 1 mwe')],
    ['other-labels', labelled('NOUN 1 Sb', 'NOUN 1 Obj', 'ADJ 1 Atr', 'ADJ 1 Atr', 'ADV 1 Adv')],
    ['conllu-plus', withColumns(OWLS, ['id', 'form', 'head'])],
  ])('spares a file in %s the tests of UD, and says so', (scheme, text) => {
    const { violations, coverage } = validate(text);
    expect(violations).toEqual([]);
    expect(coverage).toMatchObject({ scheme, level: 2 });
    expect(coverage.description).toMatch(/^Checked at level 2 of 5; no tests of .*because/);
    expect(codesOf(text, { strict: true })).not.toEqual([]);
  });

  it('holds a file that is known as UD to UD, unless another scheme is declared', () => {
    const codes = (name: string, scheme?: 'ud' | 'sud') =>
      validate(SUD, { scheme }, name).violations.map(({ code }) => code);
    expect(codes('xx_owls-ud-dev.conllu')).toContain('unknown-udeprel');
    expect(codes('owls.conllu', 'ud')).toContain('unknown-udeprel');
    expect(codes('xx_owls-sud-dev.conllu')).toEqual([]);
    expect(codes('xx_owls-ud-dev.conllu', 'sud')).toEqual([]);
    expect(validate(UNPARSED, { scheme: 'ud' }).violations).toEqual([]);
  });

  it('still checks the trees of another scheme', () => {
    expect(codesOf(SUD.replace('2\tsubj', '9\tsubj'))).toEqual(['unknown-head']);
  });

  it('takes a few unknown labels in a small file for mistakes', () => {
    expect(codesOf(sentence('1 Owls NON 2 subj', '2 hoot VRB 0 root', '3 now ADV 2 adv'))).toEqual([
      'unknown-upos',
      'unknown-udeprel',
      'unknown-upos',
      'unknown-udeprel',
    ]);
  });

  it('passes a file that is not parsed yet, unless strict', () => {
    const { violations, coverage } = validate(UNPARSED);
    expect(violations).toEqual([]);
    expect(coverage.description).toContain('no sentence is parsed yet');
    expect(codesOf(UNPARSED, { strict: true })).toEqual(['invalid-head']);
  });

  it('fails a partly parsed file once', () => {
    const { violations, coverage } = validate(
      UNPARSED + OWLS + UNPARSED.replace('Frogs-', 'more-'),
    );
    expect(violations).toMatchObject([
      { code: 'invalid-head', sentence: 1, message: expect.stringContaining('1 more') },
    ]);
    expect(coverage.description).toContain('2 of 3 sentences not parsed yet');
  });

  it('reports a partly parsed sentence once', () => {
    expect(codesOf(sentence('1 a X', '2 b X', '3 c X 0 root'))).toEqual(['invalid-head']);
  });
});

describe('options', () => {
  const text = `\n${sentence('1 hoot VRB 0 conj')}`;

  it('stops at the chosen level', () => {
    expect(codesOf(text, { level: 1 })).toEqual(['extra-empty-line']);
    expect(codesOf(text, { level: 2 })).toEqual(['extra-empty-line', 'unknown-upos']);
    expect(codesOf(text)).toEqual(['extra-empty-line', 'unknown-upos', '0-is-not-root']);
  });

  it.each([
    [{ level: 5 as const }, 'need the data folder'],
    [{ languageData: new Map() }, 'does not tell the language'],
  ])('says why levels 4 and 5 did not run', (options, reason) => {
    expect(validate(OWLS, options).coverage).toMatchObject({
      level: 3,
      description: expect.stringContaining(reason),
    });
  });

  it.each([
    ['qq_owls-ud-dev.conllu', {}, 5],
    ['qq_owls.conllu', { strict: true }, 5],
    ['qq_owls.conllu', { level: 4 as const }, 4],
    ['owls.conllu', { language: 'qq' }, 5],
    ['new_owls.conllu', {}, 3],
  ])('permits nothing in an unknown language, if one is meant: %s %o', (name, options, level) => {
    const { violations, coverage } = validate(OWLS, { ...options, languageData: new Map() }, name);
    expect(violations.map(({ code }) => code)).toEqual(
      level > 3 ? ['unknown-deprel', 'unknown-deprel'] : [],
    );
    expect(coverage).toMatchObject({ level, description: expect.stringContaining('no language') });
  });

  it('takes the language from the file name alone', () => {
    expect(
      ['UD_x/sme_giella-ud-dev.conllu', 'C:\\a\\en_ewt.conllu', 'my_data/notes.conllu'].map(
        languageOfFile,
      ),
    ).toEqual(['sme', 'en', undefined]);
  });
});

describe('violations', () => {
  it('name the line, sentence and word', () => {
    expect(validate(CLEAN.replace('\tCCONJ', '\tCONJ')).violations[0]).toMatchObject({
      line: 13,
      sentence: 2,
      word: 4,
      level: 2,
      severity: 'error',
    });
  });

  it('come once for a fault of the whole file', () => {
    expect(codesOf(FORMS['CR LF'](CLEAN))).toEqual(['non-unix-newline']);
    expect(codesOf(FORMS['a spreadsheet'](CLEAN))).toEqual(['spreadsheet-export']);
  });

  it('name the other file of the treebank that has an id', () => {
    const register = new TreebankRegister();
    const messages = [
      ['train', sentence('1 a X 0 root') + OWLS],
      ['dev', sentence('1 b X 0 root')],
      ['test', OWLS],
    ].flatMap(([name, text]) => {
      const validator = new FileValidator(name, {}, register);
      for (const placed of readSentences(text)) validator.push(placed);
      return validator.end().violations.map(({ message }) => `${name}: ${message}`);
    });
    expect(messages).toEqual(['test: Choose another id: sentence 2 of train has this one.']);
  });

  it('are found in a chain too deep for recursion', () => {
    const words = Array.from(
      { length: 20_000 },
      (_, index) => `${index + 1} w X ${index} ${index ? 'dep' : 'root'}`,
    );
    expect(codesOf(sentence(...words, '20001 x X 1 dep', '20002 . PUNCT 2 punct'))).toEqual([
      'punct-is-nonproj',
    ]);
  });
});

it('links each universal label to its guideline', () => {
  expect([UNIVERSAL_RELATIONS.size, UNIVERSAL_TAGS.size]).toEqual([37, 17]);
  expect(guidelineUrl('relation', 'aux:pass')).toBe(
    'https://universaldependencies.org/u/dep/aux_.html',
  );
  expect(guidelineUrl('feature', 'Number[psor]')).toBe(
    'https://universaldependencies.org/u/feat/Number.html',
  );
  expect(guidelineUrl('tag', '../x')).toBe('https://universaldependencies.org/u/pos/index.html');
});
