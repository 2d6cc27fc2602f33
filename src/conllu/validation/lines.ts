import { isBlankLine, splitLines } from '../lines';
import { COLUMNS, type Column, type Row } from '../sentence';
import { isExported } from '../spreadsheet';
import type { Code } from './codes';
import type { Report } from './report';

/** Level 1: line ends, blank lines, the place of comments, white space and Unicode. */
export function checkLines(report: Report): void {
  const { source, rows, comments } = report.sentence;
  if (source.includes('\r')) {
    const line = splitLines(source.slice(0, source.indexOf('\r'))).length - 1;
    const message =
      'Save the file with LF line ends; it has CR or CR LF. If git brings them back (core.autocrlf), add ‘*.conllu text eol=lf’ to .gitattributes.';
    report.line('non-unix-newline', line, message);
  }
  checkBlankLines(report);
  for (const comment of comments) {
    if (rows.length === 0 || comment.line < rows[0].line) continue;
    const message =
      'Move this comment above the words, or put a blank line before it if a new sentence starts.';
    report.comment('misplaced-comment', comment, message);
  }
  for (const row of rows) {
    if (hasEmptyCell(row) || SPACE_BUT_TAB.test(row.source)) checkWhitespace(report, row);
  }
  if (BEYOND_LATIN.test(source)) checkUnicode(report);
}

const SPACE_BUT_TAB = /[\v\f \u0085\u00A0\u1680\u2000-\u200A\u2028\u2029\u202F\u205F\u3000]/;
/** Text without these is always in normal form C. */
const BEYOND_LATIN = /[\u0300-\uFFFF]/;
/** `\s` less U+FEFF, which is no space, and with U+0085, which is one. */
const WHITESPACE = /\p{White_Space}+/gu;
const COLUMNS_WITH_SPACES = new Set<Column>(['form', 'lemma', 'misc']);

function checkBlankLines(report: Report): void {
  const { source, rows, intact } = report.sentence;
  const endsPlainly =
    source.endsWith('\n\n') && rows.at(-1)?.line === report.sentence.lineCount - 2;
  if (endsPlainly) return;

  const lines = splitLines(source);
  const unterminated = lines.at(-1) !== '';
  if (!unterminated) lines.pop();
  const firstBlank = lines.findLastIndex((line) => !isBlankLine(line)) + 1;
  for (let line = firstBlank; line < lines.length; line++) {
    if (lines[line] !== '' && !isExported(report.sentence)) {
      report.line('pseudo-empty-line', line, 'This line only looks blank. Remove what is on it.');
    }
    if (firstBlank === 0) {
      report.line(
        'extra-empty-line',
        line,
        'Remove this blank line: a file starts with a sentence.',
      );
    } else if (line > firstBlank) {
      report.line('empty-sentence', line, 'Remove this blank line: just one ends a sentence.');
    }
  }
  if (firstBlank === 0) return;
  if (intact && rows.length === 0) {
    const message = 'No words follow these comments. Remove them, or the blank line after them.';
    report.line('empty-sentence', firstBlank - 1, message);
  } else if (firstBlank === lines.length) {
    report.line('missing-empty-line', firstBlank - 1, 'Add a blank line after this sentence.');
  }
}

function hasEmptyCell({ form, lemma, upos, xpos, feats, head, deprel, deps, misc }: Row): boolean {
  return !(form && lemma && upos && xpos && feats && head && deprel && deps && misc);
}

function checkWhitespace(report: Report, row: Row): void {
  for (const column of COLUMNS) {
    const cell = row[column];
    const name = column.toUpperCase();
    if (cell === '') {
      if (column === 'xpos') {
        report.cell('empty-string-in-xpos', row, column, 'Write _ when there is no XPOS.');
      }
      report.cell('empty-column', row, column, `${name} is empty. Write a value, or _ for none.`);
    }
    for (const { index: start, 0: space } of cell.matchAll(WHITESPACE)) {
      const end = start + space.length;
      const add = (code: Code, message: string): void =>
        report.cell(code, row, column, message, { start, end });
      if (!COLUMNS_WITH_SPACES.has(column)) {
        add('invalid-whitespace', `Remove the white space from ${name}.`);
      } else if (start === 0) {
        add('leading-whitespace', `Remove the white space before ${name}.`);
      } else if (end === cell.length) {
        add('trailing-whitespace', `Remove the white space after ${name}.`);
      } else if (row.kind === 'multiword' && column !== 'misc') {
        const message = 'A multiword token has no space in it. Make its parts separate tokens.';
        add('invalid-whitespace-mwt', message);
      } else if (space.length > 1) {
        add('repeated-whitespace', `Use a single space inside ${name}.`);
      } else if (/[\u0085\u2028\u2029]/.test(space)) {
        const message = 'Many tools end the line at this separator character. Use a space.';
        add('unusual-line-separator', message);
      }
    }
  }
}

function checkUnicode(report: Report): void {
  const { source, rows, comments } = report.sentence;
  if (source.normalize() === source) return;
  const message = 'Normalise this text to Unicode NFC, where an accented letter is one character.';
  for (const comment of comments) {
    if (comment.text.normalize() !== comment.text)
      report.comment('unicode-normalization', comment, message);
  }
  for (const row of rows) {
    for (const column of COLUMNS) {
      if (row[column].normalize() !== row[column])
        report.cell('unicode-normalization', row, column, message);
    }
  }
}
