import { DEFAULT_SETTINGS } from '../inference/scored-sentence';
import { forNewText } from '../evaluation/temperature';
import { wordCount, type Sentence } from '../conllu/sentence';
import { LATEST_FEATURES, type FeatureScheme } from '../model/features';
import { DEFAULT_ARCHITECTURE, sentenceHash } from '../model/model';
import { ModelFile, modelToBytes } from '../model/model-file';
import { untrainedTextTools, type TextTools } from '../model/text/text-tools';
import { extendedModel, freshModel } from '../model/training/initial-model';
import type { Recipe } from '../model/training/recipe';
import { forTextTools, type NamedTreebank, type Corpus } from '../model/training/text-learning';
import { twinsIn, variantsIn } from '../model/training/variant-learning';
import { storedModel } from '../storage/stored-model';
import { analysisPool, Analyzer, unplaced } from '../workers/analyzer';
import { modelSource } from '../workers/source';
import { CACHE_BYTES, fittedTemperatures } from './calibration';
import { sideBySide, trainMorphologies, trainTokenizer } from './text-training';
import { stage, type TrainingOptions } from './trainer';
import { trainRuns } from './training-runs';

/** From this size on, holding out a few sentences costs less than training more than once. */
const LARGE_TREEBANK_WORDS = 100_000;
const LARGE_TREEBANK_PARTS = 50;
const FOLDS = 5;
export const MOST_RUNS = FOLDS + 1;
/** Folds are trained until this many words have been held out. */
const ENOUGH_HELD_OUT_WORDS = 3000;

/** Of the work, roughly. Fitting the temperatures takes the rest. */
const NETWORK_SHARE = 0.97;

interface Course {
  /** Null to start afresh. */
  readonly base: Pick<ModelFile, 'baseModel' | 'textTools'> | null;
  readonly treebanks: readonly Corpus[];
  /** More sentences for fitting the temperature, never trained on. */
  readonly development: readonly Sentence[];
  readonly recipe: Recipe;
}

/**
 * Trains one model, and fits its temperatures on sentences that were held out. A small treebank
 * cannot spare any, so there they are fitted by cross-validation, and the model learns from it all.
 */
export async function learn(
  { base, treebanks, development, recipe }: Course,
  options: TrainingOptions,
): Promise<Uint8Array> {
  const runs = planRuns(
    treebanks.flatMap(({ sentences }) => sentences),
    development,
  );
  const initial = base
    ? extendedModel(base.baseModel(), runs[0].training)
    : freshModel(DEFAULT_ARCHITECTURE, runs[0].training, recipe.seed, featuresFor(treebanks));
  const baseTools = base?.textTools() ?? untrainedTextTools(initial.features.variants);
  const named = forTextTools(baseTools, treebanks);
  const [networks, textTools] = await sideBySide(
    trainRuns(
      () => initial,
      runs.map(({ training }) => training),
      recipe,
      stage(options, 0, NETWORK_SHARE),
      modelToBytes,
    ),
    textToolsOfRuns(baseTools, named, runs, recipe.seed, options.signal),
  );
  const models = networks.map((bytes, run) =>
    new ModelFile(bytes).revised({ textTools: textTools[run] }),
  );
  return calibrated(models, runs, options);
}

export function featuresFor(treebanks: readonly Corpus[]): FeatureScheme {
  const learned = variantsIn(twinsIn(treebanks.map(({ sentences }) => sentences)));
  return { ...LATEST_FEATURES, variants: { ...learned, ...LATEST_FEATURES.variants } };
}

/** The tokenizer has no temperature to fit, so all share one, which learns from everything. */
async function textToolsOfRuns(
  base: TextTools,
  treebanks: readonly NamedTreebank[],
  runs: readonly DataSplit[],
  seed: number,
  signal?: AbortSignal,
): Promise<TextTools[]> {
  const shared = await trainTokenizer(base, treebanks, seed, signal);
  const tools: TextTools[] = [];
  for (const { training } of runs) {
    const shown = new Set(training);
    const parts = treebanks.map((treebank) => ({
      ...treebank,
      sentences: treebank.sentences.filter((sentence) => shown.has(sentence)),
    }));
    const trained = await trainMorphologies(base, parts, seed, signal);
    tools.push({ ...shared, morphologies: new Map([...base.morphologies, ...trained]) });
  }
  return tools;
}

/** The first run's model, with temperatures fitted on what each run held out. */
async function calibrated(
  models: readonly Uint8Array[],
  runs: readonly DataSplit[],
  options: TrainingOptions,
): Promise<Uint8Array> {
  const pool = analysisPool(options.installation, options.threads, { cacheBytes: CACHE_BYTES });
  try {
    const heldOut = runs.map(({ testing }, index) => ({
      analyzer: new Analyzer(pool, modelSource(storedModel(models[index])), DEFAULT_SETTINGS),
      sentences: unplaced(testing),
    }));
    const file = new ModelFile(models[0]);
    const fitted = await fittedTemperatures(heldOut, file.description.temperatures, options);
    const temperatures = forNewText(fitted, wordCount(runs.flatMap(({ testing }) => testing)));
    return file.revised({ temperatures });
  } finally {
    await pool.stop();
  }
}

interface DataSplit {
  readonly training: readonly Sentence[];
  readonly testing: readonly Sentence[];
}

/** The first run gives the model. */
function planRuns(sentences: readonly Sentence[], development: readonly Sentence[]): DataSplit[] {
  const holdOut = (parts: number, part: number): DataSplit => ({
    training: sentences.filter((sentence) => sentenceHash(sentence) % parts !== part),
    testing: sentences.filter((sentence) => sentenceHash(sentence) % parts === part),
  });
  if (wordCount(sentences) >= LARGE_TREEBANK_WORDS) {
    const { training, testing } = holdOut(LARGE_TREEBANK_PARTS, 0);
    return [{ training, testing: [...testing, ...development] }];
  }

  const runs: DataSplit[] = [{ training: sentences, testing: development }];
  let heldOutWords = wordCount(development);
  for (let fold = 0; fold < FOLDS && heldOutWords < ENOUGH_HELD_OUT_WORDS; fold++) {
    const run = holdOut(FOLDS, fold);
    if (run.training.length === 0 || run.testing.length === 0) continue;
    runs.push(run);
    heldOutWords += wordCount(run.testing);
  }
  return runs;
}
