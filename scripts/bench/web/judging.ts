import { readSentences } from '../../../src/conllu/read';
import { wordCount } from '../../../src/conllu/sentence';
import type { Installation } from '../../../src/host/installation';
import { DEFAULT_SETTINGS } from '../../../src/inference/scored-sentence';
import { storedModel } from '../../../src/storage/stored-model';
import { analysisPool, Analyzer } from '../../../src/workers/analyzer';
import { modelSource } from '../../../src/workers/source';

export interface Judge {
  /** Goes through the text, and gives the number of words that were judged. */
  pass(): Promise<number>;
  stop(): Promise<void>;
}

/** One thread that has been through the text once. Runs on either host. */
export async function warmJudge(
  installation: Installation,
  model: Uint8Array,
  text: string,
): Promise<Judge> {
  const sentences = readSentences(text);
  const pool = analysisPool(installation, 1);
  const analyzer = new Analyzer(pool, modelSource(storedModel(model)), DEFAULT_SETTINGS);
  const pass = async (): Promise<number> => {
    const judged = [];
    const outcomes = analyzer.stream('judge', { doubtBelow: 0 }, sentences);
    for await (const [{ sentence }, outcome] of outcomes)
      if ('result' in outcome) judged.push(sentence);
    return wordCount(judged);
  };
  await pass();
  return { pass, stop: () => pool.stop() };
}
