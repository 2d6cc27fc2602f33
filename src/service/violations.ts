import { countLeading } from '../conllu/bisection';
import type { Validation, Violation } from '../conllu/validation';
import type { Lines } from './state/view';

/** Found by bisection, since an old treebank has tens of thousands and this runs at every key. */
export function violationsOn(
  validation: Validation | undefined,
  [first, last]: Lines,
): Violation[] {
  const violations = validation?.violations ?? [];
  const countAbove = (line: number): number => countLeading(violations, (one) => one.line < line);
  return violations.slice(countAbove(first), countAbove(last + 1));
}
