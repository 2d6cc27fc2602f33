import { universalPart } from '../conllu/sentence';
import type { Arc, Tree } from '../trees/tree';
import { noteOf, type AnnotatedSentence, type WordArc } from './annotated-sentence';
import type { ArcRole, Diagram, DiagramArc } from './diagram';

/** What a model thinks of one word. */
interface JudgedWord {
  readonly annotated: ScoredAttachment | null;
  readonly best: ScoredAttachment;
}

interface ScoredAttachment extends WordArc {
  readonly head: number;
  readonly probability: number;
}

interface ScoredArc extends ScoredAttachment {
  readonly word: number;
}

interface MarginalArc extends Arc {
  /** Of the attachment, whatever its relation. */
  readonly probability: number;
  /** Each given the attachment. */
  readonly relations: readonly { readonly deprel: string; readonly probability: number }[];
}

/** How two annotations attach one word. */
interface Disagreement {
  readonly word: number;
  readonly mine: { readonly probability?: number };
  readonly theirs: WordArc & { readonly probability?: number };
}

/**
 * The annotation, with the model's arcs as alternatives where they differ, and in its place where a
 * word has no head.
 */
export function annotationDiagram(
  sentence: AnnotatedSentence,
  judgements: readonly JudgedWord[] = [],
  roles: ReadonlyMap<number, 'doubted' | 'unreviewed'> = new Map(),
): Diagram {
  const arcs = sentence.words.flatMap((annotation, index): DiagramArc[] => {
    const word = index + 1;
    const { annotated, best } = judgements.at(index) ?? {};
    const { head, deprel } = annotation;
    if (head === null) return best ? [{ ...best, word, role: 'predicted' }] : [];
    const rivals: DiagramArc[] =
      best && differs(annotation, best) ? [{ ...best, word, role: 'alternative' }] : [];
    const role: ArcRole = roles.get(word) ?? 'plain';
    const isOpen = rivals.length > 0 || role !== 'plain';
    // Just after an edit, the judgement is still of the arc that was there before.
    const isJudged = annotated && !differs(annotation, annotated);
    const probability = isOpen && isJudged ? annotated.probability : null;
    return [{ word, head, deprel, probability, role }, ...rivals];
  });
  return diagramOf(sentence, arcs);
}

/** The annotation, with another one's arcs where they differ. */
export function comparisonDiagram(
  sentence: AnnotatedSentence,
  disagreements: readonly Disagreement[],
): Diagram {
  const byWord = new Map(disagreements.map((disagreement) => [disagreement.word, disagreement]));
  const mine = annotationDiagram(sentence).arcs.map((arc) => ({
    ...arc,
    probability: byWord.get(arc.word)?.mine.probability ?? null,
  }));
  const theirs = disagreements.flatMap(
    ({ word, theirs: { head, deprel, probability = null } }): DiagramArc[] =>
      head === null ? [] : [{ word, head, deprel, probability, role: 'compared' }],
  );
  return diagramOf(sentence, [...mine, ...theirs]);
}

/** Each head with each of its relations, where the two together have at least this marginal. */
export function labelledArcs(marginals: readonly MarginalArc[], least: number): ScoredArc[] {
  return marginals
    .flatMap(({ word, head, probability, relations }): ScoredArc[] =>
      relations.length === 0
        ? [{ word, head, deprel: null, probability }]
        : relations.map(({ deprel, probability: share }) => ({
            word,
            head,
            deprel,
            probability: probability * share,
          })),
    )
    .filter(({ probability }) => probability >= least);
}

/** A word's likeliest arc comes first, and the rest are its rivals. */
export function marginalDiagram(
  sentence: AnnotatedSentence,
  scored: readonly ScoredArc[],
): Diagram {
  const arcs = scored
    .toSorted((a, b) => a.word - b.word || b.probability - a.probability)
    .map((arc, index, sorted): DiagramArc => ({
      ...arc,
      role: sorted[index - 1]?.word === arc.word ? 'alternative' : 'plain',
    }));
  return diagramOf(sentence, arcs);
}

/** A tree, with the arcs that `reference` lacks standing out. */
export function differenceDiagram(
  sentence: AnnotatedSentence,
  tree: Tree,
  reference: Tree,
): Diagram {
  const arcs = tree.heads.map((head, index): DiagramArc => {
    const deprel = tree.deprels?.[index] ?? null;
    const isShared =
      head === reference.heads[index] && deprel === (reference.deprels?.[index] ?? null);
    return {
      word: index + 1,
      head,
      deprel,
      probability: null,
      role: isShared ? 'plain' : 'predicted',
    };
  });
  return diagramOf(sentence, arcs);
}

/** Sets each name beside its word. */
export function withNames(diagram: Diagram, named: Readonly<Record<string, number>>): Diagram {
  const namesOf = (word: number): string[] =>
    Object.keys(named).filter((name) => named[name] === word);
  return {
    ...diagram,
    words: diagram.words.map((word, index) => ({ ...word, name: namesOf(index + 1).join(', ') })),
  };
}

/** Sets these columns with each word, leaving out any that the whole sentence lacks. */
export function withNotes(
  diagram: Diagram,
  { words }: AnnotatedSentence,
  columns: readonly string[],
): Diagram {
  const filled = columns.filter((column) => words.some((word) => noteOf(word, column) !== ''));
  return {
    ...diagram,
    words: diagram.words.map((word, index) => ({
      ...word,
      notes: filled.map((column) => noteOf(words[index], column)),
    })),
  };
}

/** A pinned arc has a frame. A pinned relation is certain by decree, so it has no number. */
export function withPins(diagram: Diagram, pins: readonly (Arc & { deprel?: string })[]): Diagram {
  const arcs = diagram.arcs.map((arc) => {
    const pin = pins.find(
      ({ word, head, deprel = null }) => word === arc.word && !differs(arc, { head, deprel }),
    );
    return pin ? { ...arc, isPinned: true, probability: pin.deprel ? null : arc.probability } : arc;
  });
  return { ...diagram, arcs };
}

/** A subtype is no disagreement, and neither is a proposal that names no relation. */
export function differs(annotation: WordArc, proposal: WordArc): boolean {
  if (annotation.head !== proposal.head) return true;
  if (proposal.deprel === null) return false;
  return universalPart(proposal.deprel) !== universalPart(annotation.deprel ?? '');
}

export function diagramOf(
  { words, multiwordTokens }: AnnotatedSentence,
  arcs: readonly DiagramArc[],
): Diagram {
  return { words: words.map(({ id, form }) => ({ id, form, notes: [] })), multiwordTokens, arcs };
}
