import { Learnable, shortfallOf } from '../training/learnable';
import { languageOfFile } from '../conllu/validation/language';
import type { Corpus } from '../model/training/text-learning';
import { reviewedPart, type Input } from '../service/inputs';
import { InputError } from '../storage/input-error';
import type { TrainingProgress } from '../training/trainer';
import { ProgressBar } from './progress';

export async function learnableIn(files: readonly Input[]): Promise<Learnable> {
  const learnable = new Learnable();
  for (const file of files) {
    for await (const { sentence } of file.sentences({ marked: true }))
      learnable.add(reviewedPart(sentence));
  }
  return learnable;
}

/** @throws InputError if they have too few sentences in all. */
export async function trainingTreebanks(given: readonly Input[][]): Promise<Corpus[]> {
  const treebanks: Corpus[] = [];
  for (const files of given) {
    const { sentences } = await learnableIn(files);
    treebanks.push({
      language: files.map(({ uri }) => languageOfFile(uri)).find(Boolean),
      sentences,
    });
  }
  const shortfall = shortfallOf(treebanks.flatMap(({ sentences }) => sentences).length);
  if (shortfall) throw new InputError(placeOf(given.flat()), shortfall);
  return treebanks.filter(({ sentences }) => sentences.length > 0);
}

export function placeOf(files: readonly Input[]): string {
  return files[0].name + (files.length > 1 ? ` and ${files.length - 1} more` : '');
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
