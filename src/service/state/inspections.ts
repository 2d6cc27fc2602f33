import { LRUCache } from 'lru-cache';
import type { Detail, Inspection } from '../../inference/inspection';
import type { Pin } from '../../trees/distribution';
import { isAbort } from '../../workers/pool';
import type { Outcome, TaskName, TaskOptions, TaskResult } from '../../workers/tasks';
import { MOST_FOREGROUND_WORDS, type Sources } from './sources';
import type { Spot } from './treebank';

/** Questions about single sentences, for the panel, hovers and fixes. */
export class Inspections {
  private readonly recent = new LRUCache<string, Outcome<Inspection>>({ max: 8 });
  private foreseen: Promise<unknown> | undefined;

  constructor(private readonly sources: Sources) {}

  /** Starts on a version of a sentence that is about to be written, while the editor writes it. */
  foresee(spot: Spot, pins: readonly Pin[], detail: Detail): void {
    if (spot.placed.sentence.wordCount <= MOST_FOREGROUND_WORDS)
      this.foreseen = this.of(spot, spot.file.lifetime.signal, pins, detail);
  }

  /** Undefined if aborted. A failure of the source comes back as the reason for skipping. */
  async of(
    { file, placed }: Spot,
    signal: AbortSignal,
    pins: readonly Pin[] = [],
    detail: Detail = 'words',
  ): Promise<(Outcome<Inspection> & { failed?: true }) | undefined> {
    await this.foreseen;
    try {
      const analyzer = await this.sources.analyzer(file, 'foreground');
      const key = JSON.stringify([
        analyzer.stampFor(placed),
        analyzer.settings,
        placed.sentence.source,
        pins,
        detail,
      ]);
      const outcome =
        this.recent.get(key) ??
        (await analyzer.run('inspectPinned', { pins, detail }, [placed], signal))[0];
      this.recent.set(key, outcome);
      return signal.aborted ? undefined : outcome;
    } catch (error) {
      return isAbort(error) ? undefined : { skipped: this.sources.report(error), failed: true };
    }
  }

  /** Undefined where the source skips the sentence or fails, since editing goes on without it. */
  async ask<Name extends TaskName>(
    { file, placed }: Omit<Spot, 'word'>,
    task: Name,
    options: TaskOptions<Name>,
    signal?: AbortSignal,
  ): Promise<TaskResult<Name> | undefined> {
    try {
      const analyzer = await this.sources.analyzer(file, 'foreground');
      const [outcome] = await analyzer.run(task, options, [placed], signal);
      return 'result' in outcome ? outcome.result : undefined;
    } catch (error) {
      if (!isAbort(error)) this.sources.report(error);
      return undefined;
    }
  }
}
