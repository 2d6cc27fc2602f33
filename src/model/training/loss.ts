import { annotatedHeads, NO_HEAD, universalPart, type Sentence } from '../../conllu/sentence';
import { RelationInventory } from '../../trees/relations';
import { ACTION_COUNT, oracleSteps } from '../../trees/transitions';
import { isTree } from '../../trees/tree';
import { numbers } from '../classifier';
import { scoreSteps, type BatchStep } from '../network/actions';
import { scoreArcs } from '../network/arcs';
import { encode, inputRows, stretchesOf, type Stretch } from '../network/encoder';
import { relationInputs, scoreRelations, type BatchArc } from '../network/relations';
import { scoreTags } from '../network/tags';
import type { Graph, RowPairs, Tensor } from '../numeric/graph';
import { tagGroups, tagsOf, UPOS } from '../tags';
import { EMBEDDINGS } from '../tensors';
import type { Weights } from '../weights';
import { crossEntropy, treeLoss } from './likelihood';

interface Examples {
  readonly sentences: readonly Sentence[];
  /** The sentences as the network reads them, with some tags hidden. */
  readonly shown: readonly Sentence[];
  /** Of `shown`. */
  readonly features: RowPairs;
}

/**
 * The summed negative log-likelihood of a batch's heads, relations, transitions and tags, with its
 * gradient left ready for `graph.backward()`. Whatever is not annotated adds nothing.
 */
export function batchLoss(graph: Graph, weights: Weights, examples: Examples): number {
  const { sentences, features } = examples;
  const stretches = stretchesOf(sentences);
  const embedded = graph.sumRows(weights.parameter(EMBEDDINGS), features, inputRows(stretches));
  const states = encode(graph, weights, embedded, stretches);
  const heads = sentences.map(annotatedHeads);
  const batch = { ...examples, graph, weights, states, stretches, heads };
  return headLoss(batch) + relationLoss(batch) + actionLoss(batch) + tagLoss(batch);
}

interface LossBatch extends Examples {
  readonly graph: Graph;
  readonly weights: Weights;
  readonly states: Tensor;
  readonly stretches: readonly Stretch[];
  readonly heads: readonly number[][];
}

/** The rest goes to each word's own choice of head, which keeps the raw head probabilities meaningful. */
const TREE_WEIGHT = 0.7;
/** The tree's likelihood takes cubic time. */
const LONGEST_TREE = 150;

function headLoss({ graph, weights, states, stretches, heads }: LossBatch): number {
  let loss = 0;
  scoreArcs(graph, weights, states, stretches).forEach((scores, sentence) => {
    const { size } = stretches[sentence];
    const isWhole = size <= LONGEST_TREE && isTree(heads[sentence], true);
    if (isWhole) loss += treeLoss(graph, scores, heads[sentence], TREE_WEIGHT);
    const choose = crossEntropy(graph, scores, isWhole ? 1 - TREE_WEIGHT : 1);
    const positions = numbers(size + 1);
    heads[sentence].forEach((head, row) => {
      if (head !== NO_HEAD) loss += choose(row, positions.toSpliced(row + 1, 1), head);
    });
  });
  return loss;
}

function relationLoss({ graph, weights, states, stretches, sentences, heads }: LossBatch): number {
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

  const everyUniversal = numbers(universals.length);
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

function actionLoss({ graph, weights, states, stretches, heads }: LossBatch): number {
  const isChoice = (legal: number): boolean => (legal & (legal - 1)) !== 0;
  const steps: BatchStep[] = stretches.flatMap(({ root }, sentence) =>
    (oracleSteps(heads[sentence]) ?? [])
      .filter(({ legal }) => isChoice(legal))
      .map((step) => ({ ...step, root })),
  );
  if (steps.length === 0) return 0;

  const actions = numbers(ACTION_COUNT);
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

/** A word has many features, and they matter less to its tree than its UPOS does. */
const FEATURE_WEIGHT = 0.5;

/** Of the tags that are annotated and were hidden from the network. */
function tagLoss({ graph, weights, states, stretches, sentences, shown }: LossBatch): number {
  const examples = sentences.flatMap(({ words }, sentence) => {
    const read = shown[sentence].words;
    const featuresHidden = read.every(({ feats }) => feats === '_');
    return words.flatMap((word, index) => {
      const uposHidden = read[index].upos === '_';
      if (word.upos === '_' || !(uposHidden || featuresHidden)) return [];
      return { position: stretches[sentence].root + index + 1, tags: tagsOf(word), uposHidden };
    });
  });
  if (examples.length === 0) return 0;

  const logits = scoreTags(
    graph,
    weights,
    states,
    examples.map(({ position }) => position),
  );
  let loss = 0;
  for (const { name, values, columns } of tagGroups(weights.shape.tags)) {
    const choose = crossEntropy(graph, logits, name === UPOS ? 1 : FEATURE_WEIGHT);
    examples.forEach(({ tags, uposHidden }, row) => {
      const answer = values.indexOf(tags.get(name) ?? '');
      if (answer >= 0 && (uposHidden || name !== UPOS))
        loss += choose(row, columns, columns[answer]);
    });
  }
  return loss;
}
