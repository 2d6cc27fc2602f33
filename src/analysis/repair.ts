import { annotatedHeads, NO_HEAD } from '../conllu/sentence';
import { bestHeads } from '../trees/best-tree';
import { arcIndex } from '../trees/tree';
import { Beliefs, type LabelledArc } from './beliefs';
import type { Subject } from './subject';

/** Keeps every log marginal finite, so that some tree always exists. */
const LEAST_MARGINAL = 1e-30;

/**
 * The wanted arc, then the arcs that must change with it for the annotation to be a tree with one
 * root: as few as possible, and among those the likeliest. Words without a head stay without one.
 */
export function repairedArcs(subject: Subject, wanted: LabelledArc): LabelledArc[] {
  const annotated = annotatedHeads(subject.sentence);
  const { size, values } = Beliefs.of(subject).marginals;
  const worthOfKeeping = -size * Math.log(LEAST_MARGINAL);
  const scores = values.map((marginal) => Math.log(Math.max(marginal, LEAST_MARGINAL)));
  annotated.forEach((head, index) => {
    if (head !== NO_HEAD) scores[arcIndex(size, index + 1, head)] += worthOfKeeping;
  });
  scores.fill(-Infinity, arcIndex(size, wanted.word, 0), arcIndex(size, wanted.word + 1, 0));
  scores[arcIndex(size, wanted.word, wanted.head)] = 0;

  const moved = bestHeads({ size, values: scores }, subject.settings.singleRoot)
    .map((head, index) => ({ word: index + 1, head }))
    .filter(
      ({ word, head }) => word !== wanted.word && ![NO_HEAD, head].includes(annotated[word - 1]),
    );
  const relations = subject.distribution.relations?.(moved);
  return [
    wanted,
    ...moved.map((arc, index) => ({ ...arc, deprel: relations?.[index]?.best() ?? null })),
  ];
}
