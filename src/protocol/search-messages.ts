import type { Group } from '../search/groups';
import type { Preview } from '../search/preview';
import type { TextProblem } from '../search/request';
import type { HistoryRequest } from './messages';
import type { PreviewRow, ShownOutcome, Tick } from './preview';

export type SearchScope = 'file' | 'treebank' | 'workspace';

/** `unannotated` is probable but not annotated, and `improbable` the reverse. */
export type SearchTarget = 'annotation' | 'parses' | 'unannotated' | 'improbable';

export interface SearchForm {
  readonly pattern: string;
  readonly keys: string;
  /** Blank for a search that replaces nothing. */
  readonly commands: string;
  readonly scope: SearchScope;
  readonly target: SearchTarget;
  /** The least probability of a match; for `improbable`, the greatest. */
  readonly threshold: number;
}

export type FromSearchView =
  | { readonly type: 'ready' | 'cancel' | 'showMore' | 'export' | 'replace' }
  | { readonly type: 'search'; readonly form: SearchForm }
  | { readonly type: 'saveRule'; readonly pattern: string }
  | { readonly type: 'chooseGroup'; readonly key: readonly string[] | null }
  | { readonly type: 'reveal'; readonly id: string }
  | { readonly type: 'tickFile'; readonly file: string; readonly isTicked: boolean }
  | Tick
  | HistoryRequest;

export interface ToSearchView {
  readonly type: 'state';
  readonly state: SearchState;
  readonly outcome: ShownOutcome;
  /** How often the user has called for the view. Each time, the pattern takes the focus. */
  readonly summons: number;
}

export type SearchState =
  | { readonly kind: 'idle' }
  | { readonly kind: 'problem'; readonly problem: TextProblem }
  | { readonly kind: 'message'; readonly message: string }
  | ShownResults;

export interface ShownResults {
  readonly kind: 'results';
  /** What they were found with. The view's own form may have been edited since. */
  readonly form: SearchForm;
  readonly status: 'searching' | 'done' | 'stopped';
  readonly inParses: boolean;
  readonly notes: readonly string[];
  /** The counts of the whole search. */
  readonly matches: number;
  readonly files: number;
  readonly searchedSentences: number;
  readonly groups: readonly Group[];
  readonly groupCount: number;
  readonly chosenGroup: readonly string[] | null;
  /** The first of the chosen group's matches. */
  readonly rows: readonly ShownMatch[];
  readonly hiddenRows: number;
  /** Of the chosen group's matches. Null where there are no commands. */
  readonly changes: { readonly included: number; readonly refused: number } | null;
}

export interface ShownMatch extends PreviewRow {
  readonly file: string;
  readonly probability: number;
  readonly annotated: boolean;
  readonly change: Preview | { readonly refusal: string } | null;
}
