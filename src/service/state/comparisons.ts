import {
  Comparison,
  type ComparisonSummary,
  type SentenceComparison,
} from '../../compare/comparison';
import { CELL_COLUMNS, isArc, type CellColumn, type Difference } from '../../compare/differences';
import { matchesAlike } from '../../compare/matching';
import { ConlluDocument } from '../../conllu/document';
import type { PlacedSentence } from '../../conllu/sentence';
import type { Settling } from '../changes/transaction';
import { Emitter, type Disposable } from '../events';
import { Delayed } from '../pacing';
import type { Change, Documents } from './documents';
import { Settled } from './settled';
import type { TreebankFile } from './treebank';

/** What a file is compared with. */
export interface OtherSide {
  readonly name: string;
  /** Rejects with a message for the user. */
  read(): Promise<string>;
  /** Calls the listener when `read` may give something new. */
  watch(listener: () => void): Disposable;
}

/** One file against another version of it. Every answer is for the text as it is now. */
export class FileComparison {
  /** Besides the arcs. */
  columns: readonly CellColumn[] = CELL_COLUMNS;
  private latest: { comparison: Comparison; summary?: ComparisonSummary } | undefined;

  constructor(
    readonly file: TreebankFile,
    readonly other: OtherSide,
    readonly theirs: ConlluDocument,
    private readonly settled: Settled,
  ) {}

  get sides(): Comparison {
    return this.current().comparison;
  }

  get summary(): ComparisonSummary {
    return (this.current().summary ??= this.sides.summary({ older: 'theirs' }));
  }

  /** At once, and so without probabilities. */
  sentence(placed: PlacedSentence): SentenceComparison {
    return this.sides.of(this.file.find(placed.sentence) ?? placed);
  }

  /** Whether the user has settled a difference for their own side. It lapses if either side changes. */
  isKept(sentence: SentenceComparison, difference: Difference): boolean {
    return this.settled.has(this.file.uri, keyOf(sentence, difference));
  }

  keeping(sentence: SentenceComparison, differences: readonly Difference[]): Settling | undefined {
    const open = differences.filter((difference) => !this.isKept(sentence, difference));
    const keys = open.map((difference) => keyOf(sentence, difference));
    return keys.length > 0 ? { of: 'comparisons', keys } : undefined;
  }

  /** A change of one sentence's annotation leaves every sentence its counterpart. */
  follow({ removed, added, renumbers }: Change): void {
    const isAnnotation =
      !renumbers &&
      removed.length === 1 &&
      added.length === 1 &&
      matchesAlike(removed[0], added[0]);
    if (!isAnnotation) this.latest = undefined;
  }

  /** An edit replaces a document's list of blocks, so its identity tells whether to look again. */
  private current(): NonNullable<FileComparison['latest']> {
    const [mine, theirs] = [this.file.document.blocks, this.theirs.blocks];
    const earlier = this.latest?.comparison.theirBlocks === theirs ? this.latest : undefined;
    if (earlier?.comparison.myBlocks === mine && earlier.comparison.columns === this.columns)
      return earlier;
    const comparison = new Comparison(mine, theirs, this.columns, earlier?.comparison);
    return (this.latest = { comparison });
  }
}

/** What each open file is being compared with, if anything. */
export class Comparisons {
  private readonly running = new Map<
    TreebankFile,
    { comparison: FileComparison; ends: Disposable[] }
  >();
  private readonly changed = new Emitter();
  private readonly failed = new Emitter<string>();

  /** The differences where the user kept their own side. */
  readonly settled = new Settled(() => this.changed.fire());
  /** A comparison started or stopped, its other side changed, or a difference was settled. */
  readonly onDidChange = this.changed.event;
  /** The other side could not be read again. */
  readonly onDidFail = this.failed.event;

  constructor(files: Documents) {
    files.onDidChange((change) =>
      change.file.lifetime.signal.aborted
        ? this.stop(change.file)
        : this.of(change.file)?.follow(change),
    );
  }

  of(file: TreebankFile): FileComparison | undefined {
    return this.running.get(file)?.comparison;
  }

  /** Rejects with a message for the user if the other side cannot be read, or is no treebank. */
  async start(file: TreebankFile, other: OtherSide): Promise<FileComparison> {
    const comparison = new FileComparison(
      file,
      other,
      new ConlluDocument(await other.read()),
      this.settled,
    );
    file.lifetime.signal.throwIfAborted();
    if (comparison.theirs.sentences.length === 0)
      throw new Error(`${other.name} has no CoNLL-U sentences.`);
    const rereading = new Delayed(300, () => this.reread(comparison));
    this.stop(file);
    this.settled.clear(file.uri);
    this.running.set(file, { comparison, ends: [rereading, other.watch(rereading.afterPause)] });
    this.changed.fire();
    return comparison;
  }

  stop(file: TreebankFile): void {
    this.running.get(file)?.ends.forEach((end) => end.dispose());
    if (this.running.delete(file)) this.changed.fire();
  }

  setColumns(file: TreebankFile, columns: readonly CellColumn[]): void {
    const comparison = this.of(file);
    if (comparison) comparison.columns = columns;
    this.changed.fire();
  }

  private async reread({ theirs, other }: FileComparison): Promise<void> {
    try {
      if (theirs.setText(await other.read())) this.changed.fire();
    } catch (error) {
      const reason = (error as Error).message.replace(/\.?$/, '.');
      this.failed.fire(`${reason} The comparison goes on with what was read before.`);
    }
  }
}

function keyOf({ theirs: other }: SentenceComparison, difference: Difference): string {
  const sides = isArc(difference)
    ? [difference.mine, difference.theirs].map(({ head, deprel }) => [head, deprel])
    : [difference.kind, difference.mine, difference.theirs];
  return JSON.stringify([other?.sentId ?? other?.sentence, other?.text, difference.word, sides]);
}
