import type { EnhancedEdge } from '../conllu/structure/operations';
import { readDeps } from '../conllu/validation/deps';
import type { AnnotatedSentence, AnnotatedWord } from './annotated-sentence';
import type { Diagram, DiagramArc } from './diagram';
import { diagramOf, differs } from './sentence-diagrams';

export function hasEnhancedGraph({ words, emptyNodes }: AnnotatedSentence): boolean {
  return emptyNodes.length > 0 || words.some(({ deps }) => deps !== '_' && deps !== '');
}

/** Puts a sentence's empty nodes among its words, and counts every place afresh. */
export function withEmptyNodes<Kind extends AnnotatedSentence>(sentence: Kind): Kind {
  const nodes = [...sentence.words, ...sentence.emptyNodes].sort((a, b) => a.line - b.line);
  const places = new Map(nodes.map((node, index) => [node, index + 1]));
  const placeOf = (word: number): number => places.get(sentence.words[word - 1]) ?? 0;
  return {
    ...sentence,
    words: nodes.map((node) => ({ ...node, head: node.head && placeOf(node.head) })),
    emptyNodes: [],
    multiwordTokens: sentence.multiwordTokens.map(({ form, first, last }) => ({
      form,
      first: placeOf(first),
      last: placeOf(last),
    })),
  };
}

/**
 * Every edge of DEPS, with those that the basic tree lacks set apart.
 * @param sentence From `withEmptyNodes`.
 */
export function enhancedDiagram(sentence: AnnotatedSentence): Diagram {
  const places = new Map([
    ['0', 0],
    ...sentence.words.map(({ id }, index) => [id, index + 1] as const),
  ]);
  const arcs = sentence.words.flatMap((node, index) =>
    edgesOf(node).flatMap(({ head: id, label: deprel }): DiagramArc[] => {
      const head = places.get(id);
      if (head === undefined) return [];
      const role = differs(node, { head, deprel }) ? 'enhanced' : 'plain';
      return [{ word: index + 1, head, deprel, probability: null, role }];
    }),
  );
  const diagram = diagramOf(
    sentence,
    arcs.sort((a, b) => Number(a.role !== 'plain') - Number(b.role !== 'plain')),
  );
  // An empty node is often a copy of a word, and only its ID tells the two apart.
  const words = diagram.words.map((word) =>
    word.id && isEmptyNode(word.id) ? { ...word, name: word.id } : word,
  );
  return { ...diagram, words };
}

export function isEmptyNode(id: string): boolean {
  return id.includes('.');
}

export function edgesOf({ deps }: AnnotatedWord): EnhancedEdge[] {
  return readDeps(deps).edges.map(({ head, label }) => ({ head, label }));
}
