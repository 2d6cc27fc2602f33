import { cellSpan } from './cells';
import { lineStarts, textEnd } from './lines';
import type { Column, Row, Sentence, Span } from './sentence';
import { writtenAt } from './spreadsheet';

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
    return span ? replaceSpan(row.line, span, writtenAt(row.source, span.start, text)) : [];
  });
}

export function replaceSpan(line: number, { start, end }: Span, text: string): TextEdit {
  return { start: { line, character: start }, end: { line, character: end }, text };
}

/** Turns edits made for a sentence into edits of the file in which it starts at `line`. */
export function shiftEdits(edits: readonly TextEdit[], line: number): TextEdit[] {
  return edits.map(({ start, end, text }) => ({
    start: { line: start.line + line, character: start.character },
    end: { line: end.line + line, character: end.character },
    text,
  }));
}

/**
 * Applies edits that do not overlap, each given in positions of the original text. A position past
 * the end of its line, or of the text, means that end.
 */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  const starts = lineStarts(text);
  const offset = ({ line, character }: Position): number => {
    const start = starts[line] ?? text.length;
    return Math.min(start + character, textEnd(text, start, starts[line + 1] ?? text.length));
  };

  let result = '';
  let copiedUpTo = 0;
  for (const edit of edits.toSorted((a, b) => offset(a.start) - offset(b.start))) {
    result += text.slice(copiedUpTo, offset(edit.start)) + edit.text;
    copiedUpTo = offset(edit.end);
  }
  return result + text.slice(copiedUpTo);
}
