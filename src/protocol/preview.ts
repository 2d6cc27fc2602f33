import type { TextDirection } from '../drawing/direction';
import type { ContextPart } from '../search/hits';
import type { Notice } from './messages';

// What the review, the lexicon and search have in common: a change is previewed, committed, and taken back.

export interface ShownPlace {
  readonly uri: string;
  /** Counted from 0. */
  readonly line: number;
  /** "train.conllu:120" */
  readonly name: string;
}

/** A stretch of a sentence. Outside search, its marked parts are named `word`, and `annotated` or `suggested` for a head. */
export interface ConcordanceLine {
  readonly place: ShownPlace;
  readonly parts: readonly ContextPart[];
  readonly direction: TextDirection;
}

export interface PreviewRow extends ConcordanceLine {
  readonly id: string;
  readonly isTicked: boolean;
}

export interface Tick {
  readonly type: 'tick';
  readonly isTicked: boolean;
  /** Without them, every row, listed or not. */
  readonly ids?: readonly string[];
}

/** What came of the last thing done on a page. */
export interface ShownOutcome {
  readonly notice: Notice | null;
  /** Only while nothing has been done since, here or elsewhere. */
  readonly canUndo: boolean;
  /** By their names. */
  readonly unsavedFiles: readonly string[];
}
