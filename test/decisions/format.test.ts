import { describe, expect, it } from 'vitest';
import { readLog, writeLog } from '../../src/decisions/format';
import { flat, ReviewedFile, version1 } from './reviewed-file';

const TEXT = 'Owls hunt at night';
const OLD = version1(TEXT, 's1', 'keep', [2]);
const HASH = OLD.split('\t')[0];
const NEW = `${HASH}\ts1\tunreviewed\t1:0:dep\tOwls\t\t2026-01-01T00:00:00.000Z\thead:deprel\ta.conllu\t1:1/1\tabcd`;
const heading = (version: number) => `# Treebank Lens review decisions, version ${version}`;
const read = (...lines: string[]) => readLog(lines.join('\n'), 'review.tsv');

it('writes each field where the manual says', () => {
  const file = new ReviewedFile(flat('Bats sleep', 's0') + flat(TEXT, 's1'));
  file.decide(2, 4, 'applied', {
    code: 'c',
    before: ['2', 'obl:at'],
    suggested: ['0', 'dep'],
    note: 'So.',
    chance: 0.3126,
  });
  expect(writeLog(file.log)).toMatchInlineSnapshot(`
    "# Treebank Lens review decisions, version 3
    # text_hash	sent_id	status	cells	forms	note	time	columns	file	place	sketch	code	before	suggested	chance
    1f47834fc96090	s1	applied	4:0:dep	night	So.	2026-01-01T00:00:00.000Z	head:deprel	a.conllu	2:1/1	85tB	c	2:obl:at	0:dep	313
    "
  `);
});

it.each([
  [0.0001, '1'],
  [0.5, '500'],
  [0.9999, '999'],
])(
  'writes the chance %d as %s, which has finite odds, and knows it as it is read',
  (chance, field) => {
    const file = new ReviewedFile(flat(TEXT, 's1'));
    const made = file.decisions.decide(file.at(1), 1, {
      status: 'keep',
      columns: ['upos'],
      chance,
    });
    expect(made[0].line.split('\t')[14]).toBe(field);
    expect(made).toMatchObject([{ chance: Number(field) / 1000 }]);
    expect(read(made[0].line).all).toEqual(made);
  },
);

it.each(['', '0', '1000', '0,313', 'high'])(
  'takes %j for no chance, and keeps the line',
  (field) => {
    const line = `${NEW}\t\t\t\t${field}`.trimEnd();
    const log = read(heading(3), line);
    expect(log.all.map(({ chance }) => chance)).toEqual([undefined]);
    expect(writeLog(log).split('\n')[2]).toBe(line);
  },
);

it('gives the lines of versions 1 and 2 one new heading, and nothing else', () => {
  const columns = '# text_hash\tsent_id\tstatus\tcells\tforms\tnote';
  const lines = writeLog(read(heading(1), columns, OLD, heading(2), NEW)).split('\n');
  expect(lines.toSpliced(1, 1)).toEqual([heading(3), OLD, NEW, '']);
});

it('keeps any text in any field', () => {
  const odd = 'a:b \\t\\c\u2028"';
  const text = flat(TEXT, odd).replace('Owls\towls\tX', `${odd}\t${odd}\t${odd}`);
  const file = new ReviewedFile(text, undefined, `${odd}\t.conllu`);
  const cells = [odd, `${odd}\t`];
  const more = { code: odd, before: cells, suggested: cells, note: `${odd}\r\n\t` };
  const made = file.decisions.decide(file.at(1), 1, {
    status: 'keep',
    columns: ['lemma', 'upos'],
    ...more,
  });
  file.add(made);
  expect(file.log.all).toEqual(made);
  expect(file.settled(['lemma'])).toEqual([[1]]);
});

it.each([
  ['a byte order mark and CR LF', `\uFEFF${heading(2)}\r\n${OLD}\r\n\uFEFF${NEW}\r\n`],
  ['CR', [heading(2), '# text_hash\tsent_id', OLD, NEW, ''].join('\r')],
  ['CR CR LF', [heading(2), OLD, NEW, ''].join('\r\r\n')],
  ['no heading', `${NEW}\n${OLD}`],
  ['repeated lines and headings', [NEW, heading(1), OLD, '', heading(2), NEW, OLD].join('\n')],
])('reads a file with %s like a clean one', (_, text) => {
  const log = readLog(text, 'review.tsv');
  expect(log.all).toHaveLength(2);
  expect(writeLog(log)).toBe(writeLog(read(heading(2), OLD, NEW)));
});

describe('text that a program would act on', () => {
  const noted = (note: string) => NEW.replace('Owls\t', () => `Owls\t${note}`);

  it.each([
    ['=1+1', '\\=1+1'],
    ['+1', '\\+1'],
    ['-1', '\\-1'],
    ['@A1', '\\@A1'],
    ['"so"', '\\"so"'],
    ["'tis", "\\'tis"],
    ['＝1', '\\＝1'],
    ['a,=1; =2', 'a,\\=1; \\=2'],
    ['\u001b[2J\x07\u0085\u202E', '\\u001b[2J\\u0007\\u0085\\u202e'],
    ['\\=\\u001b', '\\\\=\\\\u001b'],
    ['a=b-c\u200D😀', 'a=b-c\u200D😀'],
  ])('%j is written %j, and read back', (text, spelled) => {
    const file = new ReviewedFile(flat(TEXT, 's1').replace('1\tOwls', `1\t${text}`));
    file.decide(1, 1, 'keep', { note: text });
    const [, , line] = writeLog(file.log).split('\n');
    expect(line.split('\t')[5]).toBe(spelled);
    expect(line).not.toMatch(/\t[=+\-@"']|[^\P{Cc}\t]/u);
    expect(read(line).all).toMatchObject([{ note: text, words: [{ form: text }] }]);
  });

  it.each([
    ['=1+1', '=1+1'],
    ['"so"', '"so"'],
    ['\u001b[2J', '\u001b[2J'],
    ['\\\\=\\\\u001b\\\\\u001b', '\\=\\u001b\\\u001b'],
    ['C:\\users\\x', 'C:\\users\\x'],
  ])('means what it meant in the older line %j, which is the same line as ours', (old, note) => {
    const text = writeLog(read(heading(2), noted(old)));
    expect(text).not.toMatch(/\t[="]|[^\P{Cc}\t\n]/u);
    expect(read(text, noted(old)).all).toMatchObject([{ note }]);
  });

  it.each([
    ['pads', `${heading(2)}\t\t`, `${noted('"a ""b"", c"')}\t\t`],
    ['leaves', heading(2), noted('a ""b"", c').replace(/[^\t]+/g, '"$&"')],
    ['quotes', `"${heading(2)}"`, noted('a ""b"", c').replace(/[^\t]+/g, '"$&"')],
  ])('loses the quotes of a spreadsheet that %s the heading', (_, ...lines) => {
    expect(read(...lines).all).toEqual(read(noted('a "b", c')).all);
  });
});

it.each(['\u2028', '\u0085', '\v', ' '])('refuses lines that end in %j', (end) => {
  for (const start of [heading(2), '# text_hash\tsent_id'])
    expect(() => read([start, NEW].join(end))).toThrow('review.tsv:1: expected a hash');
});

describe('what a later version wrote', () => {
  it.each([
    ['a status', [NEW.replace('unreviewed', 'disputed')]],
    ['a status on a short line', [OLD.replace('keep', 'keep-lemma')]],
    ['a column', [NEW.replace('head:deprel', 'head:sense')]],
    ['a field on a short line', [`${OLD}\t\tmore`]],
    ['a comment', ['# Ask before deleting this.']],
    ['anything under its heading', ['{"new": true}', heading(4)]],
  ])('is kept and has no effect: %s', (_, lines) => {
    const file = new ReviewedFile(flat(TEXT, 's1'), read(...lines));
    file.decide(1, 3, 'keep');
    expect(writeLog(file.log).split('\n')).toEqual(expect.arrayContaining(lines));
    expect(file.settled()).toEqual([[3]]);
  });

  it('counts if it only has more fields, and is never dropped', () => {
    const longer = `${NEW}\t\t\t\t\tmore`;
    const file = new ReviewedFile(flat(TEXT, 's1'), read(longer));
    expect(file.unreviewed()).toEqual([[1]]);
    file.confirm(1, [1]);
    expect(writeLog(file.log)).toContain(longer);
    expect(writeLog(file.log.renamed(() => 'b.conllu'))).toContain(
      longer.replace('a.conllu', 'b.conllu'),
    );
  });
});

it.each([
  ['<<<<<<< HEAD', 'conflict marker'],
  ['||||||| base', 'conflict marker'],
  ['=======', 'conflict marker'],
  ['a shopping list', 'expected a hash'],
  [OLD.slice(1), 'expected a hash'],
  [OLD.replace('2:0:dep', '2:0'), 'expected a hash'],
  [`${OLD} more`, 'expected a hash'],
  [NEW.replace('\tabcd', ''), 'expected a hash'],
  [NEW.replace('1:1/1', 'first'), 'expected a hash'],
  [NEW.replace('01-01T', '13-01T'), 'expected a hash'],
])('refuses %j and names its line', (line, cause) => {
  expect(() => read(heading(2), NEW, line)).toThrow(new RegExp(`^review.tsv:3: .*${cause}`));
});
