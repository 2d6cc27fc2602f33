import { annotatedArcs } from '../analysis/beliefs';
import { DEFAULT_SETTINGS, reasonToSkip } from '../analysis/subject';
import type { Sentence } from '../conllu/sentence';
import { DEFAULT_ARCHITECTURE, sentenceHash, type Engine, type Model } from '../model/model';
import { extendedModel, freshModel } from '../model/training/initial-model';
import type { Recipe } from '../model/training/recipe';
import { storedModel } from '../storage/model-files';
import { Analyzer } from './analyzer';
import { fittedTemperature, type HeldOut } from './calibration';
import { Pool } from './pool';
import { trainModel, type TrainingOptions } from './trainer';

export const FEWEST_SENTENCES = 10;

/** From this size on, holding out a few sentences costs less than training more than once. */
const LARGE_TREEBANK_WORDS = 100_000;
const LARGE_TREEBANK_PARTS = 50;
const FOLDS = 5;
/** Folds are trained until this many words have been held out. */
const ENOUGH_HELD_OUT_WORDS = 4000;

export function isLearnable(sentence: Sentence): boolean {
  return !reasonToSkip(sentence) && annotatedArcs(sentence).length > 0;
}

export interface Course {
  /** Null to start afresh. */
  readonly base: Model | null;
  readonly sentences: readonly Sentence[];
  /** More sentences for fitting the temperature, never trained on. */
  readonly development: readonly Sentence[];
  readonly recipe: Recipe;
}

/**
 * Trains a model, and fits its temperatures on sentences that were held out. A small treebank cannot
 * spare any, so there they are fitted by cross-validation, and the model then learns from it all.
 */
export async function learn(
  { base, sentences, development, recipe }: Course,
  options: TrainingOptions,
): Promise<Model> {
  const runs = planRuns(sentences, development);
  const pool = new Pool(options.installation, options.threads);
  const totalWords = runs.reduce((sum, run) => sum + wordCount(run.training), 0);
  const heldOut: HeldOut[] = [];
  let wordsDone = 0;

  const train = async ({ training, testing }: Run, index: number): Promise<Model> => {
    const initial = base
      ? extendedModel(base, training)
      : freshModel(DEFAULT_ARCHITECTURE, training, recipe.seed);
    const model = await trainModel(initial, training, recipe, {
      ...options,
      checkpointPath: options.checkpointPath && `${options.checkpointPath}.${index + 1}`,
      onProgress: (progress) =>
        options.onProgress?.({
          ...progress,
          done: (wordsDone + progress.done * wordCount(training)) / totalWords,
        }),
    });
    wordsDone += wordCount(training);
    if (testing.length > 0) {
      const analyzer = new Analyzer(pool, { model: storedModel(model) }, DEFAULT_SETTINGS);
      heldOut.push({
        analyzer,
        sentences: testing.map((sentence, place) => ({ sentence, line: 0, number: place + 1 })),
      });
    }
    return model;
  };
  const temperatureFor = (engine: Engine): Promise<number> =>
    fittedTemperature(
      heldOut.map((part) => ({ ...part, analyzer: part.analyzer.with({ engine }) })),
      { signal: options.signal },
    );

  try {
    let model = await train(runs[0], 0);
    for (let index = 1; index < runs.length; index++) model = await train(runs[index], index);
    return {
      ...model,
      temperatures: {
        graph: await temperatureFor('graph'),
        transition: await temperatureFor('transition'),
      },
    };
  } finally {
    await pool.stop();
  }
}

/** The checkpoints that `learn` may leave, to be removed once its model is safe. */
export function checkpointPaths(checkpointPath: string): string[] {
  return Array.from({ length: FOLDS + 1 }, (_, index) => `${checkpointPath}.${index + 1}`);
}

interface Run {
  readonly training: readonly Sentence[];
  readonly testing: readonly Sentence[];
}

/** The last run gives the model. */
function planRuns(sentences: readonly Sentence[], development: readonly Sentence[]): Run[] {
  const holdOut = (parts: number, part: number): Run => ({
    training: sentences.filter((sentence) => sentenceHash(sentence) % parts !== part),
    testing: sentences.filter((sentence) => sentenceHash(sentence) % parts === part),
  });
  if (wordCount(sentences) >= LARGE_TREEBANK_WORDS) {
    const { training, testing } = holdOut(LARGE_TREEBANK_PARTS, 0);
    return [{ training, testing: [...testing, ...development] }];
  }

  const runs: Run[] = [];
  let heldOutWords = wordCount(development);
  for (let fold = 0; fold < FOLDS && heldOutWords < ENOUGH_HELD_OUT_WORDS; fold++) {
    const run = holdOut(FOLDS, fold);
    if (run.training.length === 0 || run.testing.length === 0) continue;
    runs.push(run);
    heldOutWords += wordCount(run.testing);
  }
  return [...runs, { training: sentences, testing: development }];
}

function wordCount(sentences: readonly Sentence[]): number {
  return sentences.reduce((sum, { words }) => sum + words.length, 0);
}
