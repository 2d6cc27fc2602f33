import { universalPart } from '../conllu/sentence';
import type { Arc, Tree } from '../trees/tree';
import type { ArcRole, Diagram, DiagramArc, DiagramToken } from './diagram';

export interface AnnotatedSentence {
  readonly words: readonly AnnotatedWord[];
  readonly multiwordTokens: readonly DiagramToken[];
}

export interface Attachment {
  readonly head: number | null;
  readonly deprel: string | null;
}

export interface AnnotatedWord extends Attachment {
  readonly form: string;
  readonly upos: string | null;
}

/** What a model thinks of one word. */
export interface Judgement {
  readonly annotated: ScoredAttachment | null;
  readonly best: ScoredAttachment;
}

interface ScoredAttachment extends Attachment {
  readonly head: number;
  readonly probability: number;
}

export interface MarginalArc extends Arc {
  readonly probability: number;
  /** Likeliest first. */
  readonly relations: readonly { readonly deprel: string }[];
}

/**
 * The annotation, with the model's arcs as alternatives where they differ. A sentence without any
 * head shows the model's tree instead.
 */
export function annotationDiagram(
  sentence: AnnotatedSentence,
  judgements: readonly Judgement[] = [],
  doubtedWords: ReadonlySet<number> = new Set(),
): Diagram {
  if (isUnparsed(sentence)) {
    return diagramOf(
      sentence,
      judgements.map(({ best }, index) => ({ ...best, word: index + 1, role: 'predicted' })),
    );
  }
  const arcs = sentence.words.flatMap((annotation, index) => {
    const word = index + 1;
    const { annotated, best } = judgements.at(index) ?? {};
    const rivals: DiagramArc[] =
      best && differs(annotation, best) ? [{ ...best, word, role: 'alternative' }] : [];
    const { head, deprel } = annotation;
    if (head === null) return rivals;
    const role: ArcRole = doubtedWords.has(word) ? 'doubted' : 'plain';
    const isContested = rivals.length > 0 || role === 'doubted';
    // Just after an edit, the judgement is still of the arc that was there before.
    const isJudged = annotated && !differs(annotation, annotated);
    const probability = isContested && isJudged ? annotated.probability : null;
    return [{ word, head, deprel, probability, role }, ...rivals];
  });
  return diagramOf(sentence, arcs);
}

/** A word's likeliest head comes first, and the rest are its rivals. */
export function marginalDiagram(
  sentence: AnnotatedSentence,
  marginals: readonly MarginalArc[],
): Diagram {
  const arcs = marginals
    .toSorted((a, b) => a.word - b.word || b.probability - a.probability)
    .map(({ word, head, probability, relations }, index, sorted): DiagramArc => {
      const role = sorted[index - 1]?.word === word ? 'alternative' : 'plain';
      return { word, head, probability, deprel: relations.at(0)?.deprel ?? null, role };
    });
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

export function isUnparsed({ words }: AnnotatedSentence): boolean {
  return words.every(({ head }) => head === null);
}

/** A subtype is no disagreement, and neither is a proposal that names no relation. */
export function differs(annotation: Attachment, proposal: Attachment): boolean {
  if (annotation.head !== proposal.head) return true;
  if (proposal.deprel === null) return false;
  return universalPart(proposal.deprel) !== universalPart(annotation.deprel ?? '');
}

function diagramOf({ words, multiwordTokens }: AnnotatedSentence, arcs: DiagramArc[]): Diagram {
  const isTagged = words.some(({ upos }) => upos !== null);
  return {
    words: words.map(({ form, upos }) => ({ form, notes: isTagged ? [upos ?? ''] : [] })),
    multiwordTokens,
    arcs,
  };
}
