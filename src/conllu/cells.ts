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
  const spans: Span[] = [];
  let start = 0;
  for (let end = text.indexOf(separator); end >= 0; end = text.indexOf(separator, start)) {
    spans.push({ start, end });
    start = end + 1;
  }
  const last = { start, end: text.length };
  return start === 0 ? [last] : [...spans, last];
}
