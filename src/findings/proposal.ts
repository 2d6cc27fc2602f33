import type { TextEdit } from '../conllu/edits';
import type { Sentence } from '../conllu/sentence';
import { changeRows, describeLeftEdges, type Attachment } from '../enhanced/follow';
import type { EnhancedHabits } from '../enhanced/habits';
import type { LabelledArc } from '../trees/tree';
import type { Cells } from './finding';
import { labelFor, type RelationUsage } from './relation-usage';
import { describeArc } from './wording';

/** New cells for a word, to be written as they are. */
export interface Correction {
  readonly word: number;
  readonly cells: Cells;
  /** The other arcs that change with it, if its finding names them. */
  readonly moved?: readonly LabelledArc[];
}

/** A change of one sentence, ready to be shown and applied. */
export interface Proposal {
  /** "Make ‘knife’ obl of ‘cut’", naming every other arc that moves too. */
  readonly title: string;
  /** The other arcs alone, or null. */
  readonly sideEffects: string | null;
  /** Points out the enhanced edges that were left as they are, or null. */
  readonly note: string | null;
  readonly edits: readonly TextEdit[];
}

/** @param moved Arcs that must change too, labelled by the model; the treebank's own subtypes are used. */
export function proposalOf(
  sentence: Sentence,
  corrections: readonly Correction[],
  moved: readonly LabelledArc[],
  { usage, habits }: { readonly usage: RelationUsage; readonly habits: EnhancedHabits },
): Proposal {
  const formOf = (word: number): string => `‘${sentence.words[word - 1].form}’`;
  const describe = ({ word, head, deprel }: Attachment): string =>
    `${formOf(word)} ${describeArc(sentence, { head, deprel: deprel === '_' ? null : deprel })}`;
  const arcs: Attachment[] = [];
  const titles: string[] = [];
  const changed = new Map<number, Cells>();
  for (const { word, cells } of corrections) {
    const row = sentence.words[word - 1];
    const { head, deprel, ...others } = cells;
    if (head !== undefined || deprel !== undefined) {
      const arc = { word, head: Number(head ?? row.head), deprel: null };
      arcs.push({ ...arc, deprel: deprel ?? labelFor(sentence, arc, usage) });
      titles.push(`Make ${describe(arcs[arcs.length - 1])}`);
    }
    for (const [column, value] of Object.entries(others))
      titles.push(
        column === 'upos'
          ? `Tag ${formOf(word)} as ${value}`
          : `Set the ${column.toUpperCase()} of ${formOf(word)} to ${value}`,
      );
    changed.set(word, { ...changed.get(word), ...others });
  }

  const dragged = moved
    .filter(({ word }) => !arcs.some((arc) => arc.word === word))
    .map((arc) => ({ ...arc, deprel: labelFor(sentence, arc, usage) }));
  for (const { word, head, deprel } of [...arcs, ...dragged])
    changed.set(word, { ...changed.get(word), head: String(head), deprel });
  const changes = [...changed].map(([word, cells]) => ({ row: sentence.words[word - 1], cells }));
  const { edits, leftEdges } = changeRows(sentence, changes, habits);
  const sideEffects = dragged.length > 0 ? dragged.map(describe).join(', ') : null;
  return {
    title: `${titles.join('; ')}${sideEffects ? `, and ${sideEffects}` : ''}`,
    sideEffects,
    note: describeLeftEdges(leftEdges),
    edits,
  };
}
