import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { cellSpan } from '../../src/conllu/cells';
import { applyEdits, setCells } from '../../src/conllu/edits';
import { refusalOf } from '../../src/conllu/limits';
import { readSentence, readSentences, SentenceReader } from '../../src/conllu/read';
import { attribute, COLUMNS, metadata, sentenceText } from '../../src/conllu/sentence';
import { hasData, readData } from '../support/data';
import {
  anyText,
  cellsOf,
  CLEAN,
  codesOf,
  FORMS,
  OWLS,
  SEEDED,
  sentence,
  withColumns,
} from './samples';

describe('any text', () => {
  it('is written back exactly', () => {
    fc.assert(
      fc.property(anyText, (text) => {
        expect(
          readSentences(text)
            .map(({ sentence }) => sentence.source)
            .join(''),
        ).toBe(text);
      }),
      SEEDED,
    );
  });

  it('reads the same in pieces of any size', () => {
    fc.assert(
      fc.property(anyText, fc.integer({ min: 1, max: 50 }), (text, size) => {
        const reader = new SentenceReader();
        const blocks = [];
        for (let start = 0; start < text.length; start += size)
          blocks.push(...reader.push(text.slice(start, start + size)));
        expect([...blocks, ...reader.end()]).toEqual(readSentences(text));
      }),
      SEEDED,
    );
  });
});

function expectEditable(text: string) {
  for (const { sentence } of readSentences(text)) {
    sentence.rows.forEach((row, index) => {
      for (const column of COLUMNS) {
        const { start, end } = cellSpan(sentence, row, column)!;
        expect(row.source.slice(start, end).replaceAll('""', '"')).toBe(row[column]);
      }
      const edited = applyEdits(
        sentence.source,
        setCells(sentence, row, { head: '9', lemma: 'a"b' }),
      );
      expect(readSentence(edited, sentence.layout).rows[index]).toMatchObject({
        head: '9',
        lemma: 'a"b',
        form: row.form,
        misc: row.misc,
      });
    });
  }
}

describe.each(Object.entries(FORMS))('a file with %s', (_, form) => {
  const text = form(CLEAN);

  it('has the rows and comments of the clean file', () => {
    expect(cellsOf(text)).toEqual(cellsOf(CLEAN));
    const sentences = readSentences(text).filter(({ number }) => number > 0);
    expect(
      sentences.map(({ sentence }) => [
        metadata(sentence, 'sent_id'),
        sentenceText(sentence),
        sentence.intact,
      ]),
    ).toEqual([
      ['a', '"Hoot, Zoë', true],
      ['b', 'We’re # and 🦉', true],
    ]);
  });

  it('knows where every cell stands', () => expectEditable(text));

  it('is reported', () => expect(codesOf(text)).not.toEqual([]));
});

describe('CoNLL-U Plus', () => {
  it('reads the same with the columns in any order', () => {
    const columns = [...COLUMNS, 'demo:tag'];
    fc.assert(
      fc.property(fc.shuffledSubarray(columns, { minLength: columns.length }), (order) => {
        const text = withColumns(CLEAN, order);
        expect(cellsOf(text)).toEqual(cellsOf(CLEAN));
        expect(codesOf(text)).toEqual([]);
        expectEditable(text);
      }),
      { ...SEEDED, numRuns: 40 },
    );
  });

  it('numbers the words when there is no ID column', () => {
    const [{ sentence }] = readSentences(withColumns(OWLS, ['form', 'head']));
    expect(sentence.words.map(({ id, form, upos }) => [id, form, upos])).toEqual([
      ['1', 'Owls', '_'],
      ['2', 'hoot', '_'],
    ]);
  });
});

describe('doubtful lines', () => {
  it('keeps quotes that may be the token itself', () => {
    const text = sentence('1 "a" X 0 root', '2 """" PUNCT 1 punct');
    expect(cellsOf(text)[0].map(([, form]) => form)).toEqual(['"a"', '""""']);
    expect(codesOf(text)).toEqual([]);
  });

  it('keeps a space in FORM between wide gaps', () => {
    expect(readSentence('1  New York  _  PROPN  _  _  0  root  _  _\n').words[0].form).toBe(
      'New York',
    );
  });

  it('does not take a space in FORM for a lost column', () => {
    const { rows, problems } = readSentence('1\t10 000\t10000\tNUM\t_\t0\troot\t_\t_\n');
    expect(rows).toEqual([]);
    expect(problems[0].message).toContain('this line has 9');
  });

  it('reads the first ten of too many columns', () => {
    const { words, problems } = readSentence('1\tGo\tgo\tVERB\t_\t_\t0\troot\t_\t_\tgo.01\n');
    expect(words[0]).toMatchObject({ form: 'Go', misc: '_' });
    expect(problems[0].message).toContain('global.columns');
  });

  it('does not take 1.0 for an empty node', () => {
    expect(readSentence(OWLS.replace('1\t', '1.0\t')).problems[0].code).toBe('invalid-word-id');
  });

  it('names the separator of a CSV file', () => {
    expect(readSentence('1;Go;go;VERB;_;_;0;root;_;_\n').problems[0].message).toContain('‘;’');
  });

  it('loses only the sentence that a broken line is in', () => {
    const blocks = readSentences(OWLS.replace('\tNOUN', '') + OWLS);
    expect(blocks.map(({ sentence }) => sentence.intact)).toEqual([false, true]);
  });

  it('finds an attribute by its whole name', () => {
    expect(attribute('CorrectSpaceAfter=No|Gloss=a=b', 'SpaceAfter')).toBeUndefined();
    expect(attribute('CorrectSpaceAfter=No|Gloss=a=b', 'Gloss')).toBe('a=b');
    expect(attribute('Gloss=a', '')).toBeUndefined();
  });
});

it.each([
  ['binary-data', 'PK\u0003\u0004\0\0\n\n'],
  ['line-too-long', `${'x'.repeat(1_000_001)}\n\n`],
  ['line-too-long', `${'語'.repeat(400_000)}\n\n`],
  ['sentence-too-long', `${'1\ta\n'.repeat(1_000_000)}\n`],
])('refuses a block as %s and reads on', (code, source) => {
  const [refused, next] = readSentences(source + OWLS);
  expect(refusalOf(refused.sentence)?.code).toBe(code);
  expect(refused.sentence.rows).toEqual([]);
  expect(next.sentence.words).toHaveLength(2);
  expect(codesOf(source + OWLS)).toEqual([code]);
});

describe.skipIf(!hasData)('the quirks', () => {
  const cases = hasData
    ? readData('quirks/expected.tsv')
        .trim()
        .split('\n')
        .slice(1)
        .map((line) => line.split('\t'))
    : [];

  it.each(cases)('reads %s', (file, wordCounts, reported) => {
    const text = readData(`quirks/${file}`);
    const counts = readSentences(text)
      .filter(({ number }) => number > 0)
      .map(({ sentence }) => sentence.words.length);
    expect(counts.join()).toMatch(new RegExp(`^${wordCounts.replace('*', '\\d+')}$`));
    if (reported !== 'either') expect(codesOf(text).length > 0).toBe(reported === 'yes');
  });
});
