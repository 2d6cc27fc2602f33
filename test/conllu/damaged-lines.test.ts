import { expect, it } from 'vitest';
import { ConlluDocument } from '../../src/conllu/document';
import { applyEdits } from '../../src/conllu/edits';
import { fixesFor } from '../../src/conllu/fixes';
import { FileFixer, FileSurvey } from '../../src/conllu/fixes/file-fixer';
import { readSentences } from '../../src/conllu/read';
import { cellsOf, CLEAN, codesOf, OWLS, sentence } from './samples';

function fix(text: string) {
  const blocks = readSentences(text);
  const fixer = new FileFixer('a', FileSurvey.of(blocks));
  return blocks.map((placed) => fixer.fix(placed)).join('');
}
const offered = (text: string, code: string, line: number) =>
  fixesFor(new ConlluDocument(text), 'a', { code, line }).map(({ edits }) =>
    applyEdits(text, edits),
  );

it('reads sentences that lack the blank line between them, with one error and its fix', () => {
  const text = OWLS.slice(0, -1) + CLEAN;
  expect(cellsOf(text)).toEqual(cellsOf(OWLS + CLEAN));
  expect(codesOf(text)).toEqual(['missing-empty-line', ...codesOf(OWLS + CLEAN)]);
  expect(offered(text, 'missing-empty-line', 3)).toEqual([OWLS + CLEAN]);
  expect(cellsOf(text.replace(/^#.*\n/gm, ''))).toEqual(cellsOf(OWLS + CLEAN));
});

it('keeps them apart when the blank line is deleted in the editor', () => {
  const document = new ConlluDocument(OWLS + CLEAN);
  document.edit({ start: { line: 4, character: 0 }, end: { line: 5, character: 0 }, text: '' });
  expect(document.blocks).toEqual(readSentences(OWLS.slice(0, -1) + CLEAN));
});

it('adds the last _ of a row, unless another column may be the missing one', () => {
  expect(offered(OWLS.replace('\t_\n', '\n'), 'number-of-columns', 2)).toEqual([OWLS]);
  expect(fix(CLEAN.replaceAll('\t_\n', '\n'))).toBe(CLEAN);
  for (const text of [OWLS.replace('\tNOUN', ''), OWLS.replace('\t_\t_\n', '\tGloss=owl\n')])
    expect(fix(text)).toBe(text);
});

it('keeps quotes that belong to the words beside empty cells', () => {
  const quoted = sentence('1 Try VERB 0 root', '2 "it" PRON 1 obj', '3 "" PUNCT 1 punct');
  expect(fix(quoted.replace('root\t_\t_', 'root\t\t'))).toBe(quoted);
});

it('neither renumbers nor spells a text around a word that hides in extra columns', () => {
  const whole = sentence(
    '1 Pack VERB 0 root',
    '2 my PRON 4 det',
    '3 red ADJ 4 amod',
    '4 box NOUN 1 obj',
  );
  for (const text of [
    whole.replace('\n3', '\t3'),
    whole
      .replace('\n4', '\t4')
      .replace(/# text.*\n/, '')
      .replaceAll('\t4\tdet', '\t1\tdet')
      .replace('\t4\tamod', '\t1\tamod'),
  ])
    expect(fix(text)).toBe(text);
});
