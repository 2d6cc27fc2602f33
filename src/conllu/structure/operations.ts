import type { TextEdit } from '../edits';
import type { Sentence, SentenceWord } from '../sentence';

/**
 * A change to a sentence, as plain data. Words count from 1. A `node` is an ID as written: `5`,
 * `5.1`, or for `setCell` also `5-6`.
 */
export type StructureOperation =
  | SplitWord
  | MergeWords
  | InsertWord
  | { readonly kind: 'deleteWord'; readonly word: number }
  | MakeMultiword
  | { readonly kind: 'dissolveMultiword'; readonly word: number }
  | { readonly kind: 'splitSentence'; readonly before: number }
  | { readonly kind: 'joinSentences' }
  | InsertEmptyNode
  | { readonly kind: 'deleteEmptyNode'; readonly node: string }
  | { readonly kind: 'startEnhancedGraph' }
  | { readonly kind: 'addEdge'; readonly node: string; readonly edge: EnhancedEdge }
  | { readonly kind: 'removeEdge'; readonly node: string; readonly edge: EnhancedEdge }
  | ChangeEdge
  | SetCell;

/** Forms that spell the word become tokens. Others, as `de le` for `du`, become a multiword token. */
export interface SplitWord {
  readonly kind: 'splitWord';
  readonly word: number;
  readonly forms: readonly string[];
  /** The index in `forms` of the part that keeps the annotation. Default: the first that is not punctuation. */
  readonly main?: number;
  /** Makes a multiword token even of forms that spell the word. */
  readonly multiword?: boolean;
}

export interface MergeWords extends WordRange {
  readonly kind: 'mergeWords';
}

export interface InsertWord {
  readonly kind: 'insertWord';
  /** 0 for the start of the sentence. */
  readonly after: number;
  readonly form: string;
}

export interface MakeMultiword extends WordRange {
  readonly kind: 'makeMultiword';
  /** Default: the tokens without spaces between them. */
  readonly form?: string;
}

export interface InsertEmptyNode {
  readonly kind: 'insertEmptyNode';
  /** A node, or `0` for the start of the sentence. */
  readonly after: string;
  /** Its head has the ID from before the insertion. */
  readonly edge: EnhancedEdge;
  /** A word to take FORM, LEMMA, the tags and FEATS from. */
  readonly copyOf?: number;
}

interface ChangeEdge {
  readonly kind: 'changeEdge';
  readonly node: string;
  readonly edge: EnhancedEdge;
  readonly to: EnhancedEdge;
}

export interface SetCell {
  readonly kind: 'setCell';
  readonly node: string;
  readonly column: EditableColumn;
  readonly value: string;
}

export type EditableColumn = 'form' | 'lemma' | 'upos' | 'xpos' | 'feats';

export interface WordRange {
  readonly first: number;
  readonly last: number;
}

export interface EnhancedEdge {
  /** A node, or `0`. */
  readonly head: string;
  readonly label: string;
}

/** What an operation may need to know of the rest of the file. */
export interface Neighbourhood {
  /** The block directly after the sentence. */
  readonly next?: Sentence;
  isIdTaken(sentId: string): boolean;
}

export interface Restructured {
  /** Lines count from the start of the sentence, and run on into the next one for a join. */
  readonly edits: readonly TextEdit[];
  /** What was guessed, dropped or left for the user to check. */
  readonly warnings: readonly string[];
  /** For each resulting sentence and each of its words, the word it was; null for a new one. */
  readonly origins: readonly (readonly (SentenceWord | null)[])[];
}

export interface Refused {
  readonly refusal: string;
}

/** Ends an operation from any depth. `restructure` returns it as `Refused`. */
export class Refusal extends Error {}
