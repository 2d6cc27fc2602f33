import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { describeChange } from '../../src/compare/changes';
import { Comparison } from '../../src/compare/comparison';
import { CELL_COLUMNS, type CellColumn } from '../../src/compare/differences';
import { summariseFolders } from '../../src/compare/folders';
import { describeUncompared } from '../../src/compare/unlisted';
import { readSentences } from '../../src/conllu/read';
import { coefficient, percent } from '../../src/drawing/scores';
import { conllu } from '../support/sentences';

/** All that a comparison says of differences. */
function said(mine: string, theirs: string, columns: readonly CellColumn[] = []) {
  const summary = new Comparison(readSentences(mine), readSentences(theirs), columns).summary();
  return [...summary.changes.map(describeChange), ...describeUncompared(summary, columns)];
}

const LINES = `# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC SENSE
# newdoc id = farm
# sent_id = 1
# text = It's late
1-2 It's _ _ _ _ _ _ _ _ _
1 It it PRON PRP Case=Nom 3 nsubj 3:nsubj _ _
2 's be AUX VBZ _ 3 cop 3:cop _ be.01
3 late late ADJ JJ _ 0 root 0:root Gloss=late _
3.1 is be AUX _ _ _ _ 3:conj _ _

# sent_id = 2
# text = Sí
# text_en = Yes
1 Sí sí INTJ _ _ 9 root _ _ _

1 Sí sí INTJ _ _ 0 root _ _ _

# a note

# sent_id = 4
1 No no INTJ _ _ 0 root _ _ _

`.replace(/^\d.*/gm, (line) => line.replaceAll(' ', '\t'));

describe('a comparison is silent only for files that mean the same', () => {
  const columns = fc.constantFrom<readonly CellColumn[]>([], ['upos'], CELL_COLUMNS);
  const at = fc.noBias(fc.nat());
  const inParts = (
    separator: RegExp,
    change: (parts: string[], one: number, other: number) => void,
  ) =>
    fc.tuple(at, at).map(([one, other]) => (text: string) => {
      // The first line declares the columns, without which the rest is not CoNLL-U.
      const start = text.indexOf('\n') + 1;
      const parts = text.slice(start).split(separator);
      change(parts, one % parts.length, other % parts.length);
      return text.slice(0, start) + parts.join('');
    });
  const edit = fc.oneof(
    inParts(/(?<=[\t\n])|(?=[\t\n])/, (cells, one, other) => {
      if (!/^[\t\n]$/.test(cells[one]))
        cells[one] = ['_', '7', '8', `${cells[one]}x`, cells[one].normalize('NFD')][other % 5];
    }),
    ...[/(?<=\n)(?=.)/, /(?<=\n\n)/].flatMap((separator) => [
      inParts(separator, (parts, one) => parts.splice(one, 1)),
      inParts(separator, (parts, one) => parts.splice(one, 0, parts[one])),
    ]),
    inParts(/(?<=\n\n)/, (parts, one, other) => {
      if (one > 0 && other > 0 && !(parts[one] + parts[other]).includes('a note'))
        [parts[one], parts[other]] = [parts[other], parts[one]];
    }),
  );
  const restyle = fc.constantFrom(
    (text: string) => text,
    (text: string) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
    (text: string) => text.trimEnd(),
    (text: string) => text.replaceAll('\n\n', '\n\n\n'),
  );

  it('after a random edit, whatever columns are compared', () => {
    fc.assert(
      fc.property(edit, restyle, columns, fc.boolean(), (change, style, compared, isMine) => {
        const edited = change(LINES);
        const [mine, theirs] = isMine ? [style(edited), LINES] : [LINES, style(edited)];
        expect(said(mine, theirs, compared).length === 0, edited).toBe(edited === LINES);
      }),
      { seed: 23, numRuns: 1000 },
    );
  });

  it.each([
    ['sent_id = 4', 'sent_id = 5', 'sent_id'],
    ['text = Sí', 'text = No', '# text'],
    [/^1-2.*\n/m, '', 'multiword tokens'],
    [/^3\.1.*\n/m, '', 'empty nodes'],
    ['be.01', 'be.02', 'extra columns or malformed heads'],
  ])('and names what differs after %s becomes %j', (from, to, name) => {
    expect(said(LINES, LINES.replace(from, to))).toEqual([
      `Other lines differ: ${name} in 1 sentence.`,
    ]);
  });
});

describe('documents that are each numbered from 1', () => {
  const document = (name: string, twin: string, next: string) =>
    `${name && `# newdoc id = ${name}\n`}${conllu(twin, '1')}${conllu(`${next}/X/0/root`, '2')}`;
  const twins = [
    'Duck/VERB/0/root down/ADV/1/advmod',
    'Duck/NOUN/2/compound down/NOUN/0/root',
    'Duck/NOUN/0/root down/ADV/1/advmod',
  ];

  it('may change places', () => {
    const [a, b] = ['a', 'b'].map((name, at) => document(name, twins[at], 'Go'));
    expect(said(a + b, b + a, CELL_COLUMNS)).toEqual([]);
  });

  it('have their twins told apart by a neighbour, where no newdoc does it', () => {
    const [a, b, c] = twins.map((twin, at) => document('', twin, `w${at}`));
    expect(said(a + b + c, b + a + c)).toEqual(['2 sentences in another order or document']);
  });

  it('do not hide a sentence that goes from one to another', () => {
    const [a, b] = ['a', 'b'].map((name, at) => document(name, twins[at], name));
    const last = conllu('Stop/X/0/root', '3');
    expect(said(a + last + b, a + b + last)).toEqual(['1 sentence in another order or document']);
  });
});

describe('copies in a folder', () => {
  const folder = (files: Record<string, string>) =>
    Object.entries(files).flatMap(([file, text]) =>
      readSentences(text).map((placed) => ({ ...placed, file })),
    );
  const changes = (mine: Record<string, string>, theirs: Record<string, string>) =>
    summariseFolders(new Comparison(folder(mine), folder(theirs), CELL_COLUMNS), {}).changes.map(
      ({ kind, count }) => `${count} ${kind}`,
    );
  const [before, after] = ['obj', 'obl'].map((deprel) => conllu(`a/X/0/root b/X/1/${deprel}`));

  it('are no new sentences, and no lost ones', () => {
    expect(changes({ a: before }, { a: after, all: after })).toEqual(['1 relation', '1 copied']);
    expect(changes({ a: before, all: before }, { b: after })).toEqual([
      '1 relation',
      '1 moved',
      '1 uncopied',
    ]);
    expect(changes({ a: before }, { a: after, backup: before })).toEqual([
      '1 relation',
      '1 copied',
    ]);
  });

  it('do not hide a comment that only one of them gains', () => {
    expect(changes({ a: before, b: before }, { a: before, b: `# new\n${before}` })).toEqual([
      '1 comments',
    ]);
  });
});

it('rounds no score up to perfect', () => {
  expect([percent(1 - 1e-6, 2), percent(1, 2), percent(0.99994, 1), percent(2 / 3, 2)]).toEqual([
    '99.99',
    '100.00',
    '99.9',
    '66.67',
  ]);
  expect([coefficient(1 - 1e-6, 4), coefficient(1, 4)]).toEqual(['0.9999', '1.0000']);
});
