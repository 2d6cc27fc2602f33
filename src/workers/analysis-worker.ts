import { workerData } from 'node:worker_threads';
import { LRUCache } from 'lru-cache';
import { ImportError, readImport, type ImportLine } from '../analysis/imports';
import {
  importedSubject,
  modelSubject,
  type DistributionSettings,
  type Subject,
} from '../analysis/subject';
import type { Sentence } from '../conllu/sentence';
import type { EncodedSentence } from '../model/encoded-sentence';
import { inputKey } from '../model/features';
import { Parser } from '../model/parser';
import { openModel, type StoredModel } from '../storage/model-files';
import { NoTreeError } from '../trees/distribution';
import { received, type SentSentence } from './sent-sentence';
import { TASKS, type Outcome, type TaskName } from './tasks';
import { serve } from './thread';

export interface AnalysisRequest {
  readonly task: TaskName;
  readonly options: unknown;
  readonly settings: DistributionSettings;
  readonly sentences: readonly SentSentence[];
  /** A model, or an imported line for each sentence. */
  readonly source: { readonly model: StoredModel } | { readonly lines: readonly ImportLine[] };
}

export interface AnalysisSetup {
  readonly kernels: WebAssembly.Module;
  /** For encoded sentences; 0 where none is asked about twice. */
  readonly cacheBytes: number;
}

const { kernels, cacheBytes } = workerData as AnalysisSetup;
const parsers = new LRUCache<string, Parser>({ max: 2 });
const encodings = new LRUCache<string, EncodedSentence>({
  maxSize: cacheBytes || 1,
  sizeCalculation: (encoded, key) => encoded.byteLength + 2 * key.length,
});

function analyse({
  task,
  options,
  settings,
  source,
  ...request
}: AnalysisRequest): Outcome<unknown>[] {
  const sentences = request.sentences.map(received);
  const subjectAt =
    'model' in source
      ? modelSubjects(source.model, sentences, settings)
      : (index: number): Subject | string => {
          const imported = readImport(source.lines[index], sentences[index]);
          return imported.kind === 'skipped'
            ? imported.reason
            : importedSubject(sentences[index], imported, settings);
        };

  return sentences.map((_, index) => {
    try {
      const subject = subjectAt(index);
      return typeof subject === 'string'
        ? { skipped: subject }
        : { result: TASKS[task](subject, options as never) };
    } catch (error) {
      if (!(error instanceof ImportError || error instanceof NoTreeError)) throw error;
      return {
        skipped: error.message,
        importLine: 'lines' in source ? source.lines[index].line : undefined,
      };
    }
  });
}

/** Runs the encoder on all the sentences at once, except those that it has read lately. */
function modelSubjects(
  model: StoredModel,
  sentences: readonly Sentence[],
  settings: DistributionSettings,
): (index: number) => Subject {
  const parser = parsers.get(model.id) ?? new Parser(kernels, openModel(model));
  parsers.set(model.id, parser);

  const keys = cacheBytes > 0 ? sentences.map((sentence) => model.id + inputKey(sentence)) : [];
  const encoded = keys.map((key) => encodings.get(key)) as EncodedSentence[];
  const missing = [...sentences.keys()].filter((index) => !encoded[index]);
  parser.encode(missing.map((index) => sentences[index])).forEach((fresh, place) => {
    encoded[missing[place]] = fresh;
    if (cacheBytes > 0) encodings.set(keys[missing[place]], fresh);
  });
  return (index) => modelSubject(sentences[index], encoded[index], parser.facts, settings);
}

const service = { analyse };

export type AnalysisService = typeof service;

serve(service);
