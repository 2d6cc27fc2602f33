import type { Reliability } from '../compare/reliability';
import type { VotedAspect } from '../compare/votes';

// What the panel shows of a file whose source is several annotations.

/** Of the sentence on show. */
export interface ShownVotes {
  /** Those who have it, with these words. */
  readonly annotators: readonly string[];
  /** Why each other version of it does not count. */
  readonly leftOut: readonly string[];
  /** Word by word, where they differ or the sentence lacks what they agree on. */
  readonly polls: readonly ShownPoll[];
}

export interface ShownPoll {
  readonly word: number;
  readonly aspect: VotedAspect;
  readonly isOpen: boolean;
  /** The commonest first. */
  readonly options: readonly {
    /** What to send back, to choose it. */
    readonly value: string;
    readonly text: string;
    readonly arc: { readonly head: number; readonly deprel: string | null } | null;
    readonly share: number;
    readonly annotators: readonly string[];
    readonly isChosen: boolean;
  }[];
}

export interface ShownAdjudication extends Reliability {
  /** How many of the annotators' sentences the file does not have. */
  readonly lacking: number;
  /** The most disputed first. */
  readonly sentences: readonly DisputedRow[];
}

export interface DisputedRow {
  readonly number: number;
  readonly text: string;
  /** The sum over its disputed cells, in nats. */
  readonly entropy: number;
  /** The number of decisions left. */
  readonly open: number;
  /** Why an annotator is left out, if one is. */
  readonly reason: string | null;
  /** What else the annotators differ in, such as multiword tokens. */
  readonly lines: readonly string[];
}
