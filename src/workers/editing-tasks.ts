import type { LabelledArc } from '../inference/labelled-marginals';
import { headProbabilities, inspectPinned, pinnedSamples } from '../inference/inspect';
import type { Detail, Inspection } from '../inference/inspection';
import { repairedArcs } from '../inference/repair';
import type { ScoredSentence } from '../inference/scored-sentence';
import type { Pin } from '../trees/distribution';
import type { RankedRelation } from '../trees/relations';
import type { Arc } from '../trees/tree';

/** What the panel asks while a sentence is edited. */
export const EDITING_TASKS = {
  inspectPinned: (
    scored: ScoredSentence,
    { pins, detail }: { pins: readonly Pin[]; detail: Detail },
  ): Inspection => inspectPinned(scored, pins, detail),
  headProbabilities,
  pinnedSamples,
  rankRelations: (scored: ScoredSentence, arc: Arc): RankedRelation[] =>
    scored.distribution.relations?.([arc])[0]?.ranked() ?? [],
  repair: (
    scored: ScoredSentence,
    { wanted, spared }: { wanted: LabelledArc; spared: readonly number[] },
  ): LabelledArc[] => repairedArcs(scored, wanted, spared),
};
