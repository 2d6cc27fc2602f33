import type { Row } from '../../conllu/sentence';
import { sentenceDirection } from '../../drawing/direction';
import { describeCellChanges } from '../../findings/cell-changes';
import type { Cells } from '../../findings/finding';
import { describeArc } from '../../findings/wording';
import type { ConcordanceLine } from '../../protocol/preview';
import { contextOf } from '../../search/hits';
import { rowOf, type WordPlace } from '../precedents';
import type { Workspace } from '../workspace';
/** Words on either side of a marked one. */
const REACH = 4;

/** @param heads The cells that name the words to mark besides. */
export function concordanceLine(
  { host }: Workspace,
  place: WordPlace,
  heads: Partial<Record<'annotated' | 'suggested', string>>,
  reach = REACH,
): ConcordanceLine {
  const { file, placed, word } = place;
  const line = placed.line + rowOf(place).line;
  const named = Object.entries(heads).filter(([, head]) => Number(head) > 0);
  const nodes = { word, ...Object.fromEntries(named.map(([side, head]) => [side, Number(head)])) };
  return {
    place: { uri: file.uri, line, name: `${host.files.describe(file.uri)}:${line + 1}` },
    parts: contextOf(placed.sentence, { nodes }, reach),
    direction: sentenceDirection(placed.sentence.words),
  };
}

/** "nmod of ‘bread’ → obl of ‘cut’", "add Gender=Masc": only what the cells would change. */
export function describeChange(item: WordPlace, cells: Cells = {}): string {
  const row = rowOf(item);
  const { head = row.head, deprel = row.deprel, ...others } = cells;
  const arcOf = (arc: Pick<Row, 'head' | 'deprel'>): string =>
    describeArc(item.placed.sentence, { head: Number(arc.head), deprel: arc.deprel });
  if (head === row.head) return describeCellChanges(row, { ...others, deprel });
  const move = `${arcOf(row)} → ${arcOf({ head, deprel })}`;
  return [describeCellChanges(row, others), move].filter(Boolean).join(', ');
}
