import { describe, expect, it } from 'vitest';
import { fromTransitions } from '../../src/trees/transition-distribution';
import { LEFT, oracleSteps, RIGHT, SHIFT, SWAP } from '../../src/trees/transitions';
import { allTrees, hasPins, isValid } from './enumeration';
import { expectTreeFrequencies } from './statistics';

const plain = { temperature: 1, relations: null };

function scorer(s2, s1, s0, b0, logits) {
  for (const action of [SHIFT, LEFT, RIGHT, SWAP])
    logits[action] = 1.5 * Math.sin(s2 + 3 * s1 + 7 * s0 + 13 * b0 + 29 * action);
}

// The transition system once more, written from its definition.
const start = (size) => ({
  stack: [0],
  buffer: Array.from({ length: size }, (_, index) => index + 1),
  heads: new Array(size).fill(-1),
});
const window = ({ stack, buffer }) =>
  [stack.at(-3), stack.at(-2), stack.at(-1), buffer[0]].map((word) => word ?? -1);

function successors({ stack, buffer, heads }) {
  const [s1, s0] = [stack.at(-2), stack.at(-1)];
  const below = stack.slice(0, -2);
  const next = new Map();
  if (buffer.length > 0)
    next.set(SHIFT, { stack: [...stack, buffer[0]], buffer: buffer.slice(1), heads });
  if (s1 > 0) next.set(LEFT, { stack: [...below, s0], buffer, heads: heads.with(s1 - 1, s0) });
  if (s1 > 0 || (s1 === 0 && buffer.length === 0))
    next.set(RIGHT, { stack: [...below, s1], buffer, heads: heads.with(s0 - 1, s1) });
  if (s1 > 0 && s1 < s0) next.set(SWAP, { stack: [...below, s0], buffer: [s1, ...buffer], heads });
  return next;
}

function logitsAt(state) {
  const logits = [];
  scorer(...window(state), logits);
  return logits;
}

/** Each tree's probability, summed over every action sequence that builds it. */
function listSequences(size, temperature) {
  const trees = new Map();
  const visit = (state, probability) => {
    const next = [...successors(state)];
    const weights = next.map(([action]) => Math.exp(logitsAt(state)[action] / temperature));
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    next.forEach(([, after], index) => visit(after, (probability * weights[index]) / total));
    if (next.length > 0) return;
    const { heads } = state;
    trees.set(`${heads}`, {
      heads,
      probability: probability + (trees.get(`${heads}`)?.probability ?? 0),
    });
  };
  visit(start(size), 1);
  return [...trees.values()];
}

describe('the oracle', () => {
  const crosses = (heads) =>
    heads.some((head, index) => {
      const [left, right] = [Math.min(head, index + 1), Math.max(head, index + 1)];
      return heads.slice(left, right - 1).some((inner) => inner < left || inner > right);
    });

  it('builds every tree by legal actions, and swaps only where arcs cross', () => {
    for (const heads of [1, 2, 3, 4, 5].flatMap((size) => allTrees(size, true))) {
      const steps = oracleSteps(heads)!;
      let state = start(heads.length);
      for (const { s2, s1, s0, b0, legal, action } of steps) {
        const next = successors(state);
        const mask = [...next.keys()].reduce((bits, allowed) => bits | (1 << allowed), 0);
        expect([s2, s1, s0, b0, legal]).toEqual([...window(state), mask]);
        state = next.get(action);
      }
      expect(state.heads).toEqual(heads);
      expect(steps.some(({ action }) => action === SWAP)).toBe(crosses(heads));
    }
  });

  it('builds a phrase before swapping past it', () => {
    // "A hearing is scheduled on the issue today ." An eager oracle swaps six times.
    const steps = oracleSteps([2, 3, 0, 3, 2, 7, 5, 4, 3])!;
    expect(steps.filter(({ action }) => action === SWAP)).toHaveLength(2);
  });

  it.each([[[0, 0]], [[2, 1]], [[0, 3]], [[0, 2]]])('has no actions for %j', (heads) => {
    expect(oracleSteps(heads)).toBeNull();
  });
});

describe('transition sampling', () => {
  it.each([
    [1, 1],
    [3, 1],
    [4, 0.5],
    [4, 2],
  ])('matches the list of all action sequences (%i words, T = %d)', (size, temperature) => {
    const trees = listSequences(size, temperature);
    expect(trees).toHaveLength(size ** (size - 1));
    expectTreeFrequencies(
      fromTransitions(size, scorer, { ...plain, temperature }).sample(20_000, 0),
      trees,
    );
  });

  it('takes the best legal action when greedy', () => {
    let state = start(12);
    while (successors(state).size > 0) {
      const logits = logitsAt(state);
      state = [...successors(state)].sort(
        ([first], [second]) => logits[second] - logits[first],
      )[0][1];
    }
    expect(fromTransitions(12, scorer, plain).best().heads).toEqual(state.heads);
  });

  it('scores a shared prefix once', () => {
    const callsFor = (count) => {
      let calls = 0;
      const counting = (...state) => {
        calls++;
        scorer(...state);
      };
      fromTransitions(20, counting, { ...plain, temperature: 1e-6 }).sample(count, 0);
      return calls;
    };
    expect(callsFor(100)).toBe(callsFor(1));
  });

  it('gives trees for 999 words', () => {
    const samples = fromTransitions(999, scorer, plain).sample(5, 0);
    expect(samples.map(({ heads }) => isValid(heads, true))).toEqual(new Array(5).fill(true));
  });

  it('conditions exactly on a pin that is not rare', () => {
    const all = listSequences(4, 1);
    const chance = (pin) =>
      all.reduce(
        (sum, { heads, probability }) => sum + (hasPins(heads, [pin]) ? probability : 0),
        0,
      );
    const pin = [0, 1, 3, 4]
      .map((head) => ({ word: 2, head }))
      .sort((first, second) => chance(second) - chance(first))[0];
    const trees = all
      .filter(({ heads }) => hasPins(heads, [pin]))
      .map(({ heads, probability }) => ({ heads, probability: probability / chance(pin) }));
    expectTreeFrequencies(fromTransitions(4, scorer, plain).pinned([pin]).sample(20_000, 0), trees);
  });

  it('keeps any part of any tree that is pinned, however unlikely', () => {
    const distribution = fromTransitions(5, scorer, { ...plain, temperature: 0.2 });
    allTrees(5, true).forEach((heads, seed) => {
      const pins = heads
        .map((head, index) => ({ word: index + 1, head }))
        .filter((_, index) => (seed >> index) & 1);
      const pinned = distribution.pinned(pins);
      for (const tree of [pinned.best(), ...pinned.sample(5, seed)]) {
        expect(isValid(tree.heads, true) && hasPins(tree.heads, pins)).toBe(true);
      }
    });
  });

  it('says so when the scorer gives no number', () => {
    const broken = (...state) => state[4].fill(NaN);
    expect(() => fromTransitions(3, broken, plain).best()).toThrow(
      /words 1 and 2 has the score NaN/,
    );
  });
});
