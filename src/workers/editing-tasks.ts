import type { LabelledArc } from '../analysis/beliefs';
import { headProbabilities, inspectPinned, pinnedSamples } from '../analysis/inspect';
import { repairedArcs } from '../analysis/repair';
import type { Subject } from '../analysis/subject';
import type { RankedRelation } from '../trees/relations';
import type { Arc } from '../trees/tree';

/** What the panel asks while a sentence is edited. */
export const EDITING_TASKS = {
  inspectPinned,
  headProbabilities,
  pinnedSamples,
  rankRelations: (subject: Subject, arc: Arc): RankedRelation[] =>
    subject.distribution.relations?.([arc])[0]?.ranked() ?? [],
  repairSparing: (
    subject: Subject,
    { wanted, spared }: { wanted: LabelledArc; spared: readonly number[] },
  ): LabelledArc[] => repairedArcs(subject, wanted, spared),
};
