/** How many items pass a test, in a list where all that do come first. It bisects. */
export function countLeading<Item>(
  sorted: ArrayLike<Item>,
  passes: (item: Item) => boolean,
): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(sorted[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
