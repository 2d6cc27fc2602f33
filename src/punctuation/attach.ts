// The principles of https://universaldependencies.org/u/dep/punct.html
import { universalPart, type Row, type Sentence } from '../conllu/sentence';
import type { Attachment } from '../enhanced/follow';
import { pairedMarks } from './pairs';
import { arcsCross, isBetween, Skeleton } from './skeleton';

/** Punctuation attaches to content words. */
const FUNCTION_WORDS = new Set(['aux', 'case', 'cc', 'cop', 'mark', 'fixed', 'goeswith']);
/** Where one of these is set off by two commas or dashes, they are a pair. */
const INSERTIONS = new Set(['acl', 'advcl', 'parataxis', 'vocative', 'discourse']);
const ENDS_SENTENCE = /^\p{Sentence_Terminal}$/u;

/**
 * The arcs that must change for all of a sentence's punctuation to be attached as the guidelines ask.
 * Undefined if its other words do not form a tree.
 * @param chosen Of the words that may be symbols, the one to attach as a mark. The others stay.
 */
export function attachPunctuation(sentence: Sentence, chosen?: number): Attachment[] | undefined {
  const skeleton = Skeleton.of(sentence, chosen);
  if (!skeleton) return undefined;
  const { words } = sentence;
  const pairs = pairedMarks(words, skeleton.marks);
  for (const pair of pairs) placePair(skeleton, pair);

  const paired = pairs.flat().filter((mark) => skeleton.headOf(mark) !== undefined);
  for (const mark of skeleton.marks) {
    if (paired.includes(mark)) continue;
    for (const head of headsFor(mark, skeleton, paired, words)) {
      if (!skeleton.fits(mark, head)) continue;
      skeleton.place(mark, head);
      break;
    }
  }

  return words.flatMap((row, index) => {
    const word = index + 1;
    const head = skeleton.headOf(word) ?? Number(row.head);
    const keepsRelation = skeleton.heads.has(word) || universalPart(row.deprel) === 'punct';
    const deprel = keepsRelation ? row.deprel : 'punct';
    return head === Number(row.head) && deprel === row.deprel ? [] : { word, head, deprel };
  });
}

/**
 * The arcs that must change to attach one mark, or to take one word off a mark. Other marks move only
 * if they are its partner or would be in its way.
 */
export function attachMark(sentence: Sentence, word: number): Attachment[] {
  const all = attachPunctuation(sentence, word) ?? [];
  const { words } = sentence;
  const pairs = pairedMarks(words, Skeleton.of(sentence, word)?.marks ?? []);
  const oldHead = (word: number): number => Number(words[word - 1].head);
  const newHead = (word: number): number =>
    all.find((arc) => arc.word === word)?.head ?? oldHead(word);

  // The set grows as it is walked.
  const moving = new Set([word]);
  for (const moved of moving) {
    pairs.find((pair) => pair.includes(moved))?.forEach((partner) => moving.add(partner));
    for (const { word: other } of all) {
      const isInTheWay =
        oldHead(other) === moved ||
        (isBetween(other, moved, newHead(moved)) && !words[oldHead(other) - 1]) ||
        arcsCross([moved, newHead(moved)], [other, oldHead(other)]) ||
        all.some((arc) => arc.word === oldHead(other));
      if (isInTheWay) moving.add(other);
    }
  }
  return [...moving].flatMap((moved) => all.find((arc) => arc.word === moved) ?? []);
}

/** Both marks go to the head of what they enclose, if one word can take both. */
function placePair(skeleton: Skeleton, pair: [number, number]): void {
  const tops = skeleton.byDepth(
    [...skeleton.heads].flatMap(([word, head]) =>
      isBetween(word, ...pair) && !isBetween(head, ...pair) ? word : [],
    ),
  );
  const common = tops.find((top) => pair.every((mark) => skeleton.fits(mark, top)));
  for (const mark of pair) {
    const head = common ?? tops.find((top) => skeleton.fits(mark, top));
    if (head !== undefined) skeleton.place(mark, head);
  }
}

/** The best first. One of the two words next to the mark always fits, so the list never runs out. */
function* headsFor(
  mark: number,
  skeleton: Skeleton,
  paired: readonly number[],
  words: readonly Row[],
): Generator<number> {
  // The shortest arc over a mark leads to the unit that the mark sets off: the following conjunct, say.
  const [shortest] = [...skeleton.heads.keys(), ...paired]
    .map((unit) => ({ unit, head: skeleton.headOf(unit) ?? 0 }))
    .filter(({ unit, head }) => head !== 0 && isBetween(mark, unit, head))
    .sort((a, b) => Math.abs(a.unit - a.head) - Math.abs(b.unit - b.head));
  if (shortest) {
    const { unit, head } = shortest;
    const insertion = unit < mark ? insertionClosedBy(mark, unit, skeleton, words) : undefined;
    if (insertion) yield insertion;
    const opensNothing = unit > mark && ENDS_SENTENCE.test(words[mark - 1].form);
    const isContent = skeleton.heads.has(unit) && !FUNCTION_WORDS.has(relationOf(words, unit));
    if (isContent && !opensNothing) yield unit;
    yield head;
  }
  const nearest = [...skeleton.heads.keys()].sort(
    (a, b) => Math.abs(a - mark) - Math.abs(b - mark),
  );
  yield* skeleton.byDepth(nearest);
}

/** `arrived` for the second comma of `The guests, who arrived late, left`, whose unit is `guests`. */
function insertionClosedBy(
  mark: number,
  unit: number,
  skeleton: Skeleton,
  words: readonly Row[],
): number | undefined {
  return skeleton.marks
    .filter(
      (other) => isBetween(other, unit, mark) && words[other - 1].form === words[mark - 1].form,
    )
    .map((opener) => ({ opener, head: skeleton.headOf(opener) ?? 0 }))
    .findLast(
      ({ opener, head }) =>
        isBetween(head, opener, mark) &&
        INSERTIONS.has(relationOf(words, head)) &&
        skeleton.fits(mark, head),
    )?.head;
}

function relationOf(words: readonly Row[], word: number): string {
  return universalPart(words[word - 1].deprel);
}
