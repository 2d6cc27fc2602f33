import type { Validation, Violation } from '../conllu/validation';
import type { Lines } from './state/view';

/** Found by bisection, since an old treebank has tens of thousands and this runs at every key. */
export function violationsOn(
  validation: Validation | undefined,
  [first, last]: Lines,
): Violation[] {
  const violations = validation?.violations ?? [];
  const countAbove = (line: number): number => {
    let [low, high] = [0, violations.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (violations[middle].line < line) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return violations.slice(countAbove(first), countAbove(last + 1));
}
