import { Beliefs, type LabelledArc } from '../analysis/beliefs';
import { decode, parse, type ParseOptions } from '../analysis/decode';
import { inspect } from '../analysis/inspect';
import { judge } from '../analysis/judge';
import { predictionsOf, type Prediction } from '../analysis/reliability';
import { repairedArcs } from '../analysis/repair';
import { analysisFields } from '../analysis/reports';
import { examine } from '../analysis/review/examine';
import type { Subject } from '../analysis/subject';
import { likelihoods } from '../analysis/temperature';
import { tagLosses } from '../analysis/text/tag-doubts';
import { predictTags } from '../analysis/text/tagging';
import type { ArcMatrix, CountedTree, Tree } from '../trees/tree';
import { SEARCH_TASKS } from './search-tasks';
import { EDITING_TASKS } from './editing-tasks';

/** What a worker can be asked about a sentence. Each takes plain options and gives plain data. */
export const TASKS = {
  ...SEARCH_TASKS,
  ...EDITING_TASKS,
  inspect,
  judge,
  examine,
  parse,
  likelihoods,
  predictTags,
  tagLosses,
  analyze: analysisFields,
  plainScores: (subject: Subject): ArcMatrix | undefined => subject.plainScores?.(),
  samples: (subject: Subject): CountedTree[] => subject.samples(),
  repair: (subject: Subject, wanted: readonly LabelledArc[]): LabelledArc[][] =>
    wanted.map((arc) => repairedArcs(subject, arc)),
  predict: (
    subject: Subject,
    options: ParseOptions & { withSamples: boolean },
  ): { best: Tree; predictions: Prediction[]; samples: CountedTree[] } => ({
    best: decode(subject, options),
    predictions: predictionsOf(Beliefs.of(subject), subject.sentence),
    samples: options.withSamples ? subject.samples() : [],
  }),
};

export type TaskName = keyof typeof TASKS;
export type TaskOptions<Name extends TaskName> =
  Parameters<(typeof TASKS)[Name]> extends [Subject, infer Options] ? Options : null;
export type TaskResult<Name extends TaskName> = ReturnType<(typeof TASKS)[Name]>;

export interface Skipped {
  readonly skipped: string;
  /** The line of the imported file that is at fault, if one is. */
  readonly importLine?: number;
}

export type Outcome<Result> = { readonly result: Result } | Skipped;
