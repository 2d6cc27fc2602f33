import { describe, expect, it } from 'vitest';
import { createRegistry } from 'vscode-tmgrammar-test/dist/common/index';
import { runGrammarTestCase } from 'vscode-tmgrammar-test/dist/unit/index';

const scope = 'text.conllu';
const registry = createRegistry([{ path: 'media/conllu.tmLanguage.json', scopeName: scope }]);

/** Each ‹marked› part has its list of scopes, outermost first, and lacks any that start with "-". */
async function check(marked: string, ...expected: string[]) {
  const lines = marked.split('\n');
  const assertions = lines.map((line, number) => ({
    testCaseLineNumber: number,
    sourceLineNumber: number,
    scopeAssertions: [...line.matchAll(/‹([^›]*)›/g)].map((mark, earlierMarks) => {
      const from = mark.index - 2 * earlierMarks;
      const names = expected
        .shift()!
        .split(' ')
        .map((name) => `${name}.conllu`);
      return {
        from,
        to: from + mark[1].length,
        scopes: names.filter((name) => !name.startsWith('-')),
        exclude: names.filter((name) => name.startsWith('-')).map((name) => name.slice(1)),
      };
    }),
  }));
  const metadata = { scope, commentToken: '#', description: '', allowMiddleLineAssertions: false };
  const source = lines.map((line) => line.replace(/[‹›]/g, ''));
  expect(expected).toEqual([]);
  expect(await runGrammarTestCase(registry, { metadata, source, assertions })).toEqual([]);
}

const columns = 'id form lemma upos xpos feats head deprel deps misc'
  .split(' ')
  .map((name) => `meta.column.${name}`);
const markEach = (...cells: string[]) => cells.map((cell) => `‹${cell}›`).join('\t');
const comment = 'comment.line.number-sign';

describe('a word line', () => {
  it.each(['cats', '#', '# text = a', '10 000', 'a\u2028b', 'a\u0085b', '|', '_', '😀', 'قطة'])(
    'has ten columns when its form is %j',
    (form) =>
      check(
        markEach('4', form, form, 'NOUN', 'NNS', 'Number=Plur', '2', 'obj', '2:obj', `A=${form}`),
        ...columns.map((column) => `${column} -${comment}`),
      ),
  );

  it('is coloured as far as it has been typed', () =>
    check(markEach('1', 'She', 'sh'), ...columns.slice(0, 3)));

  it('keeps its columns after an empty cell', () => check('1\t\t\t‹NOUN›', 'meta.column.upos'));

  it('leaves an eleventh column out of MISC', () =>
    check('1\t_\t_\t_\t_\t_\t_\t_\t_\t‹_›\t‹ARG0›', 'meta.column.misc', '-meta.column.misc'));

  it('tells the names of features from their values', () =>
    check(
      '1\t_\t_\t_\t_\t‹Case›‹=›‹Acc,Dat›‹|›‹Number[psor]›=Sing',
      'meta.column.feats meta.key',
      'meta.column.feats punctuation.separator.key-value',
      'meta.column.feats meta.value',
      'meta.column.feats keyword.operator.separator',
      'meta.column.feats meta.key',
    ));

  it('splits an attribute of MISC at its first equals sign', () =>
    check(
      '1\t_\t_\t_\t_\t_\t_\t_\t_\t‹Gloss›=‹a=b›|‹Flag›',
      'meta.column.misc meta.key',
      'meta.column.misc meta.value',
      'meta.column.misc meta.key',
    ));

  it('tells the heads of enhanced edges from their relations', () =>
    check(
      '1\t_\t_\t_\t_\t_\t_\t_\t‹2›:‹obl:at›|‹8.1›:‹nsubj›\t‹_›',
      'meta.edge.head',
      'meta.edge.relation',
      'meta.edge.head',
      'meta.edge.relation',
      'meta.column.misc -meta.edge.relation',
    ));
});

describe('a line that is no word', () => {
  it('is a multiword token if it has a range', () =>
    check(
      "‹2-3›\t‹don't›\t_\n2\t‹do›",
      'meta.multiword-token meta.column.id',
      'meta.multiword-token meta.column.form',
      'meta.column.form -meta.multiword-token',
    ));

  it('is an empty node if it has a decimal', () =>
    check(
      '‹8.1›\t‹likes›\t_\n9\t‹tea›',
      'meta.empty-node meta.column.id',
      'meta.empty-node meta.column.form',
      'meta.column.form -meta.empty-node',
    ));
});

describe('a comment', () => {
  it.each([
    ['sent_id', 'a-1', 'meta.value.sent-id'],
    ['text', 'a = b\u2028c\td', 'meta.value.text'],
    ['text_en', 'a = b', 'meta.value'],
    ['newdoc id', 'd1', 'meta.value'],
  ])('has the key %j and a value', (key, value, valueScope) =>
    check(`# ‹${key}› = ‹${value}›`, `${comment} meta.key`, `${comment} ${valueScope}`),
  );

  it('may be prose, and ends with its line', () =>
    check(
      '‹# it is true that 1 = 1›\n‹#1\tShe›\n‹1›\tShe',
      `${comment} -meta.key`,
      `${comment} -meta.column.form`,
      `meta.column.id -${comment}`,
    ));
});
