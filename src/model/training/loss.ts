import { annotatedHeads, NO_HEAD, universalPart, type Sentence } from '../../conllu/sentence';
import { RelationInventory } from '../../trees/relations';
import { ACTION_COUNT, oracleSteps } from '../../trees/transitions';
import { scoreSteps, type BatchStep } from '../network/actions';
import { scoreArcs } from '../network/arcs';
import { encode, inputRows, stretchesOf, type Stretch } from '../network/encoder';
import { relationInputs, scoreRelations, type BatchArc } from '../network/relations';
import type { Graph, RowPairs, Tensor } from '../numeric/graph';
import { EMBEDDINGS } from '../tensors';
import type { Weights } from '../weights';

/**
 * The summed negative log-likelihood of a batch's heads, relations and transitions, with its
 * gradient left ready for `graph.backward()`. Whatever is not annotated adds nothing.
 */
export function batchLoss(
  graph: Graph,
  weights: Weights,
  sentences: readonly Sentence[],
  features: RowPairs,
): number {
  const stretches = stretchesOf(sentences);
  const embedded = graph.sumRows(weights.parameter(EMBEDDINGS), features, inputRows(stretches));
  const states = encode(graph, weights, embedded, stretches);
  const batch = {
    graph,
    weights,
    states,
    stretches,
    sentences,
    heads: sentences.map(annotatedHeads),
  };
  return headLoss(batch) + relationLoss(batch) + actionLoss(batch);
}

interface Batch {
  readonly graph: Graph;
  readonly weights: Weights;
  readonly states: Tensor;
  readonly stretches: readonly Stretch[];
  readonly sentences: readonly Sentence[];
  readonly heads: readonly number[][];
}

function headLoss({ graph, weights, states, stretches, heads }: Batch): number {
  let loss = 0;
  scoreArcs(graph, weights, states, stretches).forEach((scores, sentence) => {
    const choose = crossEntropy(graph, scores);
    const positions = range(stretches[sentence].size + 1);
    heads[sentence].forEach((head, row) => {
      if (head !== NO_HEAD) loss += choose(row, positions.toSpliced(row + 1, 1), head);
    });
  });
  return loss;
}

function relationLoss({ graph, weights, states, stretches, sentences, heads }: Batch): number {
  const { deprels, universals, universalOf } = new RelationInventory(weights.shape.relations);
  const arcs: (BatchArc & { readonly deprel: string })[] = sentences.flatMap(
    ({ words }, sentence) =>
      words
        .map(({ deprel }, index) => ({
          root: stretches[sentence].root,
          word: index + 1,
          head: heads[sentence][index],
          deprel,
        }))
        .filter(
          ({ head, deprel }) => head !== NO_HEAD && universals.includes(universalPart(deprel)),
        ),
  );
  if (arcs.length === 0) return 0;

  const everyUniversal = range(universals.length);
  const subtypeColumns = universals.map((): number[] => []);
  deprels.forEach((_, label) => subtypeColumns[universalOf[label]].push(universals.length + label));

  const logits = scoreRelations(graph, weights, relationInputs(graph, weights, states), arcs);
  const choose = crossEntropy(graph, logits);
  let loss = 0;
  arcs.forEach(({ deprel }, row) => {
    const universal = universals.indexOf(universalPart(deprel));
    loss += choose(row, everyUniversal, universal);
    const label = deprels.indexOf(deprel);
    if (label >= 0) loss += choose(row, subtypeColumns[universal], universals.length + label);
  });
  return loss;
}

function actionLoss({ graph, weights, states, stretches, heads }: Batch): number {
  const isChoice = (legal: number): boolean => (legal & (legal - 1)) !== 0;
  const steps: BatchStep[] = stretches.flatMap(({ root }, sentence) =>
    (oracleSteps(heads[sentence]) ?? [])
      .filter(({ legal }) => isChoice(legal))
      .map((step) => ({ ...step, root })),
  );
  if (steps.length === 0) return 0;

  const actions = range(ACTION_COUNT);
  const choose = crossEntropy(graph, scoreSteps(graph, weights, states, steps));
  return steps.reduce(
    (loss, { legal, action }, row) =>
      loss +
      choose(
        row,
        actions.filter((other) => legal & (1 << other)),
        action,
      ),
    0,
  );
}

/** Options less likely than this get no gradient, which keeps subnormal floats out of the kernels. */
const NEGLIGIBLE = 1e-9;

/** −ln softmax(a row's logits among `options`)[answer]; the gradient is written as a side effect. */
function crossEntropy(
  graph: Graph,
  logits: Tensor,
): (row: number, options: readonly number[], answer: number) => number {
  const values = graph.backend.floats(logits.value);
  const gradient = graph.backend.floats(logits.gradient);
  const weights = new Float64Array(logits.value.columns);
  return (row, options, answer) => {
    const start = row * logits.value.columns;
    let highest = -Infinity;
    for (const option of options) highest = Math.max(highest, values[start + option]);
    let total = 0;
    for (const option of options)
      total += weights[option] = Math.exp(values[start + option] - highest);
    for (const option of options) {
      const slope = weights[option] / total - Number(option === answer);
      if (Math.abs(slope) > NEGLIGIBLE) gradient[start + option] = slope;
    }
    return highest + Math.log(total) - values[start + answer];
  };
}

function range(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}
