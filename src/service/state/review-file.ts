import pLimit from 'p-limit';
import type { Decision } from '../../decisions/decision';
import { readLog, writeLog } from '../../decisions/format';
import { DecisionLog } from '../../decisions/log';
import type { FileSystem } from '../../host/host';
import { joined, nameOf, pathBelow, type Uri } from '../../host/uri';
import { decodeTreebank } from '../../storage/encoding';
import { ChangedFileError } from '../../storage/input-error';
import type { Place } from './places';

/** Lines for a review file to gain and to lose. */
export interface Amendment {
  readonly reviewFile: ReviewFile;
  readonly added: readonly Decision[];
  readonly removed: readonly Decision[];
}

/** Someone else may write between our reading and our writing. */
const MOST_ATTEMPTS = 3;

/** One review file, with what has been decided since it was last written. */
export class ReviewFile {
  log = DecisionLog.EMPTY;
  /** Those of the log's files that are not there. */
  gone: ReadonlySet<string> = new Set();
  /** Why it cannot be read, if it cannot. */
  failure: unknown;
  private stamp: string | null = null;
  private readonly unsaved: Amendment[] = [];
  private readonly inTurn = pLimit(1);
  /** It was made here, so it goes again if all its lines are undone. */
  private isOwn = false;

  /** @param place Undefined for decisions that are kept in memory alone. */
  constructor(
    private readonly files: FileSystem,
    readonly place: Place | undefined,
  ) {}

  get exists(): boolean {
    return this.stamp !== null;
  }

  get isSaved(): boolean {
    return this.unsaved.length === 0;
  }

  /** How its lines name a treebank file. */
  nameOf(uri: Uri): string {
    return (this.place && pathBelow(this.place.base, uri)) ?? nameOf(uri);
  }

  linesFor(uri: Uri): Decision[] {
    const name = this.nameOf(uri);
    return this.log.all.filter(({ origin }) => origin?.file === name);
  }

  /** What would make it another log. */
  amendmentTo(log: DecisionLog): Amendment {
    const [added, removed] = [log.without(this.log.all).all, this.log.without(log.all).all];
    return { reviewFile: this, added, removed };
  }

  amend(amendment: Amendment): void {
    this.log = amended(this.log, amendment);
    if (this.place) this.unsaved.push(amendment);
  }

  /** Resolves when what has been asked of it is done. */
  idle(): Promise<void> {
    return this.inTurn(() => {});
  }

  async checkWritable(): Promise<void> {
    if (this.failure) throw this.failure;
    if (this.place) await this.files.checkWritable(this.place.uri);
  }

  refresh(): Promise<void> {
    return this.inTurn(async () => {
      const { place, files } = this;
      if (!place) return;
      try {
        await this.read(place.uri);
        const named = [...this.log.files];
        const found = await Promise.all(named.map((path) => files.stat(joined(place.base, path))));
        this.gone = new Set(named.filter((_, index) => !found[index]));
        this.failure = undefined;
      } catch (error) {
        this.failure = error;
      }
    });
  }

  /**
   * Starts from what is on disk, so that a colleague's pulled decisions are never lost. After a
   * failure the amendments wait for the next call.
   */
  save(): Promise<void> {
    return this.inTurn(async () => {
      const { place: { uri } = {}, files, unsaved } = this;
      for (let attempt = 1; uri && unsaved.length > 0; attempt++) {
        await this.read(uri);
        const count = unsaved.length;
        try {
          const isEmpty = this.log.all.length + this.log.unknown.length === 0;
          this.isOwn ||= !this.exists;
          if (isEmpty && this.isOwn) await files.remove(uri);
          else await files.replace(uri, new TextEncoder().encode(writeLog(this.log)), this.stamp);
          unsaved.splice(0, count);
          await this.read(uri);
        } catch (error) {
          if (!(error instanceof ChangedFileError) || attempt >= MOST_ATTEMPTS) throw error;
        }
      }
    });
  }

  private async read(uri: Uri): Promise<void> {
    const { files } = this;
    const stamp = (await files.stat(uri))?.stamp ?? null;
    if (stamp === this.stamp) return;
    const name = files.describe(uri);
    const stored = stamp
      ? readLog(decodeTreebank(await files.read(uri), name), name)
      : DecisionLog.EMPTY;
    this.log = this.unsaved.reduce(amended, stored);
    this.stamp = stamp;
  }
}

function amended(log: DecisionLog, { added, removed }: Amendment): DecisionLog {
  return new DecisionLog([...log.without(removed).all, ...added], log.unknown);
}
