import { describe, expect, it } from 'vitest';
import { COLUMNS } from '../../src/conllu/sentence';
import type { StructureOperation } from '../../src/conllu/structure';
import { sentencesOf } from '../support/sentences';
import { codesOf, withColumns } from './samples';
import { GAPPING, operate, short } from './structure-samples';

describe('mentions', () => {
  const withEntity = (misc: string) => short(`1 old 2 amod\n2 seawall 0 root _ ${misc}`);
  const miscOf = (text: string) =>
    sentencesOf(text)[0]
      .words.slice(1)
      .map(({ misc }) => misc);

  it.each([
    ['Entity=e4)', '_', 'Entity=e4)'],
    ['Entity=(e4-place', 'Entity=(e4-place', '_'],
    ['Entity=(e5-place)e4)', 'Entity=(e5-place', 'Entity=e5)e4)'],
    ['Entity=(e4-act(e5-place)', 'Entity=(e4-act(e5-place', 'Entity=e5)'],
    ['Entity=(place-5)', 'Entity=(place-5', 'Entity=place-5)'],
  ])('%s covers all parts of a split word, and comes back when they merge', (misc, first, last) => {
    for (const main of [0, 1]) {
      const split = operate(withEntity(misc), {
        kind: 'splitWord',
        word: 2,
        forms: ['sea', 'wall'],
        main,
        multiword: true,
      });
      expect(miscOf(split.text)).toEqual([first, last]);
      const merged = operate(split.text, { kind: 'mergeWords', first: 2, last: 3 });
      expect(miscOf(merged.text)).toEqual([misc]);
    }
  });
});

describe('bracketed spans', () => {
  /** MISC of `a b c d`, whose root is `c`, before and after. */
  function follow(cells: string, operation: StructureOperation) {
    const [a, b, c, d] = cells.split(' ');
    const text = short(`1 a 3 det _ ${a}\n2 b 3 amod _ ${b}\n3 c 0 root _ ${c}\n4 d 3 dep _ ${d}`);
    const { text: after, warnings } = operate(text, operation);
    const misc = sentencesOf(after)[0].words.map((word) => word.misc);
    return {
      cells: misc
        .join(' ')
        .replace(/\|SpaceAfter=No/g, '')
        .replace(/SpaceAfter=No/g, '_'),
      warnings,
    };
  }
  const without = (word: number): StructureOperation => ({ kind: 'deleteWord', word });
  const MENTION = 'Entity=(e1-act-3 _ Entity=e1) _';

  it.each<[string, StructureOperation, string]>([
    [MENTION, without(1), 'Entity=(e1-act-2 Entity=e1) _'],
    [MENTION, without(2), 'Entity=(e1-act-2 Entity=e1) _'],
    [MENTION, without(3), 'Entity=(e1-act-2 Entity=e1) _'],
    [MENTION, without(4), 'Entity=(e1-act-3 _ Entity=e1)'],
    [MENTION, { kind: 'insertWord', after: 1, form: 'x' }, 'Entity=(e1-act-4 _ _ Entity=e1) _'],
    [MENTION, { kind: 'mergeWords', first: 1, last: 3 }, 'Entity=(e1-act-1) _'],
    [MENTION, { kind: 'mergeWords', first: 3, last: 4 }, 'Entity=(e1-act-3 _ Entity=e1)'],
    [
      MENTION,
      { kind: 'splitWord', word: 3, forms: ['x', 'y', 'z'], main: 1 },
      'Entity=(e1-act-4 _ _ _ Entity=e1) _',
    ],
    [
      'Entity=(e1-act Entity=(e2-act Entity=e2)e1) _',
      without(3),
      'Entity=(e1-act Entity=(e2-act)e1) _',
    ],
    [
      'Bridge=e7<e1|Entity=(e1-act Bridge=e8<e2|Entity=(e2-act) Entity=e1) _',
      without(1),
      'Bridge=e8<e2,e7<e1|Entity=(e1-act(e2-act) Entity=e1) _',
    ],
    [
      'Entity=(4-act-new-cf2-2,3-sgl _ Entity=4) _',
      without(1),
      'Entity=(4-act-new-cf2-1,2-sgl Entity=4) _',
    ],
    ['Entity=e1) _ _ Entity=(e2-act-1', without(1), 'Entity=e1) _ Entity=(e2-act-1'],
    ['Coref=(1 Coref=1) _ _', without(2), 'Coref=(1) _ _'],
    ['XML=<q><hi> XML=</hi> XML=</q> _', without(1), 'XML=<q><hi></hi> XML=</q> _'],
    [
      'XML=<hi></hi> _ _ _',
      { kind: 'splitWord', word: 1, forms: ['x', 'y'] },
      'XML=<hi> XML=</hi> _ _ _',
    ],
    ['Gloss=(to Gloss=go) Gloss=(it) _', without(1), 'Gloss=go) Gloss=(it) _'],
  ])('%s, after %o, is %s', (before, operation, after) => {
    expect(follow(before, operation).cells).toBe(after);
  });

  it('name a mention that goes with its only word, and its links', () => {
    const { cells, warnings } = follow(
      'Bridge=e7<e2|Entity=(e1-act(e2-act) Entity=e1) _ _',
      without(1),
    );
    expect(cells).toBe('Entity=(e1-act) _ _');
    expect(warnings.join()).toMatch(/Entity=\(e2-act\), which is gone.*Bridge=e7<e2, which/);
  });

  it('leave an empty node that is deleted', () => {
    const text = short(
      '1 a 0 root 0:root\n1.1 b _ _ 1:dep Entity=(e1-act-2\n2 c 1 dep 1:dep Entity=e1)',
    );
    expect(operate(text, { kind: 'deleteEmptyNode', node: '1.1' }).text).toContain(
      '\tEntity=(e1-act-1)\n',
    );
  });
});

describe('a PARSEME file', () => {
  const cupt = (text: string, cells: string[]) =>
    withColumns(text.replaceAll('sent_id =', 'source_sent_id = . .'), [
      ...COLUMNS,
      'parseme:mwe',
    ]).replace(/\*$/gm, () => cells.shift()!);
  const expressions = (text: string) => text.match(/[^\t\n]+(?<=\t[^\t\n]+)$/gm);
  const one = (id: string) =>
    short(`# sent_id = ${id}\n# text = give in\n1 give 0 root\n2 in 1 dep`);
  const TWO = cupt(one('a') + one('b'), ['1:VPC', '1', '1:VPC;2:VID', '1;2']);

  it('is named by source_sent_id', () => {
    expect(codesOf(TWO)).toEqual([]);
    expect(codesOf(one('a').replace('sent_id', 'source_sent_id'))).toEqual(['missing-sent-id']);
  });

  it('keeps its expressions apart in a join, and numbers them from 1 after a split', () => {
    const joined = operate(TWO, { kind: 'joinSentences' }).text;
    expect(expressions(joined)).toEqual(['1:VPC', '1', '2:VPC;3:VID', '2;3']);
    const split = operate(joined, { kind: 'splitSentence', before: 3 }).text;
    expect(expressions(split)).toEqual(expressions(TWO));
    expect(codesOf(split)).toEqual([]);
  });

  it('warns of a split inside an expression', () => {
    expect(operate(TWO, { kind: 'splitSentence', before: 2 }).warnings).toContainEqual(
      expect.stringContaining('PARSEME:MWE'),
    );
  });
});

it('brings no orphan into the DEPS of a treebank that has empty nodes', () => {
  const gapped = short(`
    # sent_id = late
    # text = Al ate Bo tea
    1   Al  2 nsubj  2:nsubj
    2   ate 0 root   0:root
    2.1 ate _ _      2:conj
    3   Bo  2 conj   2.1:nsubj
    4   tea 3 orphan 2.1:obj`);
  const { text } = operate(gapped, { kind: 'splitSentence', before: 3 });
  expect(sentencesOf(text)[1].words.map(({ deps }) => deps)).toEqual(['0:root', '1:dep']);
  expect(codesOf(GAPPING + text)).not.toContain('eorphan-after-empty-node');
});
