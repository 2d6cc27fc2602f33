import { ACTION_COUNT, type ActionScorer, type OracleStep } from '../../trees/transitions';
import { reshaped, type Graph, type RowPairs, type Tensor } from '../numeric/graph';
import { STATE_SLOTS } from '../tensors';
import type { Weights } from '../weights';

// The transition parser of Kiperwasser and Goldberg (2016): one hidden layer over the encoder's
// states of four words. Each word's share of that layer is computed once for each slot that it
// could fill, so a parser state costs only a sum and the small output layer.

/** The slope of the rectifier below zero, as in the kernels. */
const LEAK = 0.1;

export interface BatchStep extends OracleStep {
  /** The row of its sentence's ROOT. */
  readonly root: number;
}

/** For training: a row of action logits for each step. */
export function scoreSteps(
  graph: Graph,
  weights: Weights,
  states: Tensor,
  steps: readonly BatchStep[],
): Tensor {
  const pairs: RowPairs = { from: [], to: [] };
  steps.forEach(({ root, s2, s1, s0, b0 }, step) => {
    [s2, s1, s0, b0].forEach((word, slot) => {
      if (word < 0) return;
      pairs.from.push((root + word) * STATE_SLOTS + slot);
      pairs.to.push(step);
    });
  });
  const hidden = graph.rectify(
    graph.sumRows(slotShares(graph, weights, states), pairs, steps.length),
  );
  return graph.linear(graph.dropout(hidden), weights.layer('actions.output'));
}

/** For parsing one sentence: the same function, a state at a time. It outlives the graph. */
export function actionScorer(graph: Graph, weights: Weights, states: Tensor): ActionScorer {
  const { backend } = graph;
  const width = weights.shape.architecture.actionWidth;
  const { weight, bias } = weights.layer('actions.output');
  const output = backend.floats(weight.value);
  const biases = backend.floats(bias.value);
  const { columns } = weight.value;

  // A block of zeros comes first, for word -1: an empty slot.
  const computed = backend.floats(slotShares(graph, weights, states).value);
  const shares = new Float32Array(STATE_SLOTS * width + computed.length);
  shares.set(computed, STATE_SLOTS * width);
  const start = (word: number, slot: number): number => ((word + 1) * STATE_SLOTS + slot) * width;

  return (s2, s1, s0, b0, logits) => {
    const a = start(s2, 0);
    const b = start(s1, 1);
    const c = start(s0, 2);
    const d = start(b0, 3);
    for (let action = 0; action < ACTION_COUNT; action++) logits[action] = biases[action];
    for (let unit = 0; unit < width; unit++) {
      const sum = shares[a + unit] + shares[b + unit] + shares[c + unit] + shares[d + unit];
      // max(sum, LEAK × sum), without a branch that would be mispredicted half of the time.
      const active = 0.5 * ((1 + LEAK) * sum + (1 - LEAK) * Math.abs(sum));
      for (let action = 0; action < ACTION_COUNT; action++) {
        logits[action] += active * output[unit * columns + action];
      }
    }
  };
}

/** Row `position × STATE_SLOTS + slot` is what that position adds to the hidden layer from that slot. */
function slotShares(graph: Graph, weights: Weights, states: Tensor): Tensor {
  const shares = graph.linear(states, weights.layer('actions.slots'));
  return reshaped(shares, weights.shape.architecture.actionWidth);
}
