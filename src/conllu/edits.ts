import { cellSpan } from './cells';
import type { Column, Row, Sentence } from './sentence';

/** Both count from 0; characters are UTF-16 units. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

/** Replaces a range. Lines count from the start of the text that the edit was made for. */
export interface TextEdit {
  readonly start: Position;
  readonly end: Position;
  readonly text: string;
}

/** The edits that give cells of a row new values, leaving out cells that have them already. */
export function setCells(
  sentence: Sentence,
  row: Row,
  values: Partial<Record<Column, string>>,
): TextEdit[] {
  return (Object.entries(values) as [Column, string][]).flatMap(([column, text]) => {
    const span = row[column] === text ? undefined : cellSpan(sentence, row, column);
    if (!span) return [];
    const { line } = row;
    return { start: { line, character: span.start }, end: { line, character: span.end }, text };
  });
}

/** Applies edits that do not overlap, each given in positions of the original text. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const lineStarts = [0];
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) {
    lineStarts.push(end + 1);
  }
  const offset = ({ line, character }: Position): number =>
    (lineStarts[line] ?? text.length) + character;

  let result = '';
  let copiedUpTo = 0;
  for (const edit of edits.toSorted((a, b) => offset(a.start) - offset(b.start))) {
    result += text.slice(copiedUpTo, offset(edit.start)) + edit.text;
    copiedUpTo = offset(edit.end);
  }
  return result + text.slice(copiedUpTo);
}
