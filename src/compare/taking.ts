import { annotatedHeads, NO_HEAD, type Row, type Sentence } from '../conllu/sentence';
import type { Refused } from '../conllu/structure/operations';
import {
  changeRows,
  reattach,
  type Attachment,
  type Followed,
  type RowChange,
} from '../enhanced/follow';
import type { EnhancedHabits } from '../enhanced/habits';
import { nameWords } from '../trees/distribution';
import { findCycle } from '../trees/tree';
import { isArc, type CellColumn, type Difference } from './differences';

export interface Taking extends Followed {
  /** The arcs that were not asked for, but had to come too. */
  readonly forced: readonly Attachment[];
}

/** The edits that give my sentence their side of one difference. DEPS follows. */
export function takeDifference(
  mine: Sentence,
  theirs: Sentence,
  difference: Difference,
  habits: EnhancedHabits,
): Taking | Refused {
  const { word } = difference;
  if (isArc(difference)) {
    const taken = arcsToTake(mine, theirs, word);
    if ('refusal' in taken) return taken;
    return { ...reattach(mine, taken.arcs, habits), forced: taken.arcs.slice(1) };
  }
  const refusal = refusalOfCell(mine, difference.kind, difference.theirs);
  const cells = { [difference.kind]: difference.theirs };
  return (
    refusal ?? { ...changeRows(mine, [{ row: mine.words[word - 1], cells }], habits), forced: [] }
  );
}

/**
 * The edits that take all their arcs, and these columns. One that their sentence leaves empty stays as it is, since
 * a parser that writes no lemmas has not deleted mine.
 */
export function takeSentence(
  mine: Sentence,
  theirs: Sentence,
  columns: readonly CellColumn[],
  habits: EnhancedHabits,
): Taking | Refused {
  const { words } = theirs;
  const taken = arcsToTake(mine, theirs, null);
  if ('refusal' in taken && taken.refusal !== NO_ARC) return taken;
  const changes = 'arcs' in taken ? taken.arcs.map(asCells) : [];
  for (const column of columns) {
    if (words.every((row) => row[column] === '_')) continue;
    if (words.some((row) => refusalOfCell(mine, column, row[column]))) continue;
    changes.push(
      ...words.map((row, index) => ({ word: index + 1, cells: { [column]: row[column] } })),
    );
  }
  const followed = changeRows(mine, rowChanges(mine, changes), habits);
  if (followed.edits.length === 0)
    return { refusal: 'Their sentence has nothing more to take as a whole. Take single cells.' };
  const hasTheirGraph = changes.some(({ cells }) => 'deps' in cells);
  return { ...followed, leftEdges: hasTheirGraph ? [] : followed.leftEdges, forced: [] };
}

/** Why another annotation's cell cannot be written into a sentence. */
export function refusalOfCell(
  { layout, rows }: Sentence,
  column: CellColumn,
  value: string,
): Refused | undefined {
  if (!layout.includes(column))
    return { refusal: `This file has no ${column.toUpperCase()} column.` };
  const nodes = column === 'deps' ? (value.match(/(?<=^|\|)\d+\.\d+(?=:)/g) ?? []) : [];
  const missing = nodes.find((node) => !rows.some(({ id }) => id === node));
  return missing
    ? { refusal: `That DEPS needs an empty node ${missing}. Insert it first.` }
    : undefined;
}

export interface WordCells {
  readonly word: number;
  readonly cells: RowChange['cells'];
}

export function asCells({ word, head, deprel }: Attachment): WordCells {
  return { word, cells: { head: String(head), deprel } };
}

/** One change for each row, whatever number of them name its word. */
export function rowChanges({ words }: Sentence, changes: readonly WordCells[]): RowChange[] {
  const byRow = new Map<Row, RowChange['cells']>();
  for (const { word, cells } of changes)
    byRow.set(words[word - 1], { ...byRow.get(words[word - 1]), ...cells });
  return [...byRow].map(([row, cells]) => ({ row, cells }));
}

const NO_ARC = 'The other side has no different arc to take here.';

/**
 * Their arc for a word, or for every word, followed by whichever of their other arcs must come with
 * it to leave no cycle and no second root. A word that they left without a head keeps mine.
 */
export function arcsToTake(
  mine: Sentence,
  theirs: Sentence,
  word: number | null,
): { readonly arcs: Attachment[] } | Refused {
  const heads = annotatedHeads(mine);
  const theirHeads = annotatedHeads(theirs);
  const arcs: Attachment[] = [];
  const take = (taken: number): void => {
    const head = theirHeads[taken - 1];
    const [own, other] = [mine, theirs].map(({ words }) => words[taken - 1].deprel);
    const deprel = other === '_' && head === heads[taken - 1] ? own : other;
    if (head === NO_HEAD || (head === heads[taken - 1] && deprel === own)) return;
    heads[taken - 1] = head;
    arcs.push({ word: taken, head, deprel });
  };

  if (word === null) heads.forEach((_, index) => take(index + 1));
  else take(word);
  if (arcs.length === 0) return { refusal: NO_ARC };

  const mostRoots = Math.max(1, rootsOf(theirHeads).length);
  for (;;) {
    const cycle = findCycle(heads);
    const roots = rootsOf(heads);
    if (!cycle && roots.length <= mostRoots) return { arcs };
    // Each step brings the heads nearer to theirs, so this ends.
    const movable = (cycle ?? roots).find(
      (other) => ![NO_HEAD, heads[other - 1]].includes(theirHeads[other - 1]),
    );
    if (movable === undefined) {
      const fault = cycle ? `${nameWords(cycle)} in a cycle` : `${nameWords(roots)} as roots`;
      return { refusal: `That would leave ${fault}, and the other side has no arc that mends it.` };
    }
    take(movable);
  }
}

function rootsOf(heads: readonly number[]): number[] {
  return heads.flatMap((head, index) => (head === 0 ? index + 1 : []));
}
