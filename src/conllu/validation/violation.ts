import type { Span } from '../sentence';
import type { Code, Level } from './codes';
import type { ReportedSeverity } from './plan';
import type { SentenceProblem } from './report';

/** A problem in its place in a file. Plain data, which can cross threads. */
export interface Violation {
  readonly code: Code;
  readonly level: Level;
  readonly severity: ReportedSeverity;
  readonly message: string;
  /** The guideline. */
  readonly url: string;
  /** Counted from 0 at the start of the file. */
  readonly line: number;
  /** Absent when the whole line is meant. It is empty on an empty cell. */
  readonly span?: Span;
  /** Counted from 1; 0 among stray comments and blank lines. */
  readonly sentence: number;
  /** Counted from 1, when the line is a word's. */
  readonly word?: number;
  readonly otherWords?: SentenceProblem['otherWords'];
}
