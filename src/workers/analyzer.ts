import type { Stream } from '../conllu/read';
import { spelledText, type PlacedSentence, type Sentence } from '../conllu/sentence';
import type { Installation } from '../host/installation';
import type { ExternalLine } from '../inference/external-scores';
import { reasonToSkip, type DistributionSettings } from '../inference/scored-sentence';
import type { BareSentence, ParagraphInLanguage, Split } from '../inference/text/sentences';
import { ownTemperature } from '../model/language-temperatures';
import type { Adaptation } from '../model/model';
import type { LanguageGuess } from '../model/text/languages';
import type { AnalysisCalls, AnalysisSetup } from './analysis-calls';
import { Pool, type PoolOptions } from './pool';
import { toSend } from './sent-sentence';
import type { Source } from './source';
import type { Outcome, TaskName, TaskOptions, TaskResult } from './tasks';
import { WorkerError, type Thread } from './thread';

/** The words of a sentence whose tags are only a model's guess. */
type GuessedTags = (sentence: Sentence) => readonly number[];

/** What is known of sentences besides their text. */
interface SentenceFacts {
  readonly guessedTags?: GuessedTags;
  /** A code. A sentence is in this language unless it clearly says otherwise. */
  readonly usualLanguage?: string;
}

export interface SentenceInLanguage extends PlacedSentence {
  /** Without it, the model guesses. */
  readonly language?: LanguageGuess;
}

/** Enough to fill the encoder's batches with sentences of like length, and still answer soon. */
export const BATCH_WORDS = 1600;

export type AnalysisPool = Pool<AnalysisCalls>;

interface AnalysisPoolOptions extends Omit<PoolOptions, 'setup'> {
  /** For each thread's encoded sentences, where some are asked about twice. */
  readonly cacheBytes?: number;
}

export function analysisPool(
  installation: Installation,
  size: number,
  { cacheBytes = 0, ...options }: AnalysisPoolOptions = {},
): AnalysisPool {
  const setup = async (): Promise<AnalysisSetup> => ({
    kernels: await installation.kernels(),
    cacheBytes,
  });
  return new Pool(installation, 'analysis', size, { ...options, setup });
}

/** Runs one model, or one file of external scores, with fixed settings. */
export class Analyzer {
  /** Names the source, and the settings that bear on marginals. */
  readonly stamp: string;
  /** The part of `stamp` that is the same in another process. */
  readonly settingsStamp: string;

  constructor(
    private readonly pool: AnalysisPool,
    readonly source: Source,
    readonly settings: DistributionSettings,
    private readonly known: SentenceFacts = {},
  ) {
    const { engine, singleRoot, samples, seed } = settings;
    const drawing = source.model && engine === 'transition' ? [samples, seed] : [];
    const { temperature } = settings;
    this.settingsStamp = JSON.stringify([temperature, singleRoot, drawing, known.usualLanguage]);
    this.stamp = source.id + this.settingsStamp;
  }

  /** Changes whenever a sentence's marginals may, though its text does not. */
  stampFor(placed: PlacedSentence): string {
    return (
      this.stamp + (this.source.index ? placed.number : this.guessedIn(placed.sentence).join())
    );
  }

  /** The source's own, in the language of the treebank that these sentences are from. */
  async fittedTemperature(sample: readonly Sentence[]): Promise<number> {
    const { model } = this.source;
    if (!model) return 1;
    const { usualLanguage } = this.known;
    const [guess] = usualLanguage
      ? []
      : await this.guessLanguages([sample.map(spelledText).join(' ')]);
    return ownTemperature(model, this.settings.engine, () =>
      guess?.isKnown ? guess.code : usualLanguage,
    );
  }

  /** Only for an adapted model. */
  get adaptation(): Adaptation | undefined {
    return this.source.model?.adaptation;
  }

  get threads(): number {
    return this.pool.size;
  }

  on(pool: AnalysisPool): Analyzer {
    return new Analyzer(pool, this.source, this.settings, this.known);
  }

  withSource(source: Source): Analyzer {
    return new Analyzer(this.pool, source, this.settings, this.known);
  }

  with(settings: Partial<DistributionSettings>): Analyzer {
    return new Analyzer(this.pool, this.source, { ...this.settings, ...settings }, this.known);
  }

  /** The model does not read these tags, so its doubt about them stays in its trees. */
  ignoring(guessedTags: GuessedTags): Analyzer {
    return new Analyzer(this.pool, this.source, this.settings, { ...this.known, guessedTags });
  }

  expecting(usualLanguage: string | undefined): Analyzer {
    return new Analyzer(this.pool, this.source, this.settings, { ...this.known, usualLanguage });
  }

  ignoringAllTags(): Analyzer {
    return this.ignoring(({ words }) => words.map((_, index) => index + 1));
  }

  /** The codes of those that the model knows. */
  get languages(): readonly string[] {
    return this.source.model?.languages ?? [];
  }

  /** For neighbouring paragraphs or sentences. */
  guessLanguages(
    texts: readonly string[],
    signal?: AbortSignal,
  ): Promise<(LanguageGuess | undefined)[]> {
    const model = this.modelId;
    return this.ask((thread) => thread.call('guessLanguages', { model, texts }), signal);
  }

  tokenize(
    paragraphs: readonly ParagraphInLanguage[],
    split?: Split,
    signal?: AbortSignal,
  ): Promise<BareSentence[]> {
    const model = this.modelId;
    return this.ask((thread) => thread.call('tokenize', { model, paragraphs, split }), signal);
  }

  /** An outcome for each sentence. It rejects only if the model or the thread fails, or on abort. */
  async run<Name extends TaskName>(
    task: Name,
    options: TaskOptions<Name>,
    sentences: readonly SentenceInLanguage[],
    signal?: AbortSignal,
  ): Promise<Outcome<TaskResult<Name>>[]> {
    const { source, settings } = this;
    const lines: ExternalLine[] = [];
    const reasons = sentences.map((placed) => {
      const reason = placed.number === 0 ? 'It has no words.' : reasonToSkip(placed.sentence);
      if (reason || !source.index) return reason;
      const line = source.index.find(placed);
      if (line) lines.push(line);
      return line ? undefined : `${source.name} has no line for it.`;
    });

    const kept = sentences.filter((_, index) => !reasons[index]);
    const sent = kept.map(({ sentence }) => sentence);
    const request = {
      task,
      options,
      settings,
      sentences: sent.map(toSend),
      guessed: sent.map((sentence) => this.guessedIn(sentence)),
      languages: kept.map(({ language }) => language),
      usualLanguage: this.known.usualLanguage,
      source: source.model ? { model: source.id } : { lines },
    };
    const outcomes = (
      sent.length > 0 ? await this.ask((thread) => thread.call('analyse', request), signal) : []
    ) as Outcome<TaskResult<Name>>[];
    let next = 0;
    return reasons.map((skipped) => (skipped ? { skipped } : outcomes[next++]));
  }

  /** Runs a task on any number of sentences, in their order, on all threads and in bounded memory. */
  async *stream<Name extends TaskName>(
    task: Name,
    options: TaskOptions<Name>,
    sentences: Stream<PlacedSentence>,
    signal?: AbortSignal,
  ): AsyncGenerator<[PlacedSentence, Outcome<TaskResult<Name>>]> {
    const underWay: Promise<[PlacedSentence, Outcome<TaskResult<Name>>][]>[] = [];
    for await (const batch of inBatches(sentences)) {
      const done = this.run(task, options, batch, signal).then((outcomes) =>
        outcomes.map((outcome, index): [PlacedSentence, typeof outcome] => [batch[index], outcome]),
      );
      // It is awaited in its turn; failing before then must not count as unhandled.
      done.catch(() => {});
      if (underWay.push(done) > 2 * this.pool.size) yield* (await underWay.shift()) ?? [];
    }
    for (const done of underWay) yield* await done;
  }

  private guessedIn(sentence: Sentence): readonly number[] {
    return this.known.guessedTags?.(sentence) ?? [];
  }

  private get modelId(): string {
    if (!this.source.model) throw new TypeError('Only a model can read plain text.');
    return this.source.id;
  }

  /** A thread is sent the model only when it says that it lacks it. */
  private ask<Result>(
    call: (thread: Thread<AnalysisCalls>) => Promise<Result | null>,
    signal: AbortSignal | undefined,
  ): Promise<Result> {
    const { source } = this;
    return this.pool.run(async (thread) => {
      let result = await call(thread);
      if (result === null && source.model) {
        await thread.call('load', source.model);
        result = await call(thread);
      }
      if (result === null) throw new WorkerError('a worker thread lost its model');
      return result;
    }, signal);
  }
}

/** For sentences whose place in a file is of no concern. */
export function unplaced(sentences: readonly Sentence[]): PlacedSentence[] {
  return sentences.map((sentence, index) => ({ sentence, line: 0, number: index + 1 }));
}

async function* inBatches(sentences: Stream<PlacedSentence>): AsyncGenerator<PlacedSentence[]> {
  let batch: PlacedSentence[] = [];
  let words = 0;
  for await (const placed of sentences) {
    batch.push(placed);
    words += placed.sentence.wordCount + 1;
    if (words < BATCH_WORDS) continue;
    yield batch;
    batch = [];
    words = 0;
  }
  if (batch.length > 0) yield batch;
}
