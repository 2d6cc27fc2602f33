// `npm run experiment roles`: trains on Universal PropBank's EWT dev, and tests on its test.
import { argumentsOf } from '../../src/analysis/roles/arguments';
import { annotatedArgumentPaths, type ArgumentPaths } from '../../src/analysis/roles/paths';
import {
  countRoles,
  likeliestRole,
  RoleModel,
  type ByRole,
} from '../../src/analysis/roles/role-model';
import type { Sentence } from '../../src/conllu/sentence';
import { unplaced, type Analyzer } from '../../src/workers/analyzer';
import type { TreeChoice } from '../../src/workers/search-tasks';
import { bootstrap, gainOver, withInterval, type Estimates } from '../measuring/bootstrap';
import { bundledModel, dataSentences, withModel } from '../measuring/data';
import { mean, startTable } from '../measuring/measurement';

/** The arguments of each sentence. */
type Examples = ArgumentPaths[][];

const FOLDS = 10;
const BACK_OFF_WEIGHTS = [0.25, 0.5, 1, 2, 4];

async function main(analyzer: Analyzer): Promise<void> {
  const [train, test] = ['dev', 'test'].map((part) =>
    dataSentences(`roles/en_ewt-up-${part}.conllu.gz`).filter(
      (sentence) => argumentsOf(sentence).length > 0,
    ),
  );
  const [goldTrain, goldTest] = [train, test].map((part) =>
    part.map((sentence) => annotatedArgumentPaths(sentence) ?? []),
  );
  console.log(
    `${goldTrain.flat().length} arguments to train on, ${goldTest.flat().length} to test on.`,
  );

  const row = startTable('Method', 'Accuracy', 'Gain over one tree');
  const gold = new RoleModel(countRoles(goldTrain.flat()));
  row('most common role', withInterval(accuracy(goldTest, () => gold.givenPredicate(''))), '');
  row(
    'most common role of the predicate',
    withInterval(accuracy(goldTest, ({ roleset }) => gold.givenPredicate(roleset))),
    '',
  );

  for (const engine of ['transition', 'graph'] as const) {
    const source = analyzer.with({ engine });
    const both = async (part: Sentence[]): Promise<Record<TreeChoice, Examples>> => ({
      best: await parsed(part, source, 'best'),
      samples: await parsed(part, source, 'samples'),
    });
    const [learned, tested] = [await both(train), await both(test)];
    const single = trainAndTest(learned.best, tested.best);
    row(engine === 'graph' ? 'graph: best tree' : 'transition: greedy', withInterval(single), '');
    for (const [name, estimates] of Object.entries({
      '100 samples': trainAndTest(learned.samples, tested.samples),
      'samples in training only': trainAndTest(learned.samples, tested.best),
      'samples in testing only': trainAndTest(learned.best, tested.samples),
    }))
      row(`${engine}: ${name}`, withInterval(estimates), gainOver(single, estimates));
  }
  row('gold trees', withInterval(trainAndTest(goldTrain, goldTest)), '');

  const weightRow = startTable(
    'Back-off weight',
    'Cross-validated accuracy on the training part, gold trees',
  );
  for (const weight of BACK_OFF_WEIGHTS)
    weightRow(weight, crossValidated(goldTrain, weight).toFixed(3));
}

async function parsed(
  sentences: Sentence[],
  analyzer: Analyzer,
  trees: TreeChoice,
): Promise<Examples> {
  const examples: Examples = [];
  for await (const [, outcome] of analyzer.stream('argumentPaths', trees, unplaced(sentences))) {
    if ('skipped' in outcome) throw new Error(outcome.skipped);
    examples.push(outcome.result);
  }
  return examples;
}

function trainAndTest(train: Examples, test: Examples): Estimates {
  const model = new RoleModel(countRoles(train.flat()));
  return accuracy(test, (argument) => model.probabilities(argument));
}

function accuracy(test: Examples, predict: (argument: ArgumentPaths) => ByRole): Estimates {
  const right = test.map(
    (all) => all.filter((each) => likeliestRole(predict(each)) === each.role).length,
  );
  const sizes = test.map((all) => all.length);
  const total = (counts: number[], weights: Uint16Array): number =>
    counts.reduce((sum, count, sentence) => sum + count * weights[sentence], 0);
  return bootstrap(test.length, (weights) => total(right, weights) / total(sizes, weights));
}

/** Folds are runs of sentences, so that a document seldom lies on both sides. */
function crossValidated(examples: Examples, weight: number): number {
  const foldOf = (index: number): number => Math.floor((FOLDS * index) / examples.length);
  const outcomes = Array.from({ length: FOLDS }, (_, fold) => {
    const model = new RoleModel(
      countRoles(examples.filter((_, index) => foldOf(index) !== fold).flat()),
      weight,
    );
    const heldOut = examples.filter((_, index) => foldOf(index) === fold).flat();
    return heldOut.map((each) => Number(likeliestRole(model.probabilities(each)) === each.role));
  });
  return mean(outcomes.flat());
}

void bundledModel().then((model) => withModel(model, main));
