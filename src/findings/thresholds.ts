import { surprisalSigns } from './arc-signs';
import { priorOf } from './chance';

export interface Thresholds {
  /** An annotated arc is unlikely below this probability… */
  readonly unlikelyBelow: number;
  /** …provided that one other reading has at least this. A word with no such reading is uncertain. */
  readonly sureAbove: number;
  /** The share of a treebank's words that may get a warning. */
  readonly budget: number;
}

export const DEFAULT_THRESHOLDS: Thresholds = {
  unlikelyBelow: 0.01,
  sureAbove: 0.5,
  budget: 0.005,
};

/** However small a treebank is, it may get this many warnings. */
export const SMALLEST_BUDGET = 5;

/** How many underlines a treebank of so many words may have. */
export function budgetFor({ budget }: Thresholds, words: number): number {
  return Math.max(SMALLEST_BUDGET, Math.floor(budget * words));
}

/** An underline of any kind must be as likely an error as an ordinary arc that is only just unlikely. */
export function leastScore({ unlikelyBelow }: Thresholds): number {
  const signs = surprisalSigns(-Math.log(Math.max(unlikelyBelow, Number.MIN_VALUE)));
  return priorOf('unlikely-attachment', { ...signs, newHead: 1, tangle: 1 });
}

/** What `judge` must keep for these thresholds. */
export function doubtBelow({ unlikelyBelow, sureAbove }: Thresholds): number {
  return Math.max(unlikelyBelow, sureAbove);
}
