import type { Pin, TreeDistribution } from './distribution';
import { withBestRelations, withDrawnRelations } from './labelling';
import { lazy } from './lazy';
import { pinnedHeads, pinnedRelations } from './pins';
import { drawIndex, seededRandom } from './random';
import type { RelationScorer } from './relations';
import { mergeSamples } from './samples';
import { checkTemperature, Softmax } from './softmax';
import { ACTION_COUNT, Configuration, LEFT, RIGHT, type ActionScorer } from './transitions';
import { NO_HEAD, type Heads } from './tree';

interface TransitionOptions {
  /** Divides the action logits. The relations carry their own. */
  readonly temperature: number;
  readonly relations: RelationScorer | null;
}

/** How many times the wanted number of samples is drawn in search of ones that have the pins. */
const REJECTION_ROUNDS = 10;

/**
 * Transition sampling (Keith, Blodgett and O'Connor 2018): each action is drawn from the softmax over
 * the legal ones. The best tree is the greedy one. Every tree has one root.
 *
 * With pins, samples are free ones that happen to have them, which is exact conditioning. Where the
 * pins are too unlikely for that to give enough, the rest are forced, and so is the best tree: a
 * pinned word takes its pinned head whichever action attaches it, and an action that would close a
 * cycle or attach the pinned root is left out of the softmax.
 */
export function fromTransitions(
  size: number,
  scorer: ActionScorer,
  options: TransitionOptions,
): TreeDistribution {
  checkTemperature(options.temperature);
  return withPins(size, scorer, options, []);
}

function withPins(
  size: number,
  scorer: ActionScorer,
  options: TransitionOptions,
  pins: readonly Pin[],
): TreeDistribution {
  const pinned = pinnedHeads(size, pins, true);
  const relations = pinnedRelations(options.relations, pins);
  const policy = actionPolicy(scorer, options.temperature);
  const hasPins = (heads: Heads): boolean =>
    pins.every(({ word, head }) => heads[word - 1] === head);
  return {
    size,
    relations,
    exact: null,
    best: lazy(() => {
      const [heads] = parse(Configuration.initial(size, pinned), 1, policy, ({ best }) => best);
      return withBestRelations(heads, relations);
    }),
    sample(count, seed) {
      const random = seededRandom(seed);
      const draw = ({ probabilities }: Softmax): number => drawIndex(probabilities, random);
      let samples: Heads[] = [];
      for (let round = 0; round < REJECTION_ROUNDS && samples.length < count; round++) {
        const accepted = parse(Configuration.initial(size), count, policy, draw).filter(hasPins);
        if (accepted.length === 0) break;
        samples = samples.concat(accepted).slice(0, count);
      }
      const forced = parse(
        Configuration.initial(size, pinned),
        count - samples.length,
        policy,
        draw,
      );
      return mergeSamples(withDrawnRelations(samples.concat(forced), relations, random));
    },
    pinned: (added) => withPins(size, scorer, options, [...pins, ...added]),
  };
}

/** p(action | state), given a bit mask of the actions allowed. */
type Policy = (state: Configuration, allowed: number) => Softmax;

function actionPolicy(scorer: ActionScorer, temperature: number): Policy {
  const logits = new Float64Array(ACTION_COUNT);
  return ({ s2, s1, s0, b0 }, allowed) => {
    scorer(s2, s1, s0, b0, logits);
    for (let action = 0; action < ACTION_COUNT; action++) {
      if ((allowed & (1 << action)) === 0) logits[action] = -Infinity;
      else if (!Number.isFinite(logits[action])) {
        throw new RangeError(`An action on words ${s1} and ${s0} has the score ${logits[action]}.`);
      }
    }
    return new Softmax(logits, temperature);
  };
}

/** Runs `count` parses. Those that have made the same choices share a state, which is scored once. */
function parse(
  initial: Configuration,
  count: number,
  policy: Policy,
  choose: (actions: Softmax) => number,
): Heads[] {
  const results = new Array<Heads>(count);
  const groups = count > 0 ? [{ state: initial, members: [...results.keys()] }] : [];
  for (let group = groups.pop(); group; group = groups.pop()) {
    const { state, members } = group;
    while (!state.isFinal) {
      const allowed = allowedActions(state);
      if ((allowed & (allowed - 1)) === 0) {
        state.apply(31 - Math.clz32(allowed));
        continue;
      }
      const actions = policy(state, allowed);
      // The group follows its first member, and those who choose otherwise branch off.
      const followed = choose(actions);
      const branches: number[][] = [];
      let staying = 1;
      for (let index = 1; index < members.length; index++) {
        const action = choose(actions);
        if (action === followed) members[staying++] = members[index];
        else (branches[action] ??= []).push(members[index]);
      }
      branches.forEach((leaving, action) => {
        const branch = state.copy();
        branch.apply(action);
        groups.push({ state: branch, members: leaving });
        members.length = staying;
      });
      state.apply(followed);
    }
    for (const member of members) results[member] = state.heads;
  }
  return results;
}

/** The legal actions that keep the pins. Of LEFT and RIGHT one always does, so no parse is stuck. */
function allowedActions({ legal, heads, s1, s0 }: Configuration): number {
  if (s1 <= 0) return legal;
  const left = mayAttach(heads, s1, s0) ? 0 : 1 << LEFT;
  const right = mayAttach(heads, s0, s1) ? 0 : 1 << RIGHT;
  return legal & ~(left | right);
}

function mayAttach(heads: Heads, word: number, head: number): boolean {
  if (heads[word - 1] !== NO_HEAD) return heads[word - 1] !== 0;
  let above = head;
  while (above > 0 && above !== word) above = heads[above - 1];
  return above !== word;
}
