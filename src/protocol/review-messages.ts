import type { Column } from '../conllu/sentence';
import type { AnnotatedSentence } from '../drawing/annotated-sentence';
import type { Cells } from '../findings/finding';
import type { AskChoices, HistoryRequest, ShownArc, ShownSentence } from './messages';
import type { ConcordanceLine, PreviewRow, ShownOutcome, ShownPlace, Tick } from './preview';

/** What is under review. The screen keeps it through a reload. */
export interface ReviewScope {
  /** The key of a treebank. Without it, all those of the workspace. */
  readonly treebank?: string;
  /** Of the findings. Without it, every kind. */
  readonly code?: string;
}

export type FromReviewScreen =
  /** `scope` is that from before a reload, if any. */
  | { readonly type: 'ready'; readonly scope: ReviewScope }
  | AskChoices
  | HistoryRequest
  | Tick
  /** Refused if `revision` is not that of the item on show. */
  | (ItemVerdict & { readonly revision: number })
  | { readonly type: 'skip' | 'back' | 'restart' | 'adapt' }
  | { readonly type: 'filter'; readonly code?: string }
  /** Shows a word in its file: that of a concordance line, or else the item's. */
  | { readonly type: 'open'; readonly place?: ShownPlace }
  | { readonly type: 'openFamily' | 'closeFamily' }
  | { readonly type: 'decideFamily'; readonly revision: number; readonly savesRule: boolean };

export type ItemVerdict =
  | { readonly type: 'apply' }
  | { readonly type: 'keep'; readonly note?: string }
  | { readonly type: 'correct'; readonly cells: Cells };

export interface ToReviewScreen {
  readonly type: 'state';
  readonly state: ReviewState;
  readonly scope: ReviewScope;
}

export type ReviewState =
  | { readonly status: 'starting'; readonly done: number; readonly treebank: string }
  | { readonly status: 'failed'; readonly reason: string }
  | ShownReview;

export interface ShownReview {
  readonly status: 'ready';
  /** Changes whenever another item or family, or another version of this one, is shown. */
  readonly revision: number;
  readonly kinds: readonly ShownKind[];
  /** Null when none is left. */
  readonly item: ShownItem | null;
  /** Shown in place of the item. */
  readonly family: ShownFamily | null;
  readonly progress: ShownProgress;
  readonly outcome: ShownOutcome;
  /** How many more words the last decision could be repeated on. */
  readonly offer: { readonly verdict: ShownFamily['verdict']; readonly words: number } | null;
  /** Why some findings are missing. */
  readonly notes: readonly string[];
  readonly needsAdapting: boolean;
}

export interface ShownKind {
  readonly code: string;
  readonly name: string;
  readonly count: number;
}

export interface ShownProgress {
  /** In words. */
  readonly corrected: number;
  readonly kept: number;
  /** Whether each of the latest decisions found an error, the oldest first. */
  readonly latest: readonly boolean[];
  /** So many in a row found none that it may be time to stop. */
  readonly hasRunDry: boolean;
}

export interface ShownItem extends ConcordanceLine, Pick<ShownSentence, 'id' | 'translations'> {
  readonly kind: string;
  readonly sentence: AnnotatedSentence;
  readonly word: number;
  readonly columns: readonly Column[];
  readonly cells: Cells | null;
  /** The other arcs that the suggestion would move, for the sentence to stay a tree. */
  readonly forced: readonly ShownArc[];
  /** The suggestion is one possibility, rather than the fix. */
  readonly isTentative: boolean;
  /** Why it is doubted, in sentences. */
  readonly reasons: readonly string[];
  readonly annotated: ShownSide;
  readonly suggested: ShownSide | null;
  /** What the sides' precedents have in common with the item: "between the same two words". */
  readonly likeness: string | null;
}

export interface ShownSide {
  /** "obl of ‘cut’" */
  readonly text: string;
  /** "oblique nominal" */
  readonly meaning: string | null;
  readonly probability: string | null;
  /** How often the treebank does this elsewhere, and some of those places. */
  readonly count: number;
  readonly lines: readonly ConcordanceLine[];
}

export interface ShownFamily {
  readonly verdict: 'apply' | 'keep';
  readonly title: string;
  readonly members: readonly ShownMember[];
  /** The project rule that would mark the ticked ones, once it is known, and how many other words it marks. */
  readonly rule: { readonly pattern: string; readonly othersMarked: number } | null;
}

export interface ShownMember extends PreviewRow {
  /** Its change, or the annotation that it keeps. */
  readonly result: string;
  /** Otherwise it is only the same word as the corrected one, annotated in the same way. */
  readonly isDoubted: boolean;
}
