const MOST_CELLS = 20_000;
const LONGEST_CELL = 300;

/**
 * Remembers a function of a cell's text. A treebank has few distinct FEATS cells and labels, so most
 * are examined once. Emptying the cache when it is full costs less than tracking recent use.
 */
export function cachedByCell<Result>(examine: (cell: string) => Result): (cell: string) => Result {
  const results = new Map<string, Result>();
  return (cell) => {
    if (cell.length > LONGEST_CELL) return examine(cell);
    let result = results.get(cell);
    if (result === undefined) {
      if (results.size === MOST_CELLS) results.clear();
      const copy = detach(cell);
      result = examine(copy);
      results.set(copy, result);
    }
    return result;
  };
}

/**
 * A flat copy of a string. In V8 a slice is slow to compare, and keeps alive the whole piece of the
 * file that it was cut from, at two bytes a character if any of that needs them.
 */
export function detach(text: string): string {
  return JSON.parse(JSON.stringify(text));
}
