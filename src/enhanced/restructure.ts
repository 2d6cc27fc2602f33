import { applyEdits } from '../conllu/edits';
import { difference } from '../conllu/fixes/difference';
import { readSentence } from '../conllu/read';
import type { Row, Sentence } from '../conllu/sentence';
import type {
  Neighbourhood,
  Refused,
  Restructured,
  StructureOperation,
} from '../conllu/structure/operations';
import { restructure } from '../conllu/structure';
import { describeLeftEdges } from './follow';
import { hasGraph, type EnhancedHabits } from './habits';
import { depsEdits, mergeGraph } from './merge';
import { droppedSuffixes } from './merge-label';
import { hasArc, nodesOf } from './nodes';
import { readGraph } from './reading';

/** These can change, add or remove a marker. The others edit DEPS itself, or move whole words. */
const CHANGE_WORDS = new Set<StructureOperation['kind']>([
  'setCell',
  'splitWord',
  'mergeWords',
  'insertWord',
  'deleteWord',
]);

/** Plans an operation, with the enhanced edges that depended on the words that it changes. */
export function restructureWithDeps(
  sentence: Sentence,
  operation: StructureOperation,
  neighbourhood: Neighbourhood,
  habits: EnhancedHabits,
): Restructured | Refused {
  const result = restructure(sentence, operation, neighbourhood);
  if ('refusal' in result || !CHANGE_WORDS.has(operation.kind) || !hasGraph(sentence))
    return result;

  const after = readSentence(applyEdits(sentence.source, result.edits), sentence.layout);
  const origins = result.origins[0].map((origin) => origin && sentence.words[origin.word - 1]);
  const before = renumbered(sentence, after, origins);
  const reading = readGraph(nodesOf(before));
  const cells = mergeGraph(reading, nodesOf(after.rows), habits);
  if (cells.size === 0) return result;
  const source = applyEdits(after.source, depsEdits(after, cells));
  const note = describeLeftEdges(droppedSuffixes(reading, cells, habits));
  const warnings = result.warnings.concat(note ?? []);
  return { ...result, edits: difference(sentence.source, source), warnings };
}

/** The words as they were, under the IDs and with the edges that the operation gave them. */
function renumbered(before: Sentence, after: Sentence, origins: readonly (Row | null)[]): Row[] {
  const rows = after.rows.map((row) => {
    if (row.kind !== 'word') return row;
    const origin = origins[Number(row.id) - 1];
    if (!origin) return hasArc(row) ? { ...row, head: '_', deps: '_' } : row;
    const { form, lemma, upos, feats } = origin;
    return { ...row, form, lemma, upos, feats };
  });
  const gone = before.words
    .filter((word) => !origins.includes(word))
    .map((word) => {
      const head = origins.findIndex((origin) => origin?.id === word.head) + 1;
      return { ...word, id: `gone ${word.id}`, head: head > 0 ? String(head) : '_', deps: '_' };
    });
  return rows.concat(gone);
}
