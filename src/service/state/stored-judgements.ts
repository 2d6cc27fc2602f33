import { cachedByIdentity } from '../../conllu/identity-cache';
import type { PlacedSentence, Sentence } from '../../conllu/sentence';
import type { Judgement } from '../../findings/judgement';
import type { Cache } from '../../host/cache';
import { nameOf } from '../../host/uri';
import type { StoredModel } from '../../storage/stored-model';
import type { Outcome } from '../../workers/tasks';
import { paced } from '../pacing';
import type { Backlog } from './backlog';
import type { Judged, Judgements } from './judgements';

/** One record of the cache: the outcomes of a batch, by the keys of its sentences. */
type Batch = readonly (readonly [key: string, outcome: Outcome<Judgement>])[];

interface Stamped {
  readonly placed: PlacedSentence;
  readonly stamp: string;
}

const VERSION = 1;

/**
 * Judgements that outlast the process. All that one depends on is in the name of its log or in its
 * key, so none can go stale. Imported scores are read, not worked out, and are not kept.
 */
export class StoredJudgements {
  private readonly digestOf = cachedByIdentity(({ bytes }: StoredModel) =>
    this.cache.digest(bytes),
  );
  private writing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly cache: Cache,
    private readonly judgements: Judgements,
  ) {}

  /** Takes off a backlog what has been judged before. */
  async recall(backlog: Backlog): Promise<void> {
    const { file, terms } = backlog;
    const log = backlog.size > 0 && this.logOf(backlog);
    if (!log) return;
    let wanted: Map<string, Stamped[]> | undefined;
    for await (const batch of this.cache.read(log)) {
      wanted ??= await this.byKey(backlog);
      const recalled = new Map<Sentence, Judged>();
      for (const [key, outcome] of batch as Batch) {
        for (const { placed, stamp } of wanted.get(key) ?? [])
          recalled.set(placed.sentence, { outcome, terms, stamp });
        wanted.delete(key);
      }
      if (recalled.size > 0) this.judgements.record(file, recalled);
      backlog.reconsider(recalled.keys());
      if (wanted.size === 0 || file.lifetime.signal.aborted) return;
    }
  }

  keep(backlog: Backlog, results: ReadonlyMap<Sentence, Judged>): void {
    const log = this.logOf(backlog);
    if (!log) return;
    const batch: Batch = [...results].map(([sentence, { stamp, outcome }]) => [
      this.keyOf(backlog, sentence, stamp),
      outcome,
    ]);
    this.writing = this.cache.append(log, batch);
  }

  /** Resolves when all that was to be kept is written. */
  flushed(): Promise<unknown> {
    return this.writing;
  }

  /** The file's name is there only to keep logs short. It lasts through a move, and in a fresh checkout. */
  private logOf({ file, terms: { analyzer, doubtBelow, codes } }: Backlog): string | undefined {
    const { model } = analyzer.source;
    return (
      model &&
      [
        VERSION,
        this.digestOf(model),
        analyzer.settingsStamp,
        doubtBelow,
        codes,
        nameOf(file.uri),
      ].join('\n')
    );
  }

  /** A stamp goes on from the analyzer's with what is known of the sentence besides its text. */
  private keyOf({ terms }: Backlog, { layout, source }: Sentence, stamp: string): string {
    return this.cache.digest([stamp.slice(terms.analyzer.stamp.length), layout, source].join('\n'));
  }

  private async byKey(backlog: Backlog): Promise<Map<string, Stamped[]>> {
    const wanted = new Map<string, Stamped[]>();
    for await (const placed of paced(backlog.unclaimed)) {
      const stamp = backlog.terms.analyzer.stampFor(placed);
      const [key, stamped] = [this.keyOf(backlog, placed.sentence, stamp), { placed, stamp }];
      if (!wanted.get(key)?.push(stamped)) wanted.set(key, [stamped]);
    }
    return wanted;
  }
}
