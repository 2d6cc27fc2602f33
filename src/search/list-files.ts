import { splitLines, withoutByteOrderMark } from '../conllu/lines';

// A spreadsheet, or `tsvLine`, may have written these files.

/** One word a line. */
export function wordsIn(text: string): string[] {
  return linesOf(text).map(unquoted).filter(isFilled);
}

/** The rows of a table, its heading first. Undefined if spaces separate the cells, as no spreadsheet has it. */
export function rowsIn(text: string): string[][] | undefined {
  const lines = linesOf(text);
  const start = lines.findIndex((line) => !/^"?%|^[\s,;"]*$/.test(line));
  const heading = lines.at(start)?.trim() ?? '';
  const separator = /\t/.exec(heading)?.[0] ?? /[,;]/.exec(heading)?.[0] ?? '\t';
  if (start < 0 || (!heading.includes(separator) && heading.includes(' '))) return undefined;

  // No cell of CoNLL-U has a tab, so the two bare quotes of `"⇥PUNCT⇥"` enclose nothing.
  const cell = new RegExp(
    `(?<=^|${separator})(?:"(?:""|[^"\t])*"(?=${separator}|$)|[^${separator}]*)`,
    'g',
  );
  const cellsOf = (line: string): string[] => (line.match(cell) ?? []).map(unquoted);
  const [fields, ...rows] = lines.slice(start).map(cellsOf);
  // A row for the token `%` has all its cells, and a comment has words after the sign or lacks some.
  const isComment = (row: string[]): boolean =>
    row[0].startsWith('%') && (/^%+\s/.test(row[0]) || row.length < fields.length);
  // A sheet's empty columns are saved too.
  const isUsed = (cell: string, column: number): boolean =>
    isFilled(cell) || Boolean(fields[column]);
  return [fields, ...rows.filter((row) => row.some(isFilled) && !isComment(row))].map((row) =>
    row.filter(isUsed),
  );
}

function linesOf(text: string): string[] {
  return splitLines(withoutByteOrderMark(text));
}

/** An apostrophe keeps a spreadsheet from running a cell such as `-` or `=1`. */
function unquoted(cell: string): string {
  const inside = /^"((?:""|[^"])*)"$/.exec(cell.trim())?.[1].replaceAll('""', '"');
  return (inside ?? cell).trim().replace(/^'(?=[=+\-@＝＋－＠])/, '');
}

function isFilled(cell: string): boolean {
  return cell !== '';
}
