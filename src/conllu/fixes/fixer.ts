import type { TextEdit } from '../edits';
import type { Sentence } from '../sentence';
import type { Code } from '../validation/codes';

/** What a fix may need to know of the file around a sentence. */
export interface Surroundings {
  /** The line end that new lines get. */
  readonly lineEnd: string;
  /** Whether the block before has no words, so that its comments may be meant for this one. */
  readonly followsStrayComments: boolean;
  /** An id that no sentence of the file has. */
  readonly freshId: () => string;
}

/** One kind of repair. */
export interface Fixer {
  /** Reads as a command, for one place or for many. */
  readonly title: string;
  /** The first is its main concern: silencing that one turns the fixer off. */
  readonly codes: readonly Code[];
  /**
   * `line`: the edits on each line stand alone. `sentence`: they only make sense together.
   * `choice`: as `sentence`, but another repair might be the right one, so the user has to ask.
   */
  readonly scope: 'line' | 'sentence' | 'choice';
  /** In lines of the sentence. None when nothing is wrong, or when the answer is in doubt. */
  readonly edits: (sentence: Sentence, surroundings: Surroundings) => TextEdit[];
  /** What it leaves for the user to decide, in lines of the sentence. */
  readonly notes?: (sentence: Sentence) => FixNote[];
}

export interface FixNote {
  /** Counted from 0. */
  readonly line: number;
  readonly message: string;
}

export function insertLine(line: number, text: string, lineEnd: string): TextEdit {
  const position = { line, character: 0 };
  return { start: position, end: position, text: text + lineEnd };
}
