import type { PlacedSentence } from '../conllu/sentence';
import type { FileDecisions } from '../decisions/file-decisions';
import type { EnhancedHabits } from '../enhanced/habits';
import type { LabelledMarginals } from '../inference/labelled-marginals';
import type { ScoredSentence } from '../inference/scored-sentence';
import type { CountedDoubts } from '../lexicon/doubts';
import type { Variation } from '../lexicon/variations';
import type { RuleMatch } from '../search/rule-matches';
import type { TreebankCustoms } from './customs/treebank-customs';
import type { Finding, Severity } from './finding';
import type { Assessment, Doubt, Fit, Judgement } from './judgement';
import type { RelationUsage } from './relation-usage';
import type { Thresholds } from './thresholds';

/** One kind of finding. Each is a file in `detectors`, listed in its index. */
export interface Detector<Kind extends Doubt = Doubt> {
  /** Of its findings, or of the gravest if it has several. */
  readonly code: string;
  /** What `check --only` calls it. */
  readonly kind: string;
  /** For a detector that needs the parser or the tagger. */
  readonly model?: ModelTest<Kind>;
  /** It reads the treebank's own counts, and so finds something without a model. */
  readonly isCounting?: boolean;
  find(context: Context, doubts: readonly Kind[]): Finding[];
}

export interface ModelTest<Kind extends Doubt> {
  /**
   * Runs in a worker.
   * @param doubtBelow What is likelier than this need give no doubt.
   */
  assess(
    scored: ScoredSentence,
    doubtBelow: number,
    labelled: LabelledMarginals,
  ): Assessment<Kind> | undefined;
  /** Whether it is worth a warning, if the budget allows. */
  isUnlikely(doubt: Kind, thresholds: Thresholds): boolean;
  /** Why warnings would mislead on a treebank with these totals, or null. */
  misfit(fit: Fit): string | null;
}

/**
 * How much is wanted: what is underlined; the same without hints; every word that is worth a
 * reviewer's time, whatever the thresholds; or every word that was judged.
 */
export type Depth = 'underlines' | 'warnings' | 'review' | 'all';

/** Whether the thresholds are set aside. */
export function isQueue({ depth }: Context): boolean {
  return depth === 'review' || depth === 'all';
}

/** All that is known of a sentence and its treebank. */
export interface Context {
  readonly depth: Depth;
  readonly placed: PlacedSentence;
  readonly judgement?: Judgement;
  /** Why there is no judgement, if the sentence was skipped. `source` is the external line at fault. */
  readonly skipped?: { readonly reason: string; readonly source?: string };
  readonly ruleMatches: readonly RuleMatch[];
  readonly decisions: Pick<FileDecisions, 'isSettled' | 'isExcepted' | 'reviewedPart'>;
  readonly thresholds: Thresholds;
  readonly usage: RelationUsage;
  /** Absent while the treebank is being counted. */
  readonly habits?: EnhancedHabits;
  readonly counts?: Pick<CountedDoubts, 'rivalOf'>;
  readonly customs?: TreebankCustoms;
  readonly variations?: readonly Variation[];
  /** By code, where the settings name one. */
  readonly severities?: Readonly<Record<string, Severity | 'off'>>;
  /** The treebank's totals for a detector. */
  fitOf(code: string): Fit;
  /** Of an adapted model, before and after adapting. */
  readonly accuracy?: { readonly before: number; readonly after: number };
}
