import { cellSpan } from '../conllu/cells';
import type { Column, PlacedSentence, Row } from '../conllu/sentence';
import type { Finding } from './finding';

type FindingPlace = Pick<Finding, 'line' | 'span' | 'sentence' | 'word'>;

/** From the first to the last of some cells of a row. */
export function placeOfCells(
  { sentence, line, number }: PlacedSentence,
  row: Row,
  columns: readonly Column[],
): FindingPlace {
  const spans = columns.flatMap((column) => cellSpan(sentence, row, column) ?? []);
  const start = Math.min(...spans.map((span) => span.start));
  const end = Math.max(...spans.map((span) => span.end));
  return {
    line: line + row.line,
    span: spans.length > 0 ? { start, end } : undefined,
    sentence: number,
    word: row.kind === 'word' ? Number(row.id) : undefined,
  };
}

/** A sentence's first line. */
export function placeOfSentence({ line, number }: PlacedSentence): FindingPlace {
  return { line, sentence: number };
}
