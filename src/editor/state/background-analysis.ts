import * as vscode from 'vscode';
import { doubtBelow, Verdicts } from '../../analysis/findings';
import type { Judgement, JudgeOptions } from '../../analysis/judge';
import type { PlacedSentence, Sentence } from '../../conllu/sentence';
import { BATCH_WORDS, type Analyzer } from '../../workers/analyzer';
import { isAbort } from '../../workers/pool';
import { Delayed } from '../pacing';
import { onSettingsChanged, tagSeverity, thresholds } from '../settings';
import { visibleRanges, type Cursor } from './cursor';
import type { OpenFiles } from './open-files';
import type { Reviews } from './reviews';
import type { Lane, Sources } from './sources';
import type { TreebankFile } from './treebank-file';

interface Batch {
  readonly file: TreebankFile;
  readonly analyzer: Analyzer;
  readonly sentences: readonly PlacedSentence[];
}

/** A longer sentence could hold up the foreground, where hovers wait. */
const MOST_FOREGROUND_WORDS = 150;

/** Judges every sentence in memory: the one under the cursor first, then those in view, then the rest. */
export class BackgroundAnalysis implements vscode.Disposable {
  /** Null while analysis is cancelled. */
  private run: AbortController | null = new AbortController();
  private readonly busy: Record<Lane, number> = { foreground: 0, background: 0 };
  private readonly underWay = new Set<Sentence>();
  private options = judgeOptions();
  private failed = new WeakMap<TreebankFile, string>();
  private readonly analyzers = new WeakMap<TreebankFile, Analyzer>();
  private finishedCounts = new WeakMap<TreebankFile, number>();
  private verdicts = new WeakMap<object, Verdicts>();
  private readonly progressed = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable[];

  /** New judgements have come in, or what is made of them has changed. */
  readonly onDidProgress = this.progressed.event;

  constructor(
    private readonly files: OpenFiles,
    private readonly sources: Sources,
    private readonly cursor: Cursor,
    reviews: Reviews,
  ) {
    const wake = new Delayed(150, () => this.wake());
    const restart = (): void => {
      this.options = judgeOptions();
      this.failed = new WeakMap();
      wake.afterPause();
    };
    this.subscriptions = [
      wake,
      files.onDidEdit(wake.afterPause),
      files.onDidRegroup(wake.soon),
      // The model reads a tag from when it is confirmed.
      reviews.onDidChange(wake.afterPause),
      sources.onDidChange(restart),
      onSettingsChanged(['attachments', 'tags'], restart),
    ];
  }

  get isCancelled(): boolean {
    return this.run === null;
  }

  /** Why a file's source cannot be used, if it cannot. */
  failureOf(file: TreebankFile): string | undefined {
    return this.failed.get(file);
  }

  importNameOf(file: TreebankFile): string | undefined {
    const source = this.analyzers.get(file)?.source;
    return source && 'name' in source ? source.name : undefined;
  }

  /** How many of a file's sentences have an up-to-date outcome. It is not counted again while typing goes on. */
  finished(file: TreebankFile): number {
    const analyzer = this.analyzers.get(file);
    if (!analyzer) return 0;
    const { sentences } = file.document;
    const count =
      this.finishedCounts.get(file) ??
      sentences.filter((placed) => this.isCurrent(file, analyzer, placed)).length;
    this.finishedCounts.set(file, count);
    return Math.min(count, sentences.length);
  }

  /** Over the file's whole treebank; a file with an import stands alone. */
  verdictsOf(file: TreebankFile): Verdicts {
    const usesModel = (member: TreebankFile): boolean => this.importNameOf(member) === undefined;
    const scope = usesModel(file) ? file.treebank : file;
    let verdicts = this.verdicts.get(scope);
    if (!verdicts) {
      const members = usesModel(file) ? [...file.treebank.files].filter(usesModel) : [file];
      verdicts = new Verdicts(distinctJudgements(members), thresholds());
      this.verdicts.set(scope, verdicts);
    }
    return verdicts;
  }

  cancel(): void {
    this.run?.abort();
    this.run = null;
    this.announce();
  }

  resume(): void {
    this.run ??= new AbortController();
    this.wake();
  }

  dispose(): void {
    this.run?.abort();
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private wake(): void {
    this.announce();
    for (const lane of ['foreground', 'background'] as const) {
      for (let idle = this.sources.pools[lane].size - this.busy[lane]; idle > 0; idle--)
        void this.work(lane);
    }
  }

  private async work(lane: Lane): Promise<void> {
    this.busy[lane]++;
    for (let batch = await this.nextBatch(lane); batch; batch = await this.nextBatch(lane))
      await this.judge(batch);
    this.busy[lane]--;
  }

  private async judge({ file, analyzer, sentences }: Batch): Promise<void> {
    const { options } = this;
    try {
      const signal = AbortSignal.any([
        file.lifetime.signal,
        this.run?.signal ?? AbortSignal.abort(),
      ]);
      const outcomes = await analyzer.run('judge', options, sentences, signal);
      outcomes.forEach((outcome, index) =>
        file.judged.set(sentences[index].sentence, {
          outcome,
          stamp: analyzer.stampFor(sentences[index]),
          ...options,
        }),
      );
    } catch (error) {
      if (!isAbort(error)) this.failed.set(file, this.sources.report(error));
    }
    for (const { sentence } of sentences) this.underWay.delete(sentence);
    this.announce();
  }

  private async nextBatch(lane: Lane): Promise<Batch | undefined> {
    const { spot } = this.cursor;
    const candidates =
      lane === 'foreground'
        ? []
        : [...this.files.open, ...this.files.treebanks.flatMap(({ files }) => [...files])];
    for (const file of new Set([...(spot ? [spot.file] : []), ...candidates])) {
      const analyzer = await this.analyzerOf(file, lane);
      if (!analyzer || !this.run || file.lifetime.signal.aborted) continue;
      const isShort = ({ sentence }: PlacedSentence): boolean =>
        sentence.words.length <= MOST_FOREGROUND_WORDS;
      const groups =
        lane === 'foreground'
          ? [spot ? [spot.placed].filter(isShort) : []]
          : [sentencesInView(file), file.document.sentences];
      for (const group of groups) {
        const sentences = this.claim(file, analyzer, group);
        if (sentences.length > 0) return { file, analyzer, sentences };
      }
    }
    return undefined;
  }

  private async analyzerOf(file: TreebankFile, lane: Lane): Promise<Analyzer | undefined> {
    if (this.failed.has(file)) return undefined;
    try {
      const analyzer = await this.sources.analyzer(file, lane);
      this.analyzers.set(file, analyzer);
      this.finishedCounts.delete(file);
      return analyzer;
    } catch (error) {
      this.failed.set(file, this.sources.report(error));
      this.announce();
      return undefined;
    }
  }

  /** Up to a batch of the sentences that still need judging. */
  private claim(
    file: TreebankFile,
    analyzer: Analyzer,
    sentences: readonly PlacedSentence[],
  ): PlacedSentence[] {
    const claimed: PlacedSentence[] = [];
    let words = 0;
    for (const placed of sentences) {
      if (this.isCurrent(file, analyzer, placed) || this.underWay.has(placed.sentence)) continue;
      this.underWay.add(placed.sentence);
      claimed.push(placed);
      words += placed.sentence.words.length;
      if (words >= BATCH_WORDS) break;
    }
    return claimed;
  }

  private isCurrent(file: TreebankFile, analyzer: Analyzer, placed: PlacedSentence): boolean {
    const judged = file.judged.get(placed.sentence);
    const { doubtBelow, tags } = this.options;
    return (
      judged?.stamp === analyzer.stampFor(placed) &&
      judged.doubtBelow >= doubtBelow &&
      (judged.tags || !tags)
    );
  }

  private announce(): void {
    this.verdicts = new WeakMap();
    this.finishedCounts = new WeakMap();
    this.progressed.fire();
  }
}

function judgeOptions(): Required<JudgeOptions> {
  return { doubtBelow: doubtBelow(thresholds()), tags: tagSeverity() !== undefined };
}

function sentencesInView(file: TreebankFile): PlacedSentence[] {
  const ranges = visibleRanges(file);
  return file.document.sentences.filter(({ line, sentence }) =>
    ranges.some(({ start, end }) => line <= end.line && line + sentence.lineCount > start.line),
  );
}

/** A sentence present twice counts once. */
function distinctJudgements(files: readonly TreebankFile[]): Iterable<Judgement> {
  const bySource = new Map<string, Judgement>();
  for (const file of files) {
    for (const { sentence } of file.document.sentences) {
      const judgement = file.judgementOf(sentence);
      if (judgement) bySource.set(sentence.source, judgement);
    }
  }
  return bySource.values();
}
