import { countLeading } from '../conllu/bisection';
import { bareText } from '../conllu/identity';
import { metadata, type Sentence } from '../conllu/sentence';
import { hashText } from '../trees/random';

// An adapted model is several networks. Each learned from all the folds but one, and judges only that
// one. Stored models depend on every detail of this file.

/** So many characters at either end of a sentence still identify it after a correction or a split. */
const ANCHOR_LENGTH = 24;

/** By its characters alone, so duplicates share a fold, and no annotation or tokenization moves it. */
function foldOfText(sentence: Sentence, folds: number): number {
  return hashText(bareText(sentence)) % folds;
}

/** Remembers the folds of the sentences that a model was adapted on, for when their text changes. */
export class FoldTable {
  /** @param anchors In rising order. @param folds The fold of each anchor. */
  constructor(
    readonly count: number,
    readonly anchors: Float64Array,
    readonly folds: Int8Array,
  ) {}

  /** The fold whose network never learned from this sentence. For a new sentence, any would do. */
  foldOf(sentence: Sentence): number {
    for (const anchor of anchorsOf(sentence)) {
      const index = sortedIndexOf(this.anchors, anchor);
      if (index >= 0) return this.folds[index];
    }
    return foldOfText(sentence, this.count);
  }
}

/**
 * A fold for each sentence, and the table that finds it again.
 * @param earlier The table of networks that are to go on learning, or else a number of folds. A
 *   sentence stays in the fold that it had, and so does one that comes back after being deleted.
 */
export function assignFolds(
  sentences: readonly Sentence[],
  earlier: FoldTable | number,
): { folds: number[]; table: FoldTable } {
  const old =
    typeof earlier === 'number'
      ? new FoldTable(earlier, new Float64Array(), new Int8Array())
      : earlier;
  const AMBIGUOUS = -1;
  const known = new Map(Array.from(old.anchors, (anchor, index) => [anchor, old.folds[index]]));
  const folds = sentences.map((sentence) => {
    const anchors = anchorsOf(sentence);
    // Duplicates share their first anchor, and must share a fold.
    const fold = known.get(anchors[0]) ?? old.foldOf(sentence);
    for (const anchor of anchors)
      known.set(anchor, (known.get(anchor) ?? fold) === fold ? fold : AMBIGUOUS);
    return fold;
  });
  const anchors = Float64Array.from(
    [...known.keys()].filter((anchor) => known.get(anchor) !== AMBIGUOUS),
  ).sort();
  const table = new FoldTable(
    old.count,
    anchors,
    Int8Array.from(anchors, (anchor) => known.get(anchor) ?? 0),
  );
  return { folds, table };
}

/** Whether a table's anchors have this very text. Neither an id nor a beginning shows that much. */
export function hasTextOf(anchors: Float64Array, sentence: Sentence): boolean {
  return sortedIndexOf(anchors, anchorsOf(sentence)[0]) >= 0;
}

/** The most trustworthy first. Ids come last, since inserting a sentence may renumber them all. */
function anchorsOf(sentence: Sentence): number[] {
  const text = bareText(sentence);
  const id = metadata(sentence, 'sent_id');
  const ends =
    text.length >= ANCHOR_LENGTH
      ? [`^${text.slice(0, ANCHOR_LENGTH)}`, `$${text.slice(-ANCHOR_LENGTH)}`]
      : [];
  return [`=${text}`, ...ends, ...(id ? [`#${id}`] : [])].map(hashText);
}

/** -1 if absent. */
export function sortedIndexOf(sorted: Float64Array, value: number): number {
  const index = countLeading(sorted, (other) => other < value);
  return sorted[index] === value ? index : -1;
}
