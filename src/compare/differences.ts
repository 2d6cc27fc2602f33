import { bareText } from '../conllu/identity';
import { annotatedHeads, NO_HEAD, universalPart, type Sentence } from '../conllu/sentence';
import { cachedByCell } from '../conllu/validation/cell-cache';
import type { SideArc } from './agreement';

/** The columns that are compared cell by cell. HEAD and DEPREL are compared together, as an arc. */
export const CELL_COLUMNS = ['form', 'lemma', 'upos', 'xpos', 'feats', 'deps', 'misc'] as const;
export type CellColumn = (typeof CELL_COLUMNS)[number];

/** What one decision about a word settles. */
export type Aspect = 'arc' | CellColumn;

export type Side = 'mine' | 'theirs';

export interface ArcDifference extends Readonly<Record<Side, SideArc>> {
  readonly word: number;
  readonly form: string;
  /** The greatest thing that differs. */
  readonly kind: 'head' | 'relation' | 'subtype';
}

export interface CellDifference extends Readonly<Record<Side, string>> {
  readonly word: number;
  readonly form: string;
  readonly kind: CellColumn;
}

export type Difference = ArcDifference | CellDifference;

export function isArc(difference: Difference): difference is ArcDifference {
  return typeof difference.mine !== 'string';
}

export function aspectOf(difference: Difference): Aspect {
  return isArc(difference) ? 'arc' : difference.kind;
}

/** Word by word, the arc first. The sentences have equally many words. */
export function differencesBetween(own: Sentence, other: Sentence): Difference[] {
  if (own.source === other.source && String(own.layout) === String(other.layout)) return [];
  const [myArcs, theirArcs] = [own, other].map(sideArcs);
  const theirWords = other.words;
  const differences: Difference[] = [];
  own.words.forEach((row, index) => {
    const [word, { form }, theirRow] = [index + 1, row, theirWords[index]];
    const [mine, theirs] = [myArcs[index], theirArcs[index]];
    if (mine.head !== theirs.head || mine.deprel !== theirs.deprel) {
      const isSubtype = universalPart(mine.deprel ?? '_') === universalPart(theirs.deprel ?? '_');
      const kind = mine.head !== theirs.head ? 'head' : isSubtype ? 'subtype' : 'relation';
      differences.push({ word, form, kind, mine, theirs });
    }
    if (row.source === theirRow.source && !row.spans && !theirRow.spans) return;
    for (const kind of CELL_COLUMNS)
      if (row[kind] !== theirRow[kind])
        differences.push({ word, form, kind, mine: row[kind], theirs: theirRow[kind] });
  });
  return differences;
}

export function sideArcs(sentence: Sentence): SideArc[] {
  const { words } = sentence;
  return annotatedHeads(sentence).map((head, index) => {
    const { deprel, byHead } = arcsLabelled(words[index].deprel);
    return (byHead[head - NO_HEAD] ??= { head: head === NO_HEAD ? null : head, deprel });
  });
}

/** A comparison keeps the arc of every word, so equal arcs are one object. */
const arcsLabelled = cachedByCell((cell) => ({
  deprel: cell === '_' ? null : cell,
  byHead: new Array<SideArc | undefined>(),
}));

export interface Obstacle {
  readonly status: 'tokenization' | 'text' | 'unreadable';
  readonly reason: string;
}

/**
 * Why the words of two matched sentences cannot be set side by side.
 * @param places Where each of them is, as in "word 1 is ‘can’ here".
 */
export function obstacleBetween(
  own: Sentence,
  other: Sentence,
  places = ['here', 'there'],
): Obstacle | undefined {
  if (!own.intact || !other.intact) {
    const place = places[own.intact ? 1 : 0];
    return { status: 'unreadable', reason: `It has a broken line or misnumbered words ${place}.` };
  }
  const [index] = otherForms(own, other);
  if (index === undefined) return undefined;

  const [mine, theirs] = [own, other].map(
    ({ words }, side) => `${words[index] ? `‘${words[index].form}’` : 'missing'} ${places[side]}`,
  );
  const where = `word ${index + 1} is ${mine} and ${theirs}`;
  return bareText(own) === bareText(other)
    ? { status: 'tokenization', reason: `The tokenization differs: ${where}.` }
    : { status: 'text', reason: `The id is the same, but the text is not: ${where}.` };
}

/** Whether sentences with different texts still have the same words, a few of them spelt otherwise. */
export function isRespelling(own: Sentence, other: Sentence): boolean {
  return own.wordCount === other.wordCount && otherForms(own, other).length < own.wordCount / 2;
}

/** The indexes at which the forms differ, or one sentence has ended. */
function otherForms({ words: mine }: Sentence, { words: theirs }: Sentence): number[] {
  return [...(mine.length > theirs.length ? mine : theirs).keys()].filter((index) => {
    const [own, other] = [mine.at(index)?.form, theirs.at(index)?.form];
    return own !== other && own?.normalize() !== other?.normalize();
  });
}
