import { describe, expect, it } from 'vitest';
import { readSentence } from '../../src/conllu/read';
import { metadata } from '../../src/conllu/sentence';
import type { EditableColumn, StructureOperation } from '../../src/conllu/structure/operations';
import { conllu } from '../support/sentences';
import { FORMS } from './samples';
import { CONTRACTIONS, GAPPING, operate, RELATIVE, short } from './structure-samples';

const after = (text: string, ...operations: StructureOperation[]) =>
  operations.reduce((current, operation) => {
    const result = operate(current, operation);
    expect(result.refusal).toBeUndefined();
    return result.text;
  }, text);
const textOf = (text: string) => metadata(readSentence(text), 'text');
const rowOf = (text: string, id: string) => readSentence(text).rows.find((row) => row.id === id);

describe('words', () => {
  it('renumbers heads, edges, ranges, empty nodes and references after an insertion', () => {
    expect(after(GAPPING, { kind: 'insertWord', after: 1, form: 'just' })).toBe(
      short(`
        # sent_id = tea
        # text = Ann just can't brew tea, Bo coffee.
        1   Ann    5 nsubj  5:nsubj
        2   just   1 dep    1:dep
        3-4 can't
        3   ca     5 aux    5:aux
        4   n't    5 advmod 5:advmod
        5   brew   0 root   0:root     Cxn=Gapping
        6   tea    5 obj    5:obj      SpaceAfter=No
        7   ,      8 punct  8.1:punct
        8   Bo     5 conj   8.1:nsubj  CxnElt=5:Gapping.Remnant
        8.1 brew   _ _      5:conj     CopyOf=5
        9   coffee 8 orphan 8.1:obj    SpaceAfter=No
        10  .      5 punct  5:punct`),
    );
  });

  it.each<[StructureOperation, string]>([
    [{ kind: 'deleteWord', word: 1 }, '\uFEFF1 b\r\n2 c'],
    [{ kind: 'deleteWord', word: 3 }, '\uFEFF1 a\n2 b'],
    [{ kind: 'insertWord', after: 0, form: 'x' }, '\uFEFF1 x\n2 a\n3 b\r\n4 c'],
    [{ kind: 'insertWord', after: 3, form: 'x' }, '\uFEFF1 a\n2 b\r\n3 c\n4 x'],
  ])('%o keeps a byte order mark, each line’s end, and the lack of the last', (operation, text) => {
    const rows = (words: string) => words.replace(/ (\w)/g, `\t$1${'\t_'.repeat(8)}`);
    expect(after(rows('\uFEFF1 a\n2 b\r\n3 c'), operation)).toBe(rows(text));
  });

  it.each<[StructureOperation, string]>([
    [{ kind: 'insertWord', after: 0, form: '“' }, '“Dámelo (del mar)'],
    [{ kind: 'insertWord', after: 3, form: ',' }, 'Dámelo, (del mar)'],
    [{ kind: 'insertWord', after: 4, form: 'sal' }, 'Dámelo (sal del mar)'],
    [{ kind: 'insertWord', after: 7, form: 'azul' }, 'Dámelo (del mar azul)'],
    [{ kind: 'insertWord', after: 1, form: 'se' }, 'Dámelo (del mar)'],
    [{ kind: 'deleteWord', word: 4 }, 'Dámelo del mar)'],
    [{ kind: 'deleteWord', word: 7 }, 'Dámelo (del)'],
    [{ kind: 'deleteWord', word: 8 }, 'Dámelo (del mar'],
  ])('spaces the text sensibly after %j', (operation, text) => {
    expect(textOf(after(CONTRACTIONS, operation))).toBe(text);
  });

  it('keeps odd spaces in the text', () => {
    const odd = conllu('a b c').replace('a b c', 'a\u00A0b  c');
    expect(textOf(after(odd, { kind: 'setCell', node: '2', column: 'form', value: '$&' }))).toBe(
      'a\u00A0$&  c',
    );
  });

  it('splits a word into tokens that spell it, and merges them back', () => {
    const split = after(GAPPING, { kind: 'splitWord', word: 8, forms: ['cof', 'fee'], main: 1 });
    expect(textOf(split)).toBe(textOf(GAPPING));
    expect(rowOf(split, '8')).toMatchObject({
      form: 'cof',
      head: '9',
      deps: '9:dep',
      misc: 'SpaceAfter=No',
    });
    expect(rowOf(split, '9')).toMatchObject({
      form: 'fee',
      deprel: 'orphan',
      misc: 'SpaceAfter=No',
    });
    expect(after(split, { kind: 'mergeWords', first: 8, last: 9 })).toBe(GAPPING);
  });

  it('makes a multiword token of parts that do not spell the word', () => {
    const split = after(CONTRACTIONS, { kind: 'splitWord', word: 7, forms: ['ma', 'ar'] });
    expect(rowOf(split, '7-8')).toMatchObject({ form: 'mar', misc: 'SpaceAfter=No' });
    expect(after(split, { kind: 'mergeWords', first: 7, last: 8 })).toBe(CONTRACTIONS);
  });

  it('merges into the highest word, even when the others hang below it by a detour', () => {
    const merged = after(conllu('a/X/3/dep b/X/0/root c/X/2/obj'), {
      kind: 'mergeWords',
      first: 1,
      last: 2,
    });
    expect(readSentence(merged).words).toMatchObject([
      { form: 'a b', lemma: 'a b', head: '0' },
      { form: 'c', head: '1', deprel: 'obj' },
    ]);
  });

  it('promotes a dependent of a deleted root, and says what was lost', () => {
    const { text, warnings } = operate(GAPPING, { kind: 'deleteWord', word: 4 });
    expect(rowOf(text, '6')).toMatchObject({ form: 'Bo', head: '0', deprel: 'root', misc: '_' });
    expect(rowOf(text, '1')).toMatchObject({ head: '6', deps: '6:nsubj' });
    expect(warnings.join(' ')).toMatch(
      /‘Bo’ is now the root.*CxnElt=4:Gapping.Remnant on ‘Bo’, CopyOf=4/,
    );
  });

  it('leaves an unparsed sentence unparsed', () => {
    const text = after(conllu('Owls hoot'), { kind: 'insertWord', after: 1, form: 'do' });
    expect(rowOf(text, '2')?.source).toBe('2\tdo\t_\t_\t_\t_\t_\t_\t_\t_');
  });

  it('warns of numbers in MISC that may be IDs, but only if those IDs change', () => {
    const text = short('1 a 0 root _ Antecedent=2|LNumValue=2|Year=1999\n2 b 1 dep');
    expect(operate(text, { kind: 'insertWord', after: 1, form: 'x' }).warnings).toEqual([
      'Left as they were, but they may name IDs that changed: Antecedent.',
    ]);
    expect(operate(text, { kind: 'insertWord', after: 2, form: 'x' }).warnings).toEqual([]);
  });

  it('renumbers every kind of known reference', () => {
    const misc = (n: number) =>
      `CopiedFrom=${n}|CopyOf=-1|Edep=${n}:nsubj>conj|MentionSpan=1-${n}|CxnElt=1:A.B,${n}:A#2.C`;
    const text = after(short(`1 a 0 root _ ${misc(2)}\n2 b 1 dep`), {
      kind: 'insertWord',
      after: 1,
      form: 'x',
    });
    expect(rowOf(text, '1')?.misc).toBe(misc(3));
  });
});

describe('multiword tokens', () => {
  it('dissolves one that its words spell without touching the text, and makes it again', () => {
    const dissolved = after(GAPPING, { kind: 'dissolveMultiword', word: 3 });
    expect(textOf(dissolved)).toBe(textOf(GAPPING));
    expect(rowOf(dissolved, '2')?.misc).toBe('SpaceAfter=No');
    expect(after(dissolved, { kind: 'makeMultiword', first: 2, last: 3 })).toBe(GAPPING);
  });

  it('writes the words of a contraction into the text', () => {
    const dissolved = after(CONTRACTIONS, { kind: 'dissolveMultiword', word: 5 });
    expect(textOf(dissolved)).toBe('Dámelo (de el mar)');
    expect(after(dissolved, { kind: 'makeMultiword', first: 5, last: 6, form: 'del' })).toBe(
      CONTRACTIONS,
    );
  });

  it('ends one that is left with a single word', () => {
    const text = after(GAPPING, { kind: 'deleteWord', word: 3 });
    expect(textOf(text)).toBe('Ann ca brew tea, Bo coffee.');
    expect(text).not.toMatch(/^\d-\d/m);
  });
});

describe('sentences', () => {
  it('gives each half a root, a text and an id of its own', () => {
    const { text, warnings } = operate(CONTRACTIONS, { kind: 'splitSentence', before: 4 }, [
      'mar-2',
    ]);
    expect(text).toBe(
      short(`
        # sent_id = mar
        # text = Dámelo
        # text_en = Give it to me (from the sea)
        1-3 Dámelo
        1   Da   0 root
        2   me   1 iobj
        3   lo   1 obj

        # sent_id = mar-3
        # text = (del mar)
        1   (    4 punct _ SpaceAfter=No
        2-3 del
        2   de   4 case
        3   el   4 det
        4   mar  0 root  _ SpaceAfter=No
        5   )    4 punct`),
    );
    expect(warnings).toEqual(['‘# text_en’ stays with the first half.', '‘mar’ is now a root.']);
  });

  it('joins texts and translations, and keeps a paragraph break in MISC', () => {
    const first = short('# sent_id = a\n# text = Hi\n# text_fr = Salut\n1 Hi 0 root 0:root');
    const second = short(
      '# newpar\n# sent_id = b\n# text = Go on\n# text_fr = Va\n1 Go 0 root 0:root\n2 on 1 advmod 1:advmod CxnElt=1:X.Y',
    );
    const joined = after(first + second, { kind: 'joinSentences' });
    expect(joined).toBe(
      short(`
        # sent_id = a
        # text = Hi Go on
        # text_fr = Salut Va
        1 Hi 0 root      0:root
        2 Go 1 parataxis 1:parataxis NewPar=Yes
        3 on 2 advmod    2:advmod    CxnElt=2:X.Y`),
    );
    expect(after(joined, { kind: 'splitSentence', before: 2 })).toContain(
      '\n\n# newpar\n# sent_id = a-2\n',
    );
  });

  it('numbers the parts of a parallel sentence', () => {
    const text = after(`# parallel_id = pud/n1\n${conllu('a b')}`, {
      kind: 'splitSentence',
      before: 2,
    });
    expect(text.match(/pud.*/g)).toEqual(['pud/n1/part1', 'pud/n1/part2']);
  });
});

describe('the enhanced graph', () => {
  it('inserts a copy as an empty node, renumbering those after it', () => {
    const text = after(GAPPING, {
      kind: 'insertEmptyNode',
      after: '7',
      copyOf: 2,
      edge: { head: '7.1', label: 'aux' },
    });
    expect(rowOf(text, '7.1')).toMatchObject({
      form: 'ca',
      head: '_',
      deps: '7.2:aux',
      misc: 'CopyOf=2',
    });
    expect(rowOf(text, '8')?.deps).toBe('7.2:obj');
    expect(after(text, { kind: 'deleteEmptyNode', node: '7.1' })).toBe(GAPPING);
  });

  it('falls back on the basic arcs when an empty node goes', () => {
    const text = after(GAPPING, { kind: 'deleteEmptyNode', node: '7.1' });
    expect(['6', '7', '8'].map((id) => rowOf(text, id)?.deps)).toEqual([
      '7:punct',
      '4:conj',
      '7:dep',
    ]);
  });

  it('adds, changes and removes edges, in order', () => {
    const [edge, to] = [
      { head: '7.1', label: 'obj' },
      { head: '1', label: 'nmod:of' },
    ];
    const added = after(GAPPING, { kind: 'addEdge', node: '5', edge });
    const changed = after(added, { kind: 'changeEdge', node: '5', edge, to });
    expect([added, changed].map((text) => rowOf(text, '5')?.deps)).toEqual([
      '4:obj|7.1:obj',
      '1:nmod:of|4:obj',
    ]);
    expect(after(changed, { kind: 'removeEdge', node: '5', edge: to })).toBe(GAPPING);
  });

  it('starts from the basic tree', () => {
    expect(rowOf(after(CONTRACTIONS, { kind: 'startEnhancedGraph' }), '5')?.deps).toBe('7:case');
  });
});

describe('cells', () => {
  it.each<[EditableColumn, string, string]>([
    ['feats', 'NumType=Card Number=Sing|Case=Nom,Acc', 'Case=Acc,Nom|Number=Sing|NumType=Card'],
    ['feats', '', '_'],
    ['upos', 'noun', 'NOUN'],
    ['lemma', ' te\u0301 ', 'té'],
  ])('writes %s ‘%s’ as ‘%s’', (column, value, cell) => {
    expect(
      rowOf(after(GAPPING, { kind: 'setCell', node: '5', column, value }), '5')?.[column],
    ).toBe(cell);
  });

  it('changes the text with a token, but not with a word inside one', () => {
    const set = (node: string) =>
      textOf(after(GAPPING, { kind: 'setCell', node, column: 'form', value: 'cannot' }));
    expect([set('2-3'), set('3')]).toEqual(['Ann cannot brew tea, Bo coffee.', textOf(GAPPING)]);
  });

  it('leaves a text that disagrees with the tokens, and says so unless they now agree', () => {
    const text = conllu('a b').replace('= a b', '= a c');
    const set = (value: string) =>
      operate(text, { kind: 'setCell', node: '2', column: 'form', value });
    expect(
      [set('c'), set('d')].map(({ text, warnings }) => [textOf(text), warnings.length]),
    ).toEqual([
      ['a c', 0],
      ['a c', 1],
    ]);
  });
});

describe('unusual files', () => {
  it('follows the columns of CoNLL-U Plus, and warns of IDs in extra ones', () => {
    const header = '# global.columns = FORM ID HEAD DEPREL SEM:ARG\n';
    const { text, warnings } = operate(
      `${header}Owls\t1\t2\tnsubj\t2:A0\nhoot\t2\t0\troot\t*\n\n`,
      { kind: 'insertWord', after: 1, form: 'do' },
    );
    expect(text).toBe(
      `${header}Owls\t1\t3\tnsubj\t2:A0\ndo\t2\t1\tdep\t_\nhoot\t3\t0\troot\t*\n\n`,
    );
    expect(warnings.join()).toContain('SEM:ARG');
  });

  it.each([
    ['a " b', 'x'],
    ['a , b', 'x"y'],
  ])('keeps the text ‘%s’ in step inside a spreadsheet’s quotes', (words, form) => {
    const text = FORMS['a spreadsheet'](conllu(words));
    expect(textOf(after(text, { kind: 'insertWord', after: 3, form }))).toBe(`${words} ${form}`);
  });

  it('keeps a byte order mark first, and a missing last line end missing', () => {
    const row = (id: number, form: string) => `${id}\t${form}${'\t_'.repeat(8)}`;
    const text = `\uFEFF${row(1, 'b')}\r\n${row(2, 'c')}`;
    const grown = after(
      text,
      { kind: 'insertWord', after: 2, form: 'd' },
      { kind: 'insertWord', after: 0, form: 'a' },
    );
    expect(grown).toBe(
      `\uFEFF${[...'abcd'].map((form, index) => row(index + 1, form)).join('\r\n')}`,
    );
    expect(after(grown, { kind: 'deleteWord', word: 4 }, { kind: 'deleteWord', word: 1 })).toBe(
      text,
    );
  });
});

describe('refusals', () => {
  const insert: StructureOperation = { kind: 'insertWord', after: 0, form: 'x' };
  it.each<[string, StructureOperation, string]>([
    ['cuts through the multiword token', { kind: 'splitSentence', before: 3 }, GAPPING],
    ['cuts through the multiword token', { kind: 'mergeWords', first: 3, last: 4 }, GAPPING],
    ['no word 10', { kind: 'mergeWords', first: 9, last: 10 }, GAPPING],
    ['only word', { kind: 'deleteWord', word: 1 }, conllu('Hi')],
    ['last sentence', { kind: 'joinSentences' }, GAPPING],
    ['new document', { kind: 'joinSentences' }, `${GAPPING}# newdoc id = d\n${RELATIVE}`],
    [
      'No path would lead',
      { kind: 'removeEdge', node: '7.1', edge: { head: '4', label: 'conj' } },
      GAPPING,
    ],
    [
      'not a universal relation',
      { kind: 'addEdge', node: '1', edge: { head: '5', label: 'subject' } },
      GAPPING,
    ],
    [
      'no enhanced graph',
      { kind: 'addEdge', node: '2', edge: { head: '3', label: 'dep' } },
      CONTRACTIONS,
    ],
    ['Name=Value', { kind: 'setCell', node: '1', column: 'feats', value: 'case=nom' }, GAPPING],
    [
      'Give Case once',
      { kind: 'setCell', node: '1', column: 'feats', value: 'Case=Nom|Case=Acc' },
      GAPPING,
    ],
    ['universal tags', { kind: 'setCell', node: '1', column: 'upos', value: 'NN' }, GAPPING],
    ['tab', { kind: 'setCell', node: '1', column: 'lemma', value: 'a\tb' }, GAPPING],
    ['cycle', insert, conllu('a/X/2/dep b/X/1/dep')],
    ['no word ‘3’', insert, conllu('a/X/0/root b/X/3/dep')],
    ['Renumber', insert, short('1 a\n3 b')],
  ])('says ‘%s’', (reason, operation, text) => {
    expect(operate(text, operation).refusal).toContain(reason);
  });
});
