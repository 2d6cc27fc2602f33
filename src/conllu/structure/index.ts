import type { Sentence } from '../sentence';
import { setForm, setPlainCell } from './cell-values';
import type { Draft } from './draft';
import {
  deleteEmptyNode,
  insertEmptyNode,
  reconnect,
  replaceEdge,
  startEnhancedGraph,
} from './enhanced';
import { dissolveMultiword, makeMultiword } from './multiwords';
import {
  Refusal,
  type Neighbourhood,
  type Refused,
  type Restructured,
  type StructureOperation,
} from './operations';
import { readDraft } from './read-draft';
import { joinSentences, splitSentence } from './sentences';
import { deleteWord, insertWord, mergeWords, splitWord } from './words';
import { writeDrafts } from './write-drafts';

export type * from './operations';

/** The edits that carry out an operation and keep the sentence valid, or why there are none. */
export function restructure(
  sentence: Sentence,
  operation: StructureOperation,
  neighbourhood: Neighbourhood,
): Restructured | Refused {
  try {
    // These need no sound IDs, so they work in a sentence that is broken elsewhere.
    if (operation.kind === 'setCell' && operation.column !== 'form')
      return setPlainCell(sentence, operation);

    const draft = readDraft(sentence);
    const drafts = [draft];
    if (operation.kind === 'splitSentence')
      drafts.push(splitSentence(draft, operation.before, neighbourhood));
    else if (operation.kind === 'joinSentences') joinSentences(draft, neighbourhood.next);
    else changeWithin(draft, operation);
    drafts.forEach(reconnect);
    return writeDrafts(drafts);
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    throw error;
  }
}

function changeWithin(
  draft: Draft,
  operation: Exclude<StructureOperation, { kind: 'splitSentence' | 'joinSentences' }>,
): void {
  switch (operation.kind) {
    case 'splitWord':
      return splitWord(draft, operation);
    case 'mergeWords':
      return mergeWords(draft, operation);
    case 'insertWord':
      return insertWord(draft, operation);
    case 'deleteWord':
      return deleteWord(draft, operation.word);
    case 'makeMultiword':
      return makeMultiword(draft, operation);
    case 'dissolveMultiword':
      return dissolveMultiword(draft, operation.word);
    case 'insertEmptyNode':
      return insertEmptyNode(draft, operation);
    case 'deleteEmptyNode':
      return deleteEmptyNode(draft, operation.node);
    case 'startEnhancedGraph':
      return startEnhancedGraph(draft);
    case 'addEdge':
      return replaceEdge(draft, operation.node, null, operation.edge);
    case 'changeEdge':
      return replaceEdge(draft, operation.node, operation.edge, operation.to);
    case 'removeEdge':
      return replaceEdge(draft, operation.node, operation.edge, null);
    case 'setCell':
      return setForm(draft, operation);
  }
}
