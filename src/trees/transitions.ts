import { isTree, NO_HEAD, type Heads } from './tree';

// The arc-standard system with swap (Nivre 2009), which can build any tree. The stack starts with
// ROOT, which takes exactly one dependent, as the last action.

/** Moves the front of the buffer onto the stack. */
export const SHIFT = 0;
/** Attaches s1 to s0. */
export const LEFT = 1;
/** Attaches s0 to s1. */
export const RIGHT = 2;
/** Moves s1 back to the buffer; only while s1 and s0 are in sentence order. */
export const SWAP = 3;
export const ACTION_COUNT = 4;

/**
 * Fills a logit for each action, given the top three items of the stack (s0 is the top) and the
 * front of the buffer as word numbers: 0 is ROOT and -1 is none.
 */
export type ActionScorer = (
  s2: number,
  s1: number,
  s0: number,
  b0: number,
  logits: Float64Array,
) => void;

export interface OracleStep {
  readonly s2: number;
  readonly s1: number;
  readonly s0: number;
  readonly b0: number;
  /** Bit `1 << action` is set for each legal action. */
  readonly legal: number;
  readonly action: number;
}

/**
 * The actions that build a tree, or null if it is not a tree with one root. Swaps wait as long as
 * they can (the lazy oracle of Nivre, Kuhlmann and Hall 2009), which makes them rare.
 */
export function oracleSteps(heads: Heads): OracleStep[] | null {
  if (!isTree(heads, true)) return null;
  const rank = projectiveRanks(heads);
  const component = projectiveComponents(heads);
  const missing = dependentCounts(heads);
  const state = Configuration.initial(heads.length);
  const steps: OracleStep[] = [];
  while (!state.isFinal) {
    const { s2, s1, s0, b0, legal } = state;
    const swaps = s1 > 0 && rank[s0] < rank[s1] && (b0 < 0 || component[s0] !== component[b0]);
    const action = takeAttachment(state, heads, missing) ?? (swaps ? SWAP : SHIFT);
    steps.push({ s2, s1, s0, b0, legal, action });
    state.apply(action);
  }
  return steps;
}

/** A parser state. */
export class Configuration {
  private constructor(
    readonly stack: number[],
    /** Reversed: the front of the buffer is the last item. */
    readonly buffer: number[],
    /** `NO_HEAD` for a word that is not attached yet. */
    readonly heads: number[],
  ) {}

  /** A word with a head in `pinned` keeps it, whichever action takes the word off the stack. */
  static initial(size: number, pinned?: Heads): Configuration {
    const buffer = Array.from({ length: size }, (_, index) => size - index);
    return new Configuration([0], buffer, pinned?.slice() ?? new Array<number>(size).fill(NO_HEAD));
  }

  get s0(): number {
    return fromEnd(this.stack, 1);
  }

  get s1(): number {
    return fromEnd(this.stack, 2);
  }

  get s2(): number {
    return fromEnd(this.stack, 3);
  }

  get b0(): number {
    return fromEnd(this.buffer, 1);
  }

  get isFinal(): boolean {
    return this.stack.length === 1 && this.buffer.length === 0;
  }

  /** Bit `1 << action` is set for each legal action. */
  get legal(): number {
    const { s1, s0 } = this;
    const shift = this.buffer.length > 0 ? 1 << SHIFT : 0;
    if (s1 > 0) return shift | (1 << LEFT) | (1 << RIGHT) | (s1 < s0 ? 1 << SWAP : 0);
    return s1 === 0 && shift === 0 ? 1 << RIGHT : shift;
  }

  /** The action must be legal. */
  apply(action: number): void {
    const { stack, buffer, heads, s1, s0 } = this;
    if (action === SHIFT) {
      stack.push(this.b0);
      buffer.pop();
      return;
    }
    stack.pop();
    if (action !== RIGHT) stack[stack.length - 1] = s0;
    if (action === SWAP) buffer.push(s1);
    if (action === LEFT && heads[s1 - 1] === NO_HEAD) heads[s1 - 1] = s0;
    if (action === RIGHT && heads[s0 - 1] === NO_HEAD) heads[s0 - 1] = s1;
  }

  copy(): Configuration {
    return new Configuration(this.stack.slice(), this.buffer.slice(), this.heads.slice());
  }
}

function fromEnd(items: readonly number[], place: number): number {
  return items.length < place ? -1 : items[items.length - place];
}

/** The attachment of a finished word that the tree calls for, if any; counts it off `missing`. */
function takeAttachment(state: Configuration, heads: Heads, missing: number[]): number | null {
  const { s1, s0 } = state;
  if (s1 > 0 && heads[s1 - 1] === s0 && missing[s1] === 0) {
    missing[s0]--;
    return LEFT;
  }
  if (s1 >= 0 && heads[s0 - 1] === s1 && missing[s0] === 0) {
    missing[s1]--;
    return RIGHT;
  }
  return null;
}

function dependentCounts(heads: Heads): number[] {
  const counts = new Array<number>(heads.length + 1).fill(0);
  for (const head of heads) counts[head]++;
  return counts;
}

/** Each word's place in an in-order walk of the tree: in that order no arcs cross. */
function projectiveRanks(heads: Heads): number[] {
  const families = Array.from({ length: heads.length + 1 }, (): number[] => []);
  heads.forEach((head, index) => {
    families[head].push(index + 1);
    families[index + 1].push(index + 1);
  });
  const ranks = new Array<number>(heads.length + 1).fill(0);
  let next = 1;
  const visit = (head: number): void => {
    for (const member of families[head]) {
      if (member === head) ranks[member] = next++;
      else visit(member);
    }
  };
  visit(0);
  return ranks;
}

/** For each word, the top of the largest subtree around it that can be built with no swap. */
function projectiveComponents(heads: Heads): number[] {
  const missing = dependentCounts(heads);
  const state = Configuration.initial(heads.length);
  for (;;) {
    const action = takeAttachment(state, heads, missing);
    if (action === null && state.b0 < 0) break;
    state.apply(action ?? SHIFT);
  }
  return Array.from({ length: heads.length + 1 }, (_, word) => {
    let top = word;
    while (top > 0 && state.heads[top - 1] !== NO_HEAD) top = state.heads[top - 1];
    return top;
  });
}
