import type { ShownProgress } from '../../../protocol/review-messages';
import type { Decided } from '../../features/review/review';

/** After so many decisions without an error, the rest of the queue is seldom worth the time. */
const DRY_SPELL = 20;

export function progressOf(decisions: readonly Decided[]): ShownProgress {
  const wordsOf = (isCorrection: boolean): number =>
    decisions
      .filter((decision) => decision.isCorrection === isCorrection)
      .reduce((sum, { items }) => sum + items.length, 0);
  const latest = decisions.slice(-DRY_SPELL).map(({ isCorrection }) => isCorrection);
  return {
    corrected: wordsOf(true),
    kept: wordsOf(false),
    latest,
    hasRunDry: latest.length === DRY_SPELL && !latest.includes(true),
  };
}
