import type { PlacedSentence, Sentence } from '../../../conllu/sentence';
import type { Verdict } from '../../../decisions/file-decisions';
import { sentIdOf, textHashOf } from '../../../decisions/fingerprint';
import type { Detector } from '../../../findings/detector';
import { RANKING_DETECTORS } from '../../../findings/detectors';
import { byScore, type Cells, type Finding } from '../../../findings/finding';
import { verdictOn } from '../../../findings/learning/verdict';
import { counted } from '../../../findings/wording';
import { omissionNotes, type ChangeResult } from '../../changes/commit';
import { notesOn, propose } from '../../changes/proposals';
import {
  changeOf,
  subjectOf,
  type SentenceChange,
  type Transaction,
} from '../../changes/transaction';
import type { Disposable } from '../../events';
import {
  fileFindingOf,
  highest,
  worthReviewing,
  type FileFinding,
  type Scored,
} from '../../ranked';
import type { FindingIndex } from '../../state/finding-index';
import type { Demand } from '../../state/scheduler';
import type { Treebank, TreebankFile, TreebankMembers } from '../../state/treebank';
import type { Hold } from '../../state/treebanks';
import type { Workspace } from '../../workspace';

/** A finding in the queue. */
export interface Item extends FileFinding {
  readonly word: number;
  /** The version of its sentence that it is about. */
  readonly placed: PlacedSentence;
  /** Lasts while the word is doubted in the same way, wherever its sentence moves. */
  readonly key: string;
}

export interface ReviewOptions extends Pick<Demand, 'signal'> {
  /** By default every kind that is ranked. */
  readonly codes?: readonly string[];
  /** Told the share that is done of the treebank with this name. */
  readonly onProgress?: (done: number, name: string) => void;
}

/** What one key of the reviewer's has come to. */
export interface Decided {
  readonly transaction: Transaction;
  readonly items: readonly Item[];
  readonly isCorrection: boolean;
}

/** A reviewer's way through some treebanks. The queue is always derived from the text and the decisions. */
export class Review implements Disposable {
  /** Why a treebank is missing from the queue. */
  readonly notes: string[] = [];
  private readonly holds: Hold[] = [];
  private readonly detectors: readonly Detector[];
  private readonly index: FindingIndex;
  private readonly made: Decided[] = [];

  private constructor(
    private readonly workspace: Workspace,
    private readonly options: ReviewOptions,
  ) {
    this.detectors = RANKING_DETECTORS.filter(({ code }) => options.codes?.includes(code) ?? true);
    this.index = workspace.findings.index('review', this.detectors);
  }

  /** Reads and judges the treebanks. If there are several, one that fails is left out with a note. */
  static async start(
    workspace: Workspace,
    treebanks: readonly TreebankMembers[],
    options: ReviewOptions = {},
  ): Promise<Review> {
    const review = new Review(workspace, options);
    for (const [index, members] of treebanks.entries()) {
      try {
        await review.add(members, (done) =>
          options.onProgress?.((index + done) / treebanks.length, members.name),
        );
      } catch (error) {
        if (options.signal?.aborted || treebanks.length === 1) {
          review.dispose();
          throw error;
        }
        review.notes.push(`${members.name} is left out: ${(error as Error).message}.`);
      }
    }
    return review;
  }

  get treebanks(): Treebank[] {
    return this.holds.map(({ treebank }) => treebank);
  }

  /** Those of this review that have not been undone, the oldest first. */
  get decisions(): Decided[] {
    return this.made.filter(({ transaction }) => !this.workspace.changes.isUndone(transaction));
  }

  /** The items that a transaction was about, if it is one of this review's. */
  itemsOf(transaction: Transaction | undefined): readonly Item[] {
    return this.made.find((decided) => decided.transaction === transaction)?.items ?? [];
  }

  /** The likeliest errors first, once every edit has been judged. */
  async queue(most = Infinity): Promise<Item[]> {
    return (await this.top(most)).items;
  }

  /** The start of the queue, or of one code's part of it. `counts`, by code, and the `expected` errors are of the whole. */
  async top(
    most: number,
    code?: string,
  ): Promise<{ items: Item[]; counts: Map<string, number>; expected: number }> {
    const all = await this.candidates(this.holds);
    const counts = new Map<string, number>();
    for (const one of all) counts.set(one.code, (counts.get(one.code) ?? 0) + 1);
    const found = code ? all.filter((one) => one.code === code) : all;
    const expected = all.reduce((sum, { chance }) => sum + chance, 0);
    return { items: highest(found, most).map(scoredItem), counts, expected };
  }

  /** Worst first. */
  async itemsWhere(treebank: Treebank, isWanted: (finding: Finding) => boolean): Promise<Item[]> {
    const holds = this.holds.filter((hold) => hold.treebank === treebank);
    const found = await this.candidates(holds);
    return found
      .filter(({ finding }) => isWanted(finding))
      .sort(byScore)
      .map(scoredItem);
  }

  /** Gives each word its suggestion, as one action. The notes name any that had to be left out. */
  apply(items: readonly Item[]): Promise<ChangeResult> {
    return this.decide(items, 'applied', ({ cells }) => cells);
  }

  /** The finding stays open unless one of the cells that it doubts is changed. */
  correct(item: Item, cells: Cells): Promise<ChangeResult> {
    return this.decide([item], 'corrected', () => cells);
  }

  keep(items: readonly Item[], note = ''): Promise<ChangeResult> {
    return this.decide(items, 'keep', () => undefined, note);
  }

  dispose(): void {
    this.index.dispose();
    for (const hold of this.holds.splice(0)) hold.dispose();
  }

  private async add(members: TreebankMembers, onProgress: Demand['onProgress']): Promise<void> {
    const { treebanks, reviews, judgements } = this.workspace;
    const hold = await treebanks.hold(members, this.options.signal);
    try {
      if (hold.failures.length > 0) throw hold.failures[0];
      for (const file of hold.treebank.files) await reviews.load(file);
      await this.judge(hold, { signal: this.options.signal, onProgress });
    } catch (error) {
      hold.dispose();
      throw error;
    }
    this.holds.push(hold);
    const [file] = hold.treebank.files;
    if (file && judgements.verdictsOf(file).poorFit && !judgements.isAdapted(file))
      this.notes.push(
        `The parser fits ${members.name} badly, so its findings are left out until it is adapted.`,
      );
  }

  private async candidates(holds: readonly Hold[]): Promise<Scored[]> {
    for (const hold of holds) await this.judge(hold);
    const lists = holds.map(({ treebank }) => worthReviewing(this.workspace, treebank, this.index));
    return ([] as Scored[]).concat(...lists);
  }

  private async judge({ treebank }: Hold, demand: Demand = {}): Promise<void> {
    await treebank.conventions.counted();
    if (!this.detectors.some(({ model }) => model)) return;
    await this.workspace.scheduler.finish(treebank, {
      ...demand,
      codes: this.detectors.map(({ code }) => code),
    });
  }

  private async decide(
    items: readonly Item[],
    status: Verdict['status'],
    cellsOf: (item: Item) => Cells | undefined,
    note = '',
  ): Promise<ChangeResult> {
    const { workspace } = this;
    const bySentence = new Map<Sentence, Item[]>();
    for (const item of items)
      if (!bySentence.get(item.placed.sentence)?.push(item))
        bySentence.set(item.placed.sentence, [item]);
    const changes: SentenceChange[] = [];
    const notes = new Set<string>();
    const clashing = new Set<Item>();
    for (const ofOne of bySentence.values()) {
      const corrections = ofOne.flatMap((item) => {
        const cells = cellsOf(item);
        const moved = status === 'applied' ? item.moved : undefined;
        return cells ? { item, word: item.word, cells, moved } : [];
      });
      const proposal =
        corrections.length > 0 ? await propose(workspace, ofOne[0], corrections) : undefined;
      for (const text of proposal ? notesOn(proposal) : []) notes.add(text);
      for (const { item } of corrections.filter((one) => proposal?.leftOut.includes(one)))
        clashing.add(item);
      const rulings = ofOne.flatMap((item) => {
        if (clashing.has(item)) return [];
        const row = item.placed.sentence.words[item.word - 1];
        const cells: Cells = { ...row, ...cellsOf(item) };
        const isAnswered =
          status === 'keep' || item.columns?.some((one) => cells[one] !== row[one]);
        return isAnswered ? { ...verdictOn(item, row, status, note), words: [item.word] } : [];
      });
      changes.push(changeOf(ofOne[0], proposal?.edits ?? [], { rulings }));
    }
    const isCorrection = status !== 'keep';
    const subject = items.length === 1 ? subjectOf(items[0]) : counted(items.length, 'word');
    const title = `${isCorrection ? 'the change of' : 'keeping'} ${subject}`;
    const transaction: Transaction = { title, changes, scope: 'treebank', notes: [...notes] };
    const result = await workspace.learned.noting(this.treebanks, () =>
      workspace.changes.commit(transaction),
    );
    if ('refusal' in result) return result;
    const left = new Set(result.leftOut.map(({ change }) => change));
    const made = [...bySentence.values()].filter((_, index) => !left.has(changes[index]));
    const decided = made.flat().filter((item) => !clashing.has(item));
    this.made.push({ transaction, items: decided, isCorrection });
    const clashes = [...clashing].map((item) => ({
      message: `The change of ${subjectOf(item)} would not make a tree with the others in its sentence.`,
    }));
    return { notes: [...result.notes, ...omissionNotes([...result.leftOut, ...clashes])] };
  }
}

function scoredItem(scored: Scored): Item {
  return itemOf(scored.file, fileFindingOf(scored));
}

export function itemOf(file: TreebankFile, finding: Finding): Item {
  const { word = 0, code } = finding;
  const placed = file.document.sentences[finding.sentence - 1];
  const key = [file.uri, textHashOf(placed.sentence), sentIdOf(placed.sentence), word, code].join(
    '\t',
  );
  return { ...finding, file, word, placed, key };
}
