import { LRUCache } from 'lru-cache';
import {
  ExternalScoresError,
  readExternalScores,
  type ExternalLine,
} from '../inference/external-scores';
import { allScoredByModel, type Encoder } from '../inference/model-scores';
import {
  scoredExternally,
  type DistributionSettings,
  type ScoredSentence,
} from '../inference/scored-sentence';
import {
  bareSentences,
  type BareSentence,
  type ParagraphInLanguage,
  type Split,
} from '../inference/text/sentences';
import type { Sentence } from '../conllu/sentence';
import type { EncodedSentence } from '../model/encoded-sentence';
import { inputKey } from '../model/features';
import { LoadedModel } from '../model/loaded-model';
import type { LanguageGuess } from '../model/text/languages';
import { openModel, type StoredModel } from '../storage/stored-model';
import { NoTreeError } from '../trees/distribution';
import { received, type SentSentence } from './sent-sentence';
import { TASKS, type Outcome, type TaskName } from './tasks';

interface AnalysisRequest {
  readonly task: TaskName;
  readonly options: unknown;
  readonly settings: DistributionSettings;
  readonly sentences: readonly SentSentence[];
  /** For each sentence, the words whose tags the model must not read. */
  readonly guessed: readonly (readonly number[])[];
  readonly languages: readonly (LanguageGuess | undefined)[];
  readonly usualLanguage: string | undefined;
  /** A model's id, or an external line for each sentence. */
  readonly source: { readonly model: string } | { readonly lines: readonly ExternalLine[] };
}

export interface AnalysisSetup {
  readonly kernels: WebAssembly.Module;
  /** For encoded sentences; 0 where none is asked about twice. */
  readonly cacheBytes: number;
}

/** A call that names a model gives null if the thread has yet to `load` it. */
export type AnalysisCalls = {
  load(model: StoredModel): void;
  analyse(request: AnalysisRequest): Outcome<unknown>[] | null;
  guessLanguages(request: {
    model: string;
    texts: readonly string[];
  }): (LanguageGuess | undefined)[] | null;
  tokenize(request: {
    model: string;
    paragraphs: readonly ParagraphInLanguage[];
    split?: Split;
  }): BareSentence[] | null;
};

export function analysisCalls({ kernels, cacheBytes }: AnalysisSetup): AnalysisCalls {
  const encoders = new LRUCache<string, Encoder>({ max: 3 });
  const encodings =
    cacheBytes > 0
      ? new LRUCache<string, EncodedSentence>({
          maxSize: cacheBytes,
          sizeCalculation: (encoded, key) => encoded.byteLength + 2 * key.length,
        })
      : undefined;
  return {
    load(stored) {
      const model = new LoadedModel(kernels, openModel(stored));
      encoders.set(stored.id, {
        model,
        encode: (sentences, networks) =>
          encodings
            ? encodeWithCache(encodings, model, stored.id, sentences, networks)
            : model.encode(sentences, networks),
      });
    },
    analyse(request) {
      const { source } = request;
      const scorer = 'model' in source ? encoders.get(source.model) : source;
      return scorer ? analyse(request, scorer) : null;
    },
    guessLanguages: ({ model, texts }) =>
      encoders.get(model)?.model.file.textModel().guessLanguages(texts) ?? null,
    tokenize({ model, paragraphs, split }) {
      const tools = encoders.get(model)?.model.file.textModel();
      return tools
        ? paragraphs.flatMap((paragraph) => bareSentences(tools, paragraph, split))
        : null;
    },
  };
}

function analyse(
  { task, options, settings, ...request }: AnalysisRequest,
  source: Encoder | { readonly lines: readonly ExternalLine[] },
): Outcome<unknown>[] {
  const sentences = request.sentences.map(received);
  const scoredAt =
    'model' in source
      ? allScoredByModel(
          source,
          sentences.map((sentence, index) => ({
            sentence,
            guessed: request.guessed[index],
            language: request.languages[index],
            usualLanguage: request.usualLanguage,
          })),
          settings,
        )
      : (index: number): ScoredSentence | string => {
          const imported = readExternalScores(source.lines[index], sentences[index]);
          return imported.kind === 'skipped'
            ? imported.reason
            : scoredExternally(sentences[index], imported, settings);
        };

  return sentences.map((_, index) => {
    try {
      const scored = scoredAt(index);
      return typeof scored === 'string'
        ? { skipped: scored }
        : { result: TASKS[task](scored, options as never) };
    } catch (error) {
      if (!(error instanceof ExternalScoresError || error instanceof NoTreeError)) throw error;
      return {
        skipped: error.message,
        importLine: 'lines' in source ? source.lines[index].line : undefined,
      };
    }
  });
}

/** Runs the encoder on all the sentences at once, except those that it has read lately. */
function encodeWithCache(
  encodings: LRUCache<string, EncodedSentence>,
  model: LoadedModel,
  id: string,
  sentences: readonly Sentence[],
  networks: readonly number[],
): EncodedSentence[] {
  const keys = sentences.map((sentence, index) => `${id} ${networks[index]} ${inputKey(sentence)}`);
  const encoded = keys.map((key) => encodings.get(key));
  const missing = [...keys.keys()].filter((index) => !encoded[index]);
  const fresh = model.encode(
    missing.map((index) => sentences[index]),
    missing.map((index) => networks[index]),
  );
  missing.forEach((index, place) => encodings.set(keys[index], fresh[place]));
  let next = 0;
  return encoded.map((cached) => cached ?? fresh[next++]);
}
