import type { SentenceFigures } from '../../src/protocol/messages';

export type SortKey = keyof typeof SORT_KEYS;

export interface Order {
  readonly column: SortKey;
  readonly descending: boolean;
}

const SORT_KEYS = {
  number: (row) => row.number,
  words: (row) => row.words,
  entropy: (row) => row.entropy,
  entropyPerWord: (row) => (row.entropy === null ? null : row.entropy / row.words),
  // Any unlikely attachment outranks any number of uncertain ones.
  findings: (row) => row.unlikely + row.uncertain / (row.uncertain + 1),
} satisfies Record<string, (row: SentenceFigures) => number | null>;

/** Sentences without a value come last in either direction, and ties keep the file's order. */
export function sortRows(
  rows: readonly SentenceFigures[],
  { column, descending }: Order,
): SentenceFigures[] {
  const key = SORT_KEYS[column];
  return rows.toSorted((a, b) => {
    const [first, second] = [key(a), key(b)];
    if (first === null || second === null) return Number(first === null) - Number(second === null);
    return descending ? second - first : first - second;
  });
}

/** A measure starts with its largest values, which are the ones worth a look. */
export function orderAfterClick(order: Order, column: SortKey): Order {
  return { column, descending: order.column === column ? !order.descending : column !== 'number' };
}
