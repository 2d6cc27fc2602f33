import type { Span } from './sentence';

/**
 * A token may really be `""""` or `"a"`, so quotes count as a spreadsheet's only in a sentence that
 * shows a sign which CoNLL-U never has.
 */
const SIGN_OF_EXPORT = new RegExp(
  [
    String.raw`(?:^|[\r\n])\uFEFF?"(?:#|\d[-.\d]*"\t)`, // a quoted comment or ID
    String.raw`\t\t(?![^\r\n])`, // a line padded to the width of the sheet
    String.raw`\t"(?:[A-Z]\w*=\w+\|?){1,30},[^\t"]*"\t`, // FEATS, quoted for its comma
  ].join('|'),
);

export function isSpreadsheetExport(source: string): boolean {
  return (source.includes('"') || source.includes('\t\t')) && SIGN_OF_EXPORT.test(source);
}

/** The part of a span inside its quotes, or the span itself if it is not a well-quoted cell. */
export function insideQuotes(line: string, span: Span): Span {
  const inside = { start: span.start + 1, end: span.end - 1 };
  const isQuoted =
    inside.start <= inside.end &&
    line[span.start] === '"' &&
    line[inside.end] === '"' &&
    !line.slice(inside.start, inside.end).replaceAll('""', '').includes('"');
  return isQuoted ? inside : span;
}

/** The text of a span, with doubled quotes made single if it stands inside quotes. */
export function cellText(line: string, { start, end }: Span): string {
  const text = line.slice(start, end);
  return line[start - 1] === '"' ? text.replaceAll('""', '"') : text;
}

/** The length of a line without the empty cells at its end. */
export function unpaddedLength(line: string): number {
  let end = line.length;
  while (line[end - 1] === '\t' || line.endsWith('\t""', end))
    end -= line[end - 1] === '\t' ? 1 : 3;
  return end;
}
