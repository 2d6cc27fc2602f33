import type { Column, Row, Sentence, Span } from './sentence';

/** Where a cell stands in its line, or `undefined` when the row has no such column. */
export function cellSpan(sentence: Sentence, row: Row, column: Column): Span | undefined {
  return cellSpans(row.source)[sentence.layout.indexOf(column)];
}

/** The name of the column at an offset in the row's line. */
export function columnAt(sentence: Sentence, row: Row, character: number): string | undefined {
  return sentence.layout[cellSpans(row.source).findIndex(({ end }) => character <= end)];
}

function cellSpans(line: string): Span[] {
  let start = 0;
  return line.split('\t').map((cell) => {
    const span = { start, end: start + cell.length };
    start = span.end + 1;
    return span;
  });
}
