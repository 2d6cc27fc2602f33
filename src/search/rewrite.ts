import { applyEdits, setCells, type TextEdit } from '../conllu/edits';
import { gapsBetween } from '../conllu/gaps';
import { readSentence } from '../conllu/read';
import { itemsOf, metadata, surfaceTokens, type Row, type Sentence } from '../conllu/sentence';
import { setMetadata } from '../conllu/structure/set-metadata';
import { TEXT_LEFT } from '../conllu/structure/write-drafts';
import { sortedDeps } from '../conllu/validation/deps';
import { changeRows, describeLeftEdges } from '../enhanced/follow';
import type { EnhancedHabits } from '../enhanced/habits';
import { ofKind, rewrittenRow, type Assignment } from './assignments';
import { deleteNodes, insertWords, type Renumbered } from './renumbering';

export interface Rewritten {
  /** As it has become. */
  readonly sentence: Sentence;
  /** What may have to follow the change, and was left alone. */
  readonly notes: readonly string[];
  /** The ID that each node has now, by its ID in the assignments. A deleted one has none. */
  readonly ids: ReadonlyMap<string, string>;
}

/** A sentence on its way. Its notes grow, and its `ids` keep up with it. */
type Step = (
  stage: Renumbered,
  assignments: readonly Assignment[],
  habits: EnhancedHabits,
) => Renumbered;

/**
 * Makes the assigned changes, and lets IDs, `# text` and the edges in DEPS follow.
 *
 * @throws Refusal where words come or go, and the sentence cannot be renumbered.
 */
export function withAssignments(
  original: Sentence,
  assignments: readonly Assignment[],
  habits: EnhancedHabits,
): Rewritten {
  const cells = ofKind('cell', assignments);
  const steps: Step[] = [insertWords, assignCells, deleteNodes, assignComments];
  const start: Renumbered = {
    sentence: original,
    ids: new Map(['0', ...original.rows.map(({ id }) => id)].map((id) => [id, id])),
    notes: cells.flatMap(({ note }) => note ?? []),
  };
  const { sentence, ids, notes } = steps.reduce(
    (stage, step) => step(stage, assignments, habits),
    start,
  );
  const leavesText =
    cells.some(({ column, name }) => column === 'form' || name === 'SpaceAfter') &&
    !ofKind('comment', assignments).some(({ key }) => key === 'text') &&
    misspellsTokens(sentence);
  return {
    sentence,
    notes: [...new Set(leavesText ? [...notes, TEXT_LEFT] : notes)],
    ids,
  };
}

function misspellsTokens(sentence: Sentence): boolean {
  const text = metadata(sentence, 'text');
  const forms = surfaceTokens(sentence).map(({ form }) => form);
  return text !== undefined && !gapsBetween(forms, text);
}

function assignCells(
  stage: Renumbered,
  assignments: readonly Assignment[],
  habits: EnhancedHabits,
): Renumbered {
  const { sentence, ids } = stage;
  const present = (row: Row): Row => sentence.rows.find(({ id }) => id === ids.get(row.id)) as Row;
  const deleted = ofKind('deletion', assignments).map(({ row }) => present(row));
  const cells = [
    ...ofKind('cell', assignments).map((cell) => ({
      ...cell,
      row: present(cell.row),
      value: cell.column === 'head' && cell.value ? (ids.get(cell.value) as string) : cell.value,
    })),
    // As `dep`, a word that is about to go takes its case suffix and its shared edges with it.
    ...deleted
      .filter(({ head }) => head !== '0' && head !== '_')
      .map((row) => ({ kind: 'cell' as const, row, column: 'deprel' as const, value: 'dep' })),
  ];
  const changes = [...new Set(cells.map(({ row }) => row))].map((row) => {
    const after = rewrittenRow(row, cells);
    const own = cells.filter((cell) => cell.row === row);
    return { row, cells: Object.fromEntries(own.map(({ column }) => [column, after[column]])) };
  });
  const { edits, leftEdges } = changeRows(sentence, changes, habits);
  const followed = edited(sentence, edits);

  const edges = ofKind('edge', assignments).map(({ row, head, label, value }) => ({
    row: present(row),
    head: `${ids.get(head)}:`,
    edge: `${ids.get(head)}:${label}`,
    value,
  }));
  const edgeEdits = [...new Set(edges.map(({ row }) => row))].flatMap((row) => {
    const own = edges.filter((edge) => edge.row === row);
    const wanted = own.filter(({ value }) => value);
    const now = followed.rows[sentence.rows.indexOf(row)];
    // An edge that is asked for takes the place of one that was only guessed from the same head.
    const kept = itemsOf(now.deps).filter(
      (item) =>
        !own.some(({ edge }) => edge === item) &&
        (itemsOf(row.deps).includes(item) || !wanted.some(({ head }) => item.startsWith(head))),
    );
    const deps = [...kept, ...wanted.map(({ edge }) => edge)].join('|');
    return setCells(followed, now, { deps: deps === '' ? '_' : sortedDeps(deps) });
  });

  const isSettled = ({ row, edge }: (typeof leftEdges)[number]): boolean =>
    deleted.includes(row) || edges.some((one) => one.row === row && one.edge === edge);
  const note = describeLeftEdges(leftEdges.filter((left) => !isSettled(left)));
  return { ids, sentence: edited(followed, edgeEdits), notes: stage.notes.concat(note ?? []) };
}

function assignComments(stage: Renumbered, assignments: readonly Assignment[]): Renumbered {
  const sentence = ofKind('comment', assignments).reduce(
    (current, { key, value }) => edited(current, setMetadata(current, key, value)),
    stage.sentence,
  );
  return { ...stage, sentence };
}

function edited(sentence: Sentence, edits: readonly TextEdit[]): Sentence {
  if (edits.length === 0) return sentence;
  return readSentence(applyEdits(sentence.source, edits), sentence.layout);
}
