import { wordCount, type Sentence } from '../conllu/sentence';
import type { Model } from '../model/model';
import type { Recipe } from '../model/training/recipe';
import { TrainingRoom, trainModel, type TrainingOptions } from './trainer';

/** Each run under way holds up to three copies of the weights. */
const MOST_RUNS_AT_ONCE = 4;

/**
 * Trains a model on each of several sets of sentences. Runs go side by side, which wastes
 * less than sharing one run among threads. All have one shape. `finish` must copy what it keeps of a
 * model's floats, since the next run takes their place.
 */
export async function trainRuns<Result>(
  initialOf: (run: number) => Model,
  runs: readonly (readonly Sentence[])[],
  recipe: Recipe,
  options: TrainingOptions,
  finish: (model: Model) => Result,
): Promise<Result[]> {
  const lanes = Math.min(options.threads, runs.length, MOST_RUNS_AT_ONCE);
  const sizes = runs.map(wordCount);
  const total = sizes.reduce((sum, size) => sum + size);
  const progress = runs.map(() => 0);
  const results = new Array<Result>(runs.length);
  // The lanes share one iterator, so each run is taken once.
  const waiting = [...runs.keys()].sort((a, b) => sizes[b] - sizes[a]).values();
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...(options.signal ? [options.signal] : [])]);

  const work = async (): Promise<void> => {
    const room = new TrainingRoom();
    for (const run of waiting) {
      const own: TrainingOptions = {
        ...options,
        signal,
        threads: Math.floor(options.threads / lanes),
        onProgress(step) {
          progress[run] = step.done * sizes[run];
          options.onProgress?.({
            ...step,
            done: progress.reduce((sum, words) => sum + words) / total,
          });
        },
      };
      results[run] = finish(await trainModel(initialOf(run), runs[run], recipe, own, run, room));
    }
  };
  // Every lane ends, and saves its checkpoint, before the first failure is passed on.
  await Promise.all(
    Array.from({ length: lanes }, () => work().catch((error: unknown) => failure.abort(error))),
  );
  failure.signal.throwIfAborted();
  return results;
}
