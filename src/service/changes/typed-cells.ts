import { applyEdits } from '../../conllu/edits';
import { readSentence } from '../../conllu/read';
import type { Column } from '../../conllu/sentence';
import type { Refused } from '../../conllu/structure/operations';
import type { Cells } from '../../findings/finding';
import type { WordPlace } from '../precedents';
import { planOperation } from './operations';

/** Cells that the user has typed, as the commands that set a cell would write them. */
export function checkedCells({ file, placed, word }: WordPlace, typed: Cells): Cells | Refused {
  const { sentence } = placed;
  const cells: Partial<Record<Column, string>> = { ...typed };
  for (const column of ['lemma', 'upos', 'xpos', 'feats'] as const) {
    const value = typed[column];
    if (value === undefined) continue;
    const node = sentence.words[word - 1].id;
    const plan = planOperation(file, placed, { kind: 'setCell', node, column, value });
    if ('refusal' in plan) return plan;
    const written = readSentence(applyEdits(sentence.source, plan.edits), sentence.layout);
    cells[column] = written.words[word - 1][column];
  }
  return cells;
}
