import { describe, expect, it } from 'vitest';
import { readLog, writeLog } from '../../src/decisions/format';
import { ARC, TAGS } from '../../src/decisions/log';
import { flat, ReviewedFile, version1 } from './reviewed-file';

const OWLS = 'Owls hunt at night';
const BATS = 'Bats sleep all day';
const ALL = [1, 2, 3, 4];

/** A file whose first sentence is unreviewed. */
function imported(text = flat(OWLS, '1')) {
  const file = new ReviewedFile(text);
  file.mark(1, ALL);
  return file;
}

describe('the lines of one word', () => {
  it('lapse with its cells, and come back when the edit is undone', () => {
    const file = imported();
    file.replace('0\tdep', '2\tdep');
    expect(file.unreviewed()).toEqual([[2, 3, 4]]);
    file.decide(1, 1, 'corrected');
    expect(file.settled()).toEqual([ALL]);
    file.replace('2\tdep', '0\tdep');
    expect(file.unreviewed()).toEqual([ALL]);
  });

  it('are ordered by what their author saw, even with a clock that is behind', () => {
    const file = imported();
    file.now -= 60_000;
    file.confirm(1, [2]);
    expect(file.unreviewed()).toEqual([[1, 3, 4]]);
    expect(new Set(file.log.all.map(({ time }) => time - file.now))).toEqual(
      new Set([60_000, 60_001]),
    );
  });

  it.each(['keep', 'applied', 'corrected'] as const)(
    'let %s settle it until it is reopened',
    (status) => {
      const file = new ReviewedFile(flat(OWLS, '1'));
      file.decide(1, 2, status, { columns: ['lemma', 'xpos'] });
      expect([file.settled(['xpos', 'upos']), file.settled(ARC)]).toEqual([[[2]], [[]]]);
      file.decide(1, 2, 'reopened', { columns: ['lemma', 'xpos'] });
      expect(file.settled(['lemma'])).toEqual([[]]);
    },
  );

  it('take a kept guess for reviewed, in the kept columns only', () => {
    const file = imported();
    file.decide(1, 1, 'keep');
    file.decide(1, 2, 'keep', { columns: ['deprel'] });
    expect([file.unreviewed(ARC), file.unreviewed(['deprel'])]).toEqual([[[2, 3, 4]], [[3, 4]]]);
    file.decide(1, 1, 'reopened');
    expect(file.unreviewed()).toEqual([ALL]);
  });

  it('keep each exception apart from the others, and from a kept arc', () => {
    const file = new ReviewedFile(flat(OWLS, '1'));
    file.decide(1, 2, 'exception', { code: 'a' });
    file.decide(1, 2, 'exception', { code: 'b' });
    file.decide(1, undefined, 'exception', { code: 'c' });
    expect([file.excepted('a'), file.excepted('c'), file.settled()]).toEqual([[[2]], [[]], [[]]]);
    expect(file.decisions.isExcepted(file.at(1), undefined, 'c')).toBe(true);
    file.decide(1, 2, 'keep');
    file.decide(1, 2, 'reopened', { code: 'a' });
    file.decide(1, undefined, 'reopened', { code: 'c' });
    expect([file.excepted('a'), file.excepted('b'), file.settled()]).toEqual([[[]], [[2]], [[2]]]);
    expect(file.decisions.isExcepted(file.at(1), undefined, 'c')).toBe(false);
  });

  it('survive typing over its form if they are marks, and lapse if they are verdicts', () => {
    const file = new ReviewedFile(flat(OWLS, '1'));
    file.mark(1, [1, 2]);
    file.confirm(1, [2]);
    file.decide(1, 3, 'keep');
    file.become(flat('Hawks hunts at night', '1'));
    expect([file.unreviewed(), file.settled()]).toEqual([[[1]], [[1, 3]]]);
    file.become(flat('Owls hunt by night', '1'));
    expect(file.settled()).toEqual([[1]]);
    file.become(flat('Hawks hunt at night too', '1'));
    expect(file.settled()).toEqual([[3]]);
  });
});

it('empties the guessed cells, and the lemma with the tags', () => {
  const file = new ReviewedFile(flat(OWLS, '1') + flat(BATS, '2'));
  file.mark(1, [1]);
  file.mark(1, [2, 3], TAGS);
  file.decide(1, 3, 'corrected', { columns: ['lemma'] });
  const { words } = file.decisions.reviewedPart(file.at(1));
  expect(
    words.map(({ lemma, upos, head, deprel }) => [lemma, upos, head, deprel].join(' ')),
  ).toEqual(['owls X _ _', '_ _ 0 dep', 'at _ 0 dep', 'night X 0 dep']);
  expect(file.decisions.reviewedPart(file.at(2))).toBe(file.at(2));
});

describe('the log', () => {
  it('stays small while words are confirmed one by one', () => {
    const file = imported();
    const sizes = ALL.map((word) => {
      file.confirm(1, [word]);
      return file.log.all.length;
    });
    expect(sizes).toEqual([2, 2, 2, 1]);
    expect(file.unreviewed()).toEqual([[]]);
    expect(file.decisions.confirm(file.at(1), ALL, ARC)).toEqual([]);
  });

  it('keeps a mark that an undo would need', () => {
    const file = imported();
    file.replace('0\tdep', '2\tdep');
    file.confirm(1, ALL);
    file.replace('2\tdep', '0\tdep');
    expect(file.unreviewed()).toEqual([[1]]);
  });

  it('follows a renamed file', () => {
    const log = imported().log.renamed((file) => `new/${file}`);
    expect(log.files).toEqual(new Set(['new/a.conllu']));
    expect(
      new ReviewedFile(flat(OWLS, '1'), log, 'new/a.conllu', 'elsewhere').unreviewed(),
    ).toEqual([ALL]);
  });

  it('changes only the sentences whose lines differ when it is read again', () => {
    const file = imported(flat(OWLS, '1') + flat(BATS, '2'));
    expect(file.mark(2, [1])).toEqual([file.at(2)]);
    expect(file.add([])).toEqual([]);
  });
});

describe('a line finds', () => {
  it.each([
    ['no copy in its treebank, if it is a mark', flat(OWLS, '1'), 'treebank', []],
    ['no copy in another treebank', flat(OWLS, '1'), 'elsewhere', []],
    ['no other id in another file', flat(OWLS, '2'), 'treebank', []],
    ['no similar sentence in another file', flat('Owls hunt at dusk', '1'), 'treebank', []],
    ['another id at home', flat(OWLS, '2'), 'home', ALL],
    ['a similar sentence at home', flat('Owls hunt at dusk', '1'), 'home', ALL],
    ['no different sentence at home', flat('Owls sleep all day', '1'), 'home', []],
  ] as const)('%s', (_, text, relation, words) => {
    expect(new ReviewedFile(text, imported().log, 'b.conllu', relation).unreviewed()).toEqual([
      words,
    ]);
  });

  it('nothing in another import that is confirmed', () => {
    const first = imported();
    const second = new ReviewedFile(flat('Owls hunt at dusk', '1'), first.log, 'b.conllu');
    second.mark(1, ALL);
    second.confirm(1, ALL);
    first.read(second.log);
    expect([first.unreviewed(), second.unreviewed()]).toEqual([[ALL], [[]]]);
  });

  it('its text before a similar sentence that took its id', () => {
    const file = imported();
    file.become(flat('Owls hunt at dusk', '1') + flat(OWLS, '2'));
    expect(file.unreviewed()).toEqual([[], ALL]);
  });

  it('its own among sentences with one text', () => {
    const file = new ReviewedFile(flat(OWLS, '1') + flat(OWLS, '2'));
    file.mark(2, ALL);
    const after = (...sentences: string[]) => {
      file.become(sentences.join(''));
      return file.unreviewed();
    };
    expect(after(flat(OWLS, '2'), flat(OWLS, '1'))).toEqual([ALL, []]);
    expect(after(flat(OWLS, 'x'), flat(OWLS, 'y'))).toEqual([[], ALL]);
    expect(after(flat(OWLS, '1'), flat('Owls hunt at dusk', '2'))).toEqual([[], ALL]);
    expect(after(flat(OWLS, '1'))).toEqual([[]]);
  });

  it('a sentence without an id by its text, then by its number, and only at home', () => {
    const file = imported(flat(OWLS) + flat(OWLS));
    expect(file.unreviewed()).toEqual([ALL, []]);
    expect(new ReviewedFile(flat(OWLS) + flat(OWLS), file.log, 'b.conllu').unreviewed()).toEqual([
      [],
      [],
    ]);
    file.become(flat(BATS) + flat(OWLS) + flat(OWLS));
    expect(file.unreviewed()).toEqual([[], ALL, []]);
    file.become(flat('Owls hunt at dusk') + flat(OWLS));
    expect(file.unreviewed()).toEqual([ALL, []]);
  });

  it('a sentence that an edit has just replaced', () => {
    const file = imported();
    const old = file.at(1);
    file.replace('\towls\t', '\towl\t');
    expect(file.decisions.unreviewed(old, ARC)).toEqual(ALL);
  });
});

it.each([
  ['splitting the sentence', 'Owls hunt at'],
  ['splitting a word', 'Owls hunt at nig ht'],
])('each version has its own marks after %s, and after undo and redo', (_, text) => {
  const file = imported();
  file.become(flat(text, '1'));
  file.mark(1, [2]);
  expect(file.unreviewed()).toEqual([[2]]);
  file.become(flat(OWLS, '1'));
  expect(file.unreviewed()).toEqual([ALL]);
  file.become(flat(text, '1'));
  expect(file.unreviewed()).toEqual([[2]]);
});

describe('a line of version 1', () => {
  const line = version1(OWLS, '1', 'unreviewed', [1, 2, 3]);
  const open = (text: string) =>
    new ReviewedFile(text, readLog(line, 'review'), 'b.conllu', 'elsewhere');

  it.each([
    [
      'finds its text anywhere',
      flat(OWLS, '7') + flat(OWLS),
      [
        [1, 2, 3],
        [1, 2, 3],
      ],
    ],
    ['finds its id if most words are in place', flat('Owls hunt by night', '1'), [[1, 2]]],
    ['is not misled by an id and one word', flat('Owls sleep all day', '1'), [[]]],
    [
      'ignores its id while its text is there',
      flat('Owls hunt at dusk', '1') + flat(OWLS),
      [[], [1, 2, 3]],
    ],
  ])('%s', (_, text, words) => {
    expect(open(text).unreviewed()).toEqual(words);
  });

  it('gives way to a new line, and stays in the file', () => {
    const file = open(flat(OWLS, '1'));
    file.confirm(1, ALL);
    expect(file.unreviewed()).toEqual([[]]);
    expect(writeLog(file.log).split('\n')).toContain(line);
  });
});

describe('adopting', () => {
  it('copies the lines of these very sentences, with their times', () => {
    const source = imported(flat(OWLS, '1') + flat(BATS, '2'));
    source.confirm(1, [1]);
    source.mark(2, ALL);
    const copy = new ReviewedFile(
      flat(BATS, '9') + flat(OWLS, '1'),
      undefined,
      'b.conllu',
      'elsewhere',
    );
    copy.add(copy.decisions.adopt(copy.sentences, source.log.all));
    expect(copy.unreviewed()).toEqual([[], [2, 3, 4]]);
    expect(new Set(copy.log.all.map(({ time }) => time - source.now))).toEqual(new Set([0, 1]));
  });

  it('tells twins without ids apart', () => {
    const source = imported(flat(OWLS) + flat(OWLS));
    const copy = new ReviewedFile(source.document.text, undefined, 'b.conllu');
    copy.add(copy.decisions.adopt(copy.sentences, source.log.all));
    expect(copy.unreviewed()).toEqual([ALL, []]);
  });

  it('adds nothing for a sentence that moved within its file', () => {
    const file = imported();
    file.become(flat(BATS, '2') + flat(OWLS, '1'));
    expect(file.decisions.adopt(file.sentences, file.log.all)).toEqual([]);
  });
});
