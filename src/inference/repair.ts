import { annotatedHeads, NO_HEAD, type Sentence } from '../conllu/sentence';
import { bestHeads } from '../trees/best-tree';
import { defaultDeprel } from '../trees/relations';
import { arcIndex, closesCycle, type Arc, type LabelledArc } from '../trees/tree';
import { LabelledMarginals } from './labelled-marginals';
import type { ScoredSentence } from './scored-sentence';

/** Keeps every log marginal finite, so that some tree always exists. */
const LEAST_MARGINAL = 1e-30;

/**
 * The wanted arc, then the arcs that must change with it for the annotation to be a tree with one
 * root: as few as possible, and among those the likeliest. Words without a head stay without one.
 * @param spared Words whose arcs count double.
 */
export function repairedArcs(
  scored: ScoredSentence,
  wanted: LabelledArc,
  spared: readonly number[] = [],
): LabelledArc[] {
  const annotated = annotatedHeads(scored.sentence);
  const { size, values } = LabelledMarginals.of(scored).marginals;
  const worthOfKeeping = -size * Math.log(LEAST_MARGINAL);
  const scores = values.map((marginal) => Math.log(Math.max(marginal, LEAST_MARGINAL)));
  annotated.forEach((head, index) => {
    const worth = spared.includes(index + 1) ? 2 * worthOfKeeping : worthOfKeeping;
    if (head !== NO_HEAD) scores[arcIndex(size, index + 1, head)] += worth;
  });
  scores.fill(-Infinity, arcIndex(size, wanted.word, 0), arcIndex(size, wanted.word + 1, 0));
  scores[arcIndex(size, wanted.word, wanted.head)] = 0;

  const moved = bestHeads({ size, values: scores }, scored.settings.singleRoot)
    .map((head, index) => ({ word: index + 1, head }))
    .filter(
      ({ word, head }) => word !== wanted.word && ![NO_HEAD, head].includes(annotated[word - 1]),
    );
  const relations = scored.distribution.relations?.(moved);
  return [
    wanted,
    ...moved.map((arc, index) => ({ ...arc, deprel: relations?.[index]?.best() ?? null })),
  ];
}

/** Whether the arc would close a cycle or make a second root. What is broken elsewhere does not count. */
export function breaksTree(sentence: Sentence, arc: Arc, singleRoot: boolean): boolean {
  const heads = annotatedHeads(sentence);
  if (heads[arc.word - 1] === arc.head) return false;
  return arc.head === 0 ? singleRoot && heads.includes(0) : closesCycle(heads, arc);
}

/**
 * The arcs to change so that the wanted one leaves a tree, with no distribution to ask. A former root
 * goes under the new one, and a head that was below the word takes the word's place.
 */
export function repairedWithoutModel(sentence: Sentence, wanted: LabelledArc): LabelledArc[] {
  const before = annotatedHeads(sentence);
  const heads = before.with(wanted.word - 1, wanted.head);
  const roots = heads.flatMap((head, index) =>
    head === 0 && index + 1 !== wanted.word ? index + 1 : [],
  );
  const under = (word: number, head: number): LabelledArc => ({
    word,
    head,
    deprel: defaultDeprel(head),
  });
  if (wanted.head === 0) return [wanted, ...roots.map((root) => under(root, wanted.word))];

  const { deprel } = sentence.words[wanted.word - 1];
  const inherited = {
    word: wanted.head,
    head: before[wanted.word - 1],
    deprel: deprel === '_' ? null : deprel,
  };
  const fits = inherited.head !== NO_HEAD && !closesCycle(heads, inherited);
  return [wanted, fits ? inherited : under(wanted.head, roots.at(0) ?? 0)];
}
