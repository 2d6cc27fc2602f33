import { setCells, type TextEdit } from '../edits';
import { COLUMNS, type Column, type Row, type Sentence } from '../sentence';
import { readDeps, sortedDeps } from '../validation/deps';
import { readFeatures, sortedFeats } from '../validation/features';
import { rewriteLine } from './difference';
import type { Fixer } from './fixer';

/** Those where `_` only says that there is nothing to say. */
const OPTIONAL_COLUMNS: Column[] = ['lemma', 'xpos', 'feats', 'deps', 'misc'];

/** White space as validation means it: unlike for `\s` and `trim`, U+0085 is and U+FEFF is not. */
const SPACE_AT_CELL_EDGE = /[^\P{White_Space}\r\n](?:[\t\r\n]|$)|\t\p{White_Space}/u;
const TRIMMED = /\P{White_Space}(?:.*\P{White_Space})?/su;

export const trimCells: Fixer = {
  title: 'Remove the spare white space',
  codes: ['leading-whitespace', 'trailing-whitespace', 'invalid-whitespace'],
  scope: 'line',
  // A FORM that is all white space is somebody's token, and not ours to empty.
  edits: (sentence) =>
    SPACE_AT_CELL_EDGE.test(sentence.source)
      ? rewriteCells(COLUMNS, (cell) => TRIMMED.exec(cell)?.[0] ?? cell)(sentence)
      : [],
};

export const fillEmptyCells: Fixer = {
  title: 'Write _ in the empty cells',
  codes: ['empty-column', 'empty-string-in-xpos'],
  scope: 'line',
  edits: rewriteCells(OPTIONAL_COLUMNS, (cell) => cell || '_'),
};

export const normaliseUnicode: Fixer = {
  title: 'Normalise to Unicode NFC',
  codes: ['unicode-normalization'],
  // `# text` and FORM have to change together.
  scope: 'sentence',
  edits({ source, comments, rows }) {
    if (source.normalize() === source) return [];
    return [...comments, ...rows].flatMap(({ line, source }) =>
      rewriteLine(line, source, source.normalize()),
    );
  },
};

export const sortFeatures: Fixer = {
  title: 'Sort the features',
  codes: [
    'unsorted-features',
    'unsorted-feature-values',
    'repeated-feature-value',
    'repeated-feature',
  ],
  scope: 'line',
  edits: rewriteCells(['feats'], (cell) => {
    const { features, faults } = readFeatures(cell);
    if (faults.length === 0 || faults.some(({ code }) => code.startsWith('invalid'))) return cell;
    return sortedFeats(features);
  }),
};

export const sortEnhancedEdges: Fixer = {
  title: 'Sort the enhanced edges',
  codes: ['unsorted-deps', 'unsorted-deps-2', 'repeated-deps'],
  scope: 'line',
  edits: rewriteCells(['deps'], (cell) => {
    const { faults, isComplete } = readDeps(cell);
    return faults.length > 0 && isComplete ? sortedDeps(cell) : cell;
  }),
};

function rewriteCells(
  columns: readonly Column[],
  rewrite: (cell: string) => string,
): (sentence: Sentence) => TextEdit[] {
  const isChanged = (row: Row): boolean =>
    columns.some((column) => rewrite(row[column]) !== row[column]);
  return (sentence) =>
    sentence.rows
      .filter(isChanged)
      .flatMap((row) =>
        setCells(
          sentence,
          row,
          Object.fromEntries(columns.map((column) => [column, rewrite(row[column])])),
        ),
      );
}
