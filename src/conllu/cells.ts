import type { Column, Row, Sentence, Span } from './sentence';

/** Where a cell stands in its line, or `undefined` when the row has no such column. */
export function cellSpan(sentence: Sentence, row: Row, column: Column): Span | undefined {
  return cellSpans(row)[sentence.layout.indexOf(column)];
}

/** Where each cell of a row stands, in the order of the layout. Quotes lie outside the spans. */
export function cellSpans(row: Row): readonly Span[] {
  return row.spans ?? splitSpans(row.source, '\t');
}

/** The spans of `text.split(separator)`, for a separator of one character. */
export function splitSpans(text: string, separator: string): Span[] {
  let start = 0;
  return text.split(separator).map((part) => {
    const span = { start, end: start + part.length };
    start = span.end + 1;
    return span;
  });
}
