import type { Reading } from '../inference/inspection';
import { findCycle, type LabelledArc } from '../trees/tree';

/** A word's annotated arc against the likeliest other. */
export interface Contest {
  readonly word: number;
  readonly surprisal: number;
  readonly annotated: Reading;
  /** Null if no other is possible. */
  readonly rival: Reading | null;
}

/** Several arcs that are one error, as when a phrase has the wrong word for its head. */
export interface Turn {
  readonly followers: readonly number[];
  /** Their new arcs. None unless these leave a tree together with the leader's. */
  readonly arcs: readonly LabelledArc[];
}

/** A reading with less than this is one possibility among others. */
export const LEAST_FIX = 0.5;
/** So many linked disagreements are one misreading, by the parser or by the annotator. */
const SMALLEST_TANGLE = 3;

/**
 * By the most surprising word of each: the words that change places with it, and the dependents
 * that go over from the old head to the new.
 * @param heads As annotated.
 */
export function turnsAmong(
  contests: readonly Contest[],
  heads: readonly number[],
): Map<number, Turn> {
  const left = mostSurprisingFirst(contests);
  const turns = new Map<number, Turn>();
  for (const leader of left) {
    left.delete(leader);
    const partners = isSure(leader) ? [...left].filter((other) => drags(leader, other)) : [];
    if (partners.length === 0) continue;
    const pivots = [leader, ...partners].map(({ word }) => word);
    const movers = contests.filter(
      ({ word, annotated, rival }) =>
        !pivots.includes(word) &&
        isSure({ rival }) &&
        annotated.head !== rival?.head &&
        [annotated.head, rival?.head ?? 0].every((head) => pivots.includes(head)),
    );
    const members = [...partners, ...movers.filter(({ word }) => !turns.has(word))];
    const arcs = members.flatMap(rivalArc);
    const isWhole = leavesTree(heads, [...rivalArc(leader), ...arcs]);
    const followers = isWhole ? members : partners;
    for (const follower of followers) left.delete(follower);
    turns.set(leader.word, {
      followers: followers.map(({ word }) => word),
      arcs: isWhole ? arcs : [],
    });
  }
  return turns;
}

/** Gives each word of a tangle its leader. Its words hang on one another, in either reading. */
export function tanglesAmong(contests: readonly Contest[]): Map<number, number> {
  const hangsOn = ({ annotated, rival }: Contest, { word }: Contest): boolean =>
    annotated.head === word || rival?.head === word;
  const left = mostSurprisingFirst(contests);
  const leaders = new Map<number, number>();
  for (const leader of left) {
    const tangle = [leader];
    left.delete(leader);
    for (const member of tangle) {
      for (const other of left)
        if ((hangsOn(member, other) || hangsOn(other, member)) && left.delete(other))
          tangle.push(other);
    }
    if (tangle.length >= SMALLEST_TANGLE)
      for (const { word } of tangle) leaders.set(word, leader.word);
  }
  return leaders;
}

function mostSurprisingFirst(contests: readonly Contest[]): Set<Contest> {
  return new Set(contests.toSorted((a, b) => b.surprisal - a.surprisal));
}

export function isLost({ annotated, rival }: Contest): boolean {
  return rival !== null && rival.probability > annotated.probability;
}

function isSure({ rival }: Pick<Contest, 'rival'>): boolean {
  return rival !== null && rival.probability >= LEAST_FIX;
}

/** Whether taking one word's rival forces the other word off its annotated head. */
function drags({ word, annotated, rival }: Contest, follower: Contest): boolean {
  const reverses = rival?.head === follower.word && follower.annotated.head === word;
  const takesRoot = rival?.head === 0 && follower.annotated.head === 0;
  const handsOverRoot = annotated.head === 0 && follower.rival?.head === 0;
  const isReversed = follower.rival?.head === word && annotated.head === follower.word;
  // Every word has some rival, and one that the parser does not prefer moves nothing.
  const wouldMove = isSure(follower) || isLost(follower);
  return reverses || takesRoot || (wouldMove && (handsOverRoot || isReversed));
}

function rivalArc({ word, rival }: Contest): LabelledArc[] {
  return rival ? [{ word, head: rival.head, deprel: rival.deprel }] : [];
}

/** Whether the arcs close no cycle, and leave as many roots as there were. */
function leavesTree(heads: readonly number[], arcs: readonly LabelledArc[]): boolean {
  const after = heads.map((head, at) => arcs.find(({ word }) => word === at + 1)?.head ?? head);
  const roots = (some: readonly number[]): number => some.filter((head) => head === 0).length;
  return roots(after) === roots(heads) && !findCycle(after);
}
