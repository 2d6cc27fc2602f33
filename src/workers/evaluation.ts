import { Evaluation } from '../evaluation/evaluation';
import type { PlacedSentence } from '../conllu/sentence';
import type { Analyzer } from './analyzer';

/** UAS, LAS and ECE of the best tree, on universal relations. */
export async function evaluate(
  analyzer: Analyzer,
  sentences: readonly PlacedSentence[],
  signal?: AbortSignal,
): Promise<ReturnType<Evaluation['result']>> {
  const evaluation = new Evaluation({ subtypes: false });
  const options = { decoder: 'best', keep: false, withSamples: false } as const;
  for await (const [{ sentence }, outcome] of analyzer.stream(
    'predict',
    options,
    sentences,
    signal,
  )) {
    if ('result' in outcome)
      evaluation.add(sentence, outcome.result.best, outcome.result.predictions);
  }
  const scores = evaluation.result();
  // Where no arc has a relation, only heads can be wrong.
  return Number.isNaN(scores.las) ? { ...scores, las: scores.uas } : scores;
}
