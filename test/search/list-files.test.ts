import { expect, it } from 'vitest';
import { tsvLine } from '../../src/search/hits';
import { readLexicon, readLexiconFile } from '../../src/search/lexicons';
import { wordsIn } from '../../src/search/list-files';

const WORDS = ['a,b', '%', '%20', '"', '""', 'say "no"', '-', '=1', '@you', "'s", 'c;d'];
const ENTRIES = WORDS.map((word) => ({ old: word, new: word }));
const quoted = (cell: string) => `"${cell.replaceAll('"', '""')}"`;
const whereNeeded = (cell: string) => (/[",;]/.test(cell) ? quoted(cell) : cell);
const sheet = (separator: string, write: (cell: string) => string) => (row: string[]) =>
  `${row.map(write).join(separator)}\r\n`;
const entriesOf = (text: string) => readLexiconFile('fix', text, 0).entries;

it.each([
  ['our own export', tsvLine],
  ['a sheet that quotes where it must', sheet('\t', whereNeeded)],
  ['a sheet that quotes everything', sheet('\t', quoted)],
  ['a sheet with commas', sheet(',', whereNeeded)],
  ['a sheet with semicolons', sheet(';', whereNeeded)],
])('reads a lexicon and a word list from %s', (_, line) => {
  const rows = [['old', 'new'], ...WORDS.map((word) => [word, word])];
  expect(entriesOf(rows.map(line).join(''))).toEqual(ENTRIES);
  const padded = [['', ''], ...rows, ['', '']].map((row) => line(['', ...row, '']));
  expect(entriesOf(padded.join(''))).toEqual(ENTRIES);
  expect(wordsIn(WORDS.map((word) => line([word])).join(''))).toEqual(WORDS);
});

it('still reads a file that was written by hand', () => {
  expect(entriesOf('% Signs\nold\tnew\n% a\tb\n%later\n"\t"\n\\%\tpercent\nnil\t\n')).toEqual([
    { old: '"', new: '"' },
    { old: '%', new: 'percent' },
    { old: 'nil', new: '' },
  ]);
  expect(entriesOf('old  new\n% plurals\ngeese goose\n')).toEqual([{ old: 'geese', new: 'goose' }]);
  expect(() => entriesOf('old\tnew\ngeese\tgoose\tNOUN\n')).toThrow('one cell for each');
  expect(() => entriesOf('\n')).toThrow('is empty');
});

it('takes a bare % for a comment in a request, and \\% for the sign', () => {
  const { entries } = readLexicon('fix', 'old new\n% per\n\\% cent\n\\n new\n', 0);
  expect(entries).toEqual([
    { old: '%', new: 'cent' },
    { old: '\\n', new: 'new' },
  ]);
});
