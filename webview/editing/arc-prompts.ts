import { edgesOf } from '../../src/drawing/enhanced-graph';
import { nameWord } from '../../src/drawing/labels';
import type { EnhancedEdge } from '../../src/conllu/structure/operations';
import type { ShownSentence } from '../../src/protocol/messages';
import { edit } from '../requests';
import { describeAttachment } from '../wording';
import { ANY_TEXT, headEntries, type Prompt, type Target } from './prompt';
import { restructure } from './restructure';

/** Asks for a head and then a relation, and makes one edit of both. */
export function headPrompt(target: Target, typed?: string): Prompt {
  const { sentence, word, isEnhanced } = target;
  return {
    ...wordPrompt(
      sentence,
      `${isEnhanced ? 'Another head' : 'Head'} of ${nameWord(sentence.words, word)}`,
      (head) => relationPrompt(target, head),
      word,
    ),
    asks: isEnhanced
      ? undefined
      : { revision: sentence.revision, question: { column: 'head', word } },
    typed,
    preview: (id) => ({ word, head: placeOf(sentence, id), deprel: null }),
  };
}

/** @param replaced In the enhanced graph, the edge that the new one takes the place of. */
export function relationPrompt(
  target: Target,
  head: number,
  replaced?: EnhancedEdge,
): Prompt | undefined {
  const { sentence, word, node, isEnhanced } = target;
  if (head === word) return headPrompt(target);
  const { words, revision } = sentence;
  const write = (label: string): undefined => {
    if (!isEnhanced) return void edit(sentence, { type: 'apply', word, head, deprel: label });
    const edge = { head: idOf(sentence, head), label };
    return restructure(
      sentence,
      replaced
        ? { kind: 'changeEdge', node: node.id, edge: replaced, to: edge }
        : { kind: 'addEdge', node: node.id, edge },
    );
  };
  // A quick typist would not see the warning, so this one is a question.
  const confirmRoot = (label: string): Prompt => {
    const steps = new Map([
      ['Choose another relation', () => relationPrompt(target, head, replaced)],
      ['Attach the word to ROOT', () => relationPrompt(target, 0, replaced)?.answer(label)],
      [`Write ${label} all the same`, () => write(label)],
    ]);
    return {
      title: `${nameWord(words, word)} as ${label} of ${nameWord(words, head)}?`,
      entries: () => [...steps.keys()].map((value) => ({ value })),
      warning: () => relationWarning(head, label),
      answer: (step) => steps.get(step)?.(),
    };
  };
  return {
    title: `Relation of ${nameWord(words, word)} to ${head === 0 ? 'ROOT' : nameWord(words, head)}`,
    asks: {
      revision,
      question: isEnhanced ? { column: 'deps', node: node.id } : { column: 'deprel', word, head },
    },
    freeText: ANY_TEXT,
    preview: (deprel) => ({ word, head, deprel }),
    warning: (label) => relationWarning(head, label),
    answer: (label) => (head !== 0 && isRoot(label) ? confirmRoot(label) : write(label)),
  };
}

export function relationWarning(head: number, label: string): string | undefined {
  if (isRoot(label) === (head === 0)) return undefined;
  return head === 0 ? 'In UD, a word under ROOT is root.' : 'Only a word under ROOT can be root.';
}

function isRoot(label: string): boolean {
  return /^root(:|$)/.test(label);
}

/** Asks which of a node's enhanced edges is meant, unless it has only one. */
export function edgePrompt(
  { sentence, node }: Target,
  title: string,
  then: (edge: EnhancedEdge) => Prompt | undefined,
): Prompt | undefined {
  const edges = edgesOf(node);
  if (edges.length <= 1) return edges[0] && then(edges[0]);
  const valueOf = ({ head, label }: EnhancedEdge): string => `${head}:${label}`;
  return {
    title,
    entries: () =>
      edges.map((edge) => ({ value: valueOf(edge), label: describeEdge(sentence, edge) })),
    answer: (value) => then(edges.filter((edge) => valueOf(edge) === value)[0]),
  };
}

export function describeEdge(sentence: ShownSentence, { head, label }: EnhancedEdge): string {
  const place = placeOf(sentence, head);
  return place === 0 && head !== '0'
    ? `${head}:${label}`
    : describeAttachment(sentence.words, { head: place, deprel: label });
}

/** Asks for a word or ROOT, the likeliest first where there are probabilities. */
export function wordPrompt(
  sentence: ShownSentence,
  title: string,
  then: (word: number) => Prompt | undefined,
  except?: number,
): Prompt {
  return {
    title,
    entries: (ranked) => headEntries(sentence.words, ranked, except),
    valueOfWord: (word) => idOf(sentence, word),
    answer: (id) => then(placeOf(sentence, id)),
  };
}

export function idOf({ words }: ShownSentence, place: number): string {
  return place === 0 ? '0' : words[place - 1].id;
}

export function placeOf({ words }: ShownSentence, id: string): number {
  return words.findIndex((word) => word.id === id) + 1;
}
