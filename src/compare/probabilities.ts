import type { Sentence } from '../conllu/sentence';
import { describeArc, describeProbability } from '../findings/wording';
import { LabelledMarginals } from '../inference/labelled-marginals';
import type { ScoredSentence } from '../inference/scored-sentence';
import type { LabelledArc } from '../trees/tree';
import type { SideArc } from './agreement';
import type { SentenceComparison } from './comparison';
import { isArc, type Difference, type Side } from './differences';

/** By the source of their sentence, since all the sentences of a batch share a task's options. */
export type AskedArcs = ReadonlyMap<string, readonly LabelledArc[]>;

type WeighedArc = LabelledArc & { readonly probability: number };

/**
 * The arcs of both sides where they differ. They are weighed in my sentence: the other side may tag its
 * words differently, and only probabilities from one distribution can be set against each other.
 */
export function disputedArcs({ differences }: SentenceComparison): LabelledArc[] {
  return differences
    .filter(isArc)
    .flatMap(({ word, mine, theirs }) =>
      [mine, theirs].flatMap(({ head, deprel }) => (head === null ? [] : { word, head, deprel })),
    );
}

/** A task. */
export function weighArcs(scored: ScoredSentence, asked: AskedArcs): WeighedArc[] {
  const arcs = asked.get(scored.sentence.source) ?? [];
  const probabilities = LabelledMarginals.of(scored).probabilities(arcs);
  return arcs.map((arc, index) => ({ ...arc, probability: probabilities[index] }));
}

export function withProbabilities(
  comparison: SentenceComparison,
  arcs: readonly WeighedArc[],
): SentenceComparison {
  const weighed = (word: number, { head, deprel }: SideArc): SideArc => {
    const found = arcs.find(
      (arc) => arc.word === word && arc.head === head && arc.deprel === deprel,
    );
    return { head, deprel, probability: found?.probability };
  };
  const differences = comparison.differences.map((difference) => {
    if (!isArc(difference)) return difference;
    const { word, mine, theirs } = difference;
    return { ...difference, mine: weighed(word, mine), theirs: weighed(word, theirs) };
  });
  return { ...comparison, differences };
}

/** "obl of ‘cut’ (99%)", or "LEMMA cat". */
export function describeSide(sentence: Sentence, difference: Difference, side: Side): string {
  return isArc(difference)
    ? describeSideArc(sentence, difference[side])
    : `${difference.kind.toUpperCase()} ${difference[side]}`;
}

export function describeSideArc(
  sentence: Sentence,
  { head, deprel, probability }: SideArc,
): string {
  if (head === null) return deprel ? `${deprel} without a head` : 'not attached';
  const reading = describeArc(sentence, { head, deprel });
  return probability === undefined ? reading : `${reading} (${describeProbability(probability)})`;
}
