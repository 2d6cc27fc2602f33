import { Learnable } from '../analysis/learnable';
import type { Sentence } from '../conllu/sentence';
import { InputError } from '../storage/input-error';
import { ReviewFiles } from '../storage/review-files';
import type { TrainingProgress } from '../workers/trainer';
import { sentencesOf } from './input';
import { ProgressBar } from './progress';

export async function learnableIn(files: readonly string[]): Promise<Learnable> {
  const reviews = new ReviewFiles();
  const learnable = new Learnable();
  for (const file of files) {
    const decisions = await reviews.decisionsFor(file);
    for await (const { sentence } of sentencesOf(file)) learnable.add(sentence, decisions);
  }
  return learnable;
}

/** @throws InputError if there are too few. */
export async function trainingSentences(files: readonly string[]): Promise<Sentence[]> {
  const { sentences, shortfall } = await learnableIn(files);
  if (shortfall)
    throw new InputError(
      files.length > 1 ? `${files[0]} and ${files.length - 1} more` : files[0],
      shortfall,
    );
  return sentences;
}

export function withTrainingBar<Result>(
  label: string,
  work: (onProgress: (progress: TrainingProgress) => void) => Promise<Result>,
): Promise<Result> {
  const bar = new ProgressBar(label, { logs: true });
  return bar.during(() =>
    work(({ done, lossPerWord }) => bar.show(done, `(loss ${lossPerWord.toFixed(2)})`)),
  );
}
