import { sentenceId, translationsOf, universalPart, type Row } from '../../../conllu/sentence';
import { UNIVERSAL_RELATIONS, UNIVERSAL_TAGS } from '../../../conllu/vocabulary';
import { annotatedSentence } from '../../../drawing/annotated-sentence';
import { sentenceDirection } from '../../../drawing/direction';
import type { Cells } from '../../../findings/finding';
import { KIND_NAMES } from '../../../findings/kinds';
import { describeArc } from '../../../findings/wording';
import type { ShownArc } from '../../../protocol/messages';
import type { ConcordanceLine } from '../../../protocol/preview';
import type { ShownItem, ShownSide } from '../../../protocol/review-messages';
import { contextOf } from '../../../search/hits';
import type { Service } from '../../service';
import type { Precedents, WordPlace } from '../precedents';
import type { Item } from '../review';
import { likenessOf, reasonsFor } from './reasons';

/** Words on either side of a marked one, in the item's own sentence and in a concordance line. */
const REACH = { sentence: 30, line: 4 };

type Side = 'annotated' | 'suggested';

export function shownItem(
  service: Service,
  item: Item,
  precedents: Precedents | undefined,
  forced: readonly ShownArc[] = [],
): ShownItem {
  const { placed, word, code, columns = [], cells, evidence } = item;
  const { sentence } = placed;
  const row = rowOf(item);
  const isArc = columns.includes('deprel');
  const sideOf = (side: Side, reading: Cells): ShownSide => ({
    text: describeReading(item, reading),
    meaning: meaningOf(item, reading),
    chance: evidence?.[side]?.chance ?? null,
    count: precedents?.[side].count ?? 0,
    lines: distinct(
      (precedents?.[side].examples ?? []).map((place) =>
        concordanceLine(service, place, isArc ? { [side]: rowOf(place).head } : {}),
      ),
    ),
  });
  return {
    ...concordanceLine(service, item, headsOf(item), REACH.sentence),
    id: sentenceId(sentence) ?? null,
    translations: translationsOf(sentence),
    kind: KIND_NAMES.get(code) ?? code,
    sentence: annotatedSentence(sentence),
    word,
    columns,
    cells: cells ?? null,
    forced,
    isTentative: item.isTentative ?? false,
    reasons: reasonsFor(item),
    annotated: sideOf('annotated', row),
    suggested: cells ? sideOf('suggested', { ...row, ...cells }) : null,
    likeness: precedents ? likenessOf(item, precedents) : null,
  };
}

/** @param heads The cells that name the words to mark besides. */
export function concordanceLine(
  { host }: Service,
  place: WordPlace,
  heads: Partial<Record<Side, string>>,
  reach = REACH.line,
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

/** The heads that an item is about: none, the annotated one, or that and another. */
export function headsOf(item: Item): Partial<Record<Side, string>> {
  if (!item.columns?.includes('deprel')) return {};
  const [annotated, suggested] = [rowOf(item).head, item.cells?.head];
  return suggested === undefined || suggested === annotated
    ? { annotated }
    : { annotated, suggested };
}

/** "nmod of ‘bread’ → obl of ‘cut’", "Number=Sing → Number=Plur": only what the cells would change. */
export function describeChange(item: WordPlace, cells: Cells = {}): string {
  const row = rowOf(item);
  const { head = row.head, deprel = row.deprel, ...others } = cells;
  const arcOf = (arc: Pick<Row, 'head' | 'deprel'>): string =>
    describeArc(item.placed.sentence, { head: Number(arc.head), deprel: arc.deprel });
  const pairs = Object.entries(others).map(([column, value]) => [row[column as 'lemma'], value]);
  pairs.push(head === row.head ? [row.deprel, deprel] : [arcOf(row), arcOf({ head, deprel })]);
  const only = (cell: string, other: string): string =>
    cell
      .split('|')
      .filter((part) => !other.split('|').includes(part))
      .join('|') || '_';
  return pairs
    .filter(([before, after]) => before !== after)
    .map(([before, after]) => `${only(before, after)} → ${only(after, before)}`)
    .join(', ');
}

/** A line that reads the same as an earlier one is no further evidence. */
function distinct(lines: readonly ConcordanceLine[]): ConcordanceLine[] {
  const texts = lines.map(({ parts }) => JSON.stringify(parts));
  return lines.filter((_, index) => texts.indexOf(texts[index]) === index);
}

/** The doubted cells, as one side has them. */
export function describeReading(item: Item, reading: Cells = rowOf(item)): string {
  const { placed, columns = [] } = item;
  const { head, deprel = null } = reading;
  return columns
    .filter((column) => column !== 'head')
    .map((column) => {
      if (column === 'deprel') return describeArc(placed.sentence, { head: Number(head), deprel });
      return column === 'feats' && reading.feats === '_' ? 'no features' : reading[column];
    })
    .join(', ');
}

function meaningOf({ columns = [] }: Item, { deprel = '', upos = '' }: Cells): string | null {
  if (!columns.includes('deprel'))
    return columns.includes('upos') ? (UNIVERSAL_TAGS.get(upos) ?? null) : null;
  const meaning = UNIVERSAL_RELATIONS.get(universalPart(deprel)) ?? null;
  return meaning === universalPart(deprel) ? null : meaning;
}

function rowOf({ placed, word }: WordPlace): Row {
  return placed.sentence.words[word - 1];
}
