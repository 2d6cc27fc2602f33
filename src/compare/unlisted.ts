import { counted } from '../findings/wording';
import { describeChange, PLACEMENTS } from './changes';
import type { ComparisonSummary } from './comparison';
import { CELL_COLUMNS, type CellColumn } from './differences';
import { LINE_NAMES, type LineKind } from './lines';

// What differs although the list of differing sentences does not show it.

const SENTENCES_NAMED = 10;

export function describeOnlyTheirs({ onlyTheirs }: ComparisonSummary, otherName: string): string[] {
  const named = onlyTheirs
    .slice(0, SENTENCES_NAMED)
    .map(
      ({ sentence, sentId, text }) =>
        `Only in ${otherName}: sentence ${sentence}${sentId ? ` (${sentId})` : ''}, ${text}`,
    );
  const rest = onlyTheirs.length - named.length;
  return rest > 0 ? [...named, `and ${counted(rest, 'more sentence')}`] : named;
}

export function describePlacements({ changes }: ComparisonSummary): string[] {
  return changes.filter(({ kind }) => PLACEMENTS.includes(kind)).map(describeChange);
}

export function describeUncompared(
  { otherColumns, otherLines }: ComparisonSummary,
  compared: readonly CellColumn[],
): string[] {
  if (compared.length === CELL_COLUMNS.length) return [];
  const columns = Object.entries(otherColumns)
    .filter(([column]) => !compared.includes(column as CellColumn))
    .map(([column, words]) => `${column.toUpperCase()} in ${counted(words, 'word')}`);
  const lines = Object.entries(otherLines).map(
    ([kind, sentences]) => `${LINE_NAMES[kind as LineKind]} in ${counted(sentences, 'sentence')}`,
  );
  const verb = columns.length === 1 ? 'differs' : 'differ';
  return [
    columns.length > 0 &&
      `${counted(columns.length, 'other column')} ${verb}: ${columns.join(', ')}.`,
    lines.length > 0 && `Other lines differ: ${lines.join(', ')}.`,
  ].filter((note) => note !== false);
}
