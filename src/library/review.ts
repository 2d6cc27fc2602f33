import type { Column } from '../conllu/sentence';
import { cellFault } from '../conllu/validation/forbidden-cells';
import { RANKING_DETECTORS } from '../findings/detectors';
import type { Cells } from '../findings/finding';
import type { ChangeResult } from '../service/changes/commit';
import type { Decided, Item, Review as ServiceReview } from '../service/features/review/review';
import { recordOf, type FindingRecord } from '../service/records';
import type { Service } from '../service/service';
import { InputError } from '../storage/input-error';
import { checkChoice, checkList, checkType, shown } from './arguments';
import type { OpenFiles } from './files';
import type { Turns } from './turns';

export interface ReviewFinding extends FindingRecord {
  readonly sentence: number;
  readonly word: number;
}

/** `apply` takes the suggestion, `keep` says that the word is right, and `skip` records nothing. */
export type Decision =
  | { readonly verdict: 'apply' | 'keep' | 'skip' }
  | { readonly verdict: 'correct'; readonly cells: Cells };

export interface Review {
  /** What is left out and why, such as the findings of a model that fits badly. */
  readonly notes: readonly string[];
  /** The most suspicious word that this review has not given yet, whatever the underline budget. */
  next(): Promise<ReviewFinding | undefined>;
  /**
   * @param finding The very object that `next` gave.
   * @returns In `notes`, what else had to change for the sentence to stay a tree.
   * @throws InputError if its sentence has changed since. `next` may then give the word again.
   */
  decide(finding: ReviewFinding, decision: Decision): Promise<{ notes: readonly string[] }>;
}

const CODES = RANKING_DETECTORS.map(({ code }) => code);
/** The others have consequences for the rest of the sentence, which a review does not draw. */
const CORRECTABLE: readonly Column[] = ['lemma', 'upos', 'xpos', 'feats', 'head', 'deprel'];
const VERDICTS = ['apply', 'keep', 'skip', 'correct'];

/** @internal */
export async function startReview(
  service: Service,
  files: OpenFiles,
  turns: Turns,
  codes: readonly string[] = CODES,
): Promise<Review> {
  checkList('The codes', codes);
  for (const code of codes) checkChoice('A code to review', code, CODES);
  const treebanks = files.treebanks.map(({ members }) => members);
  const review = await service.startReview(treebanks, { codes });
  const undecided = new WeakMap<ReviewFinding, Item>();
  /** With the decision on each, if it has one. */
  const given = new Map<string, Decided | undefined>();

  async function next(): Promise<ReviewFinding | undefined> {
    const standing = new Set(review.decisions);
    for (const [place, decided] of given)
      if (decided && !standing.has(decided)) given.delete(place);
    const item = (await review.queue(given.size + 1)).find((item) => !given.has(placeOf(item)));
    if (!item) return undefined;
    // A copy, so that what the caller does to its cells cannot change the suggestion.
    const finding = structuredClone(recordOf(files.nameOf(item.file), item)) as ReviewFinding;
    given.set(placeOf(item), undefined);
    undecided.set(finding, item);
    return finding;
  }

  async function decide(finding: ReviewFinding, decision: Decision): ReturnType<Review['decide']> {
    const item = undecided.get(finding);
    if (!item)
      throw new RangeError('This finding is not one that this review gave, or is decided already.');
    checkChoice('The verdict', decision?.verdict, VERDICTS);
    if (decision.verdict === 'skip') return { notes: [] };
    const result = await carryOut(review, item, decision);
    if ('refusal' in result) {
      if (!item.file.find(item.placed.sentence)) given.delete(placeOf(item));
      throw new InputError(finding.file, result.refusal, finding.line);
    }
    undecided.delete(finding);
    const decided = review.decisions.at(-1) as Decided;
    const [{ before, after, rulings = [] }] = decided.transaction.changes;
    // Other cells than those in doubt were corrected, so the finding stands.
    if (rulings.length === 0 && before !== after) given.delete(placeOf(item));
    else given.set(placeOf(item), decided);
    return { notes: result.notes };
  }

  return {
    notes: review.notes,
    next: () => turns.take(next),
    decide: (finding, decision) => turns.take(() => decide(finding, decision)),
  };
}

async function carryOut(
  review: ServiceReview,
  item: Item,
  decision: Decision,
): Promise<ChangeResult> {
  if (decision.verdict === 'correct') return review.correct(item, correction(item, decision.cells));
  if (decision.verdict === 'keep') return review.keep([item]);
  if (!item.cells) throw new RangeError('This finding has no suggestion to apply.');
  return review.apply([item]);
}

/** Refuses what is no correction at all. Whether the cells may be written is for the commit to say. */
function correction({ placed: { sentence }, word }: Item, cells: Cells): Cells {
  const entries = Object.entries(cells ?? {});
  if (entries.length === 0)
    throw new TypeError('A correction needs cells, such as { head: "4", deprel: "nmod" }.');
  const columns = CORRECTABLE.filter((column) => sentence.layout.includes(column));
  for (const [column, value] of entries) {
    checkChoice('A column to correct', column, columns);
    checkType(column.toUpperCase(), value, 'string');
    const fault = cellFault(column as Column, value, sentence.wordCount);
    if (fault) throw new RangeError(fault);
  }
  const head = cells.head ?? sentence.words[word - 1].head;
  if ((cells.head ?? cells.deprel) !== undefined && (head === '_' || Number(head) === word))
    throw new RangeError(`The HEAD of word ${word} must be 0 or another word, not ${shown(head)}.`);
  return cells;
}

/** No decision adds or removes a word or a sentence, so the numbers last. */
function placeOf({ file, sentence, word }: Item): string {
  return `${sentence} ${word} ${file.uri}`;
}
