import { resolve } from 'node:path';
import type { PlacedSentence, Sentence } from '../conllu/sentence';
import type { FileDecisions } from '../decisions/file-decisions';
import { TAGS } from '../decisions/log';
import { textOf } from '../host/node/treebank-files';
import { uriOfPath } from '../host/uri';
import { Documents } from '../service/state/documents';
import { Reviews } from '../service/state/reviews';
import { TreebankFile } from '../service/state/treebank';
import { host } from './host';
import { blocksOf } from './input';

const reviews = new Reviews(host, new Documents(host));
const decisionsBySentence = new WeakMap<Sentence, FileDecisions>();

/**
 * A file's blocks, for which `guessedTags` and `reviewedPart` then know the review file's word.
 * A decision finds its sentence among all of a file's, so only a file without any can be streamed.
 * @throws InputError if the review file is damaged.
 */
export async function* reviewedBlocksOf(path: string): AsyncGenerator<PlacedSentence> {
  const uri = uriOfPath(resolve(path));
  if (!(await reviews.mayHaveLines(uri))) return yield* blocksOf(path);
  const file = new TreebankFile(uri, await textOf(blocksOf(path)));
  const decisions = await reviews.load(file);
  for (const placed of file.document.blocks) {
    decisionsBySentence.set(placed.sentence, decisions);
    yield placed;
  }
}

export async function* reviewedSentencesOf(path: string): AsyncGenerator<PlacedSentence> {
  for await (const placed of reviewedBlocksOf(path)) if (placed.number > 0) yield placed;
}

/** The words whose tags only a model vouches for. */
export function guessedTags(sentence: Sentence): readonly number[] {
  return decisionsBySentence.get(sentence)?.unreviewed(sentence, TAGS) ?? [];
}

export function reviewedPart(sentence: Sentence): Sentence {
  return decisionsBySentence.get(sentence)?.reviewedPart(sentence) ?? sentence;
}
