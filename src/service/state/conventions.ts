import { CopyGroups } from './copies';
import type { Sentence } from '../../conllu/sentence';
import { EnhancedHabits } from '../../enhanced/habits';
import { MorphologyUsage } from '../../findings/morphology-usage';
import { RelationUsage } from '../../findings/relation-usage';
import { CountedDoubts } from '../../lexicon/doubts';
import { Emitter } from '../events';
import { breathe, Delayed, inSlices } from '../pacing';

/** Counts that a sentence can be added to, and taken back from. */
interface Counter {
  add(sentence: Sentence, weight: 1 | -1): void;
}

/** An edit's few sentences are counted at once. A whole file is counted in slices. */
const COUNTED_AT_ONCE = 20;
const PAUSE_MS = 120;

/** What a treebank's own annotation says of its habits. A sentence present twice counts once. */
export class Conventions {
  readonly usage = new RelationUsage();
  readonly habits = new EnhancedHabits();
  readonly morphology = new MorphologyUsage();
  /** It follows an edit after a pause in typing, so that no keystroke waits for it. */
  readonly doubts = new CountedDoubts();
  private readonly counters: readonly Counter[] = [
    this.usage,
    this.habits,
    this.morphology,
    this.doubts,
  ];
  private readonly copies = new CopyGroups<Sentence>();
  private readonly uncounted = new Map<Sentence, 1 | -1>();
  private readonly reconsidered = new Emitter<readonly Sentence[]>();
  private readonly catchingUp = new Delayed(PAUSE_MS, () => this.counted());
  private counting: Promise<void> | undefined;

  /** Names the sentences whose `doubts` have changed. */
  readonly onDidReconsider = this.reconsidered.event;

  follow(removed: readonly Sentence[], added: readonly Sentence[]): void {
    for (const [sentences, weight] of [
      [removed, -1],
      [added, 1],
    ] as const) {
      for (const sentence of sentences)
        if (!this.uncounted.delete(sentence)) this.uncounted.set(sentence, weight);
    }
    if (this.uncounted.size > COUNTED_AT_ONCE) return void this.counted();
    for (const entry of this.uncounted) this.count(entry);
    this.catchingUp.afterPause();
  }

  get isCounted(): boolean {
    return this.uncounted.size === 0;
  }

  /** Resolves when the counts are true of the text. */
  async counted(): Promise<void> {
    this.catchingUp.dispose();
    while (this.uncounted.size > 0 || this.doubts.isStale || this.counting)
      await (this.counting ??= this.catchUp().finally(() => (this.counting = undefined)));
  }

  /** The sentence that stands for this one in the counts: itself, or an earlier copy. */
  countedAs(sentence: Sentence): Sentence {
    return this.copiesOf(sentence)[0];
  }

  /** With the sentence itself. */
  copiesOf(sentence: Sentence): readonly Sentence[] {
    const copies = this.copies.of(sentence);
    return copies.length > 0 ? copies : [sentence];
  }

  private async catchUp(): Promise<void> {
    await breathe();
    await inSlices(this.uncounted, (entry) => this.count(entry));
    const changed = new Set<Sentence>();
    await inSlices(this.doubts.reconsider(), (sentences) => {
      for (const sentence of sentences) changed.add(sentence);
    });
    const present = [...changed].flatMap((sentence) => this.copies.of(sentence));
    if (present.length > 0) this.reconsidered.fire(present);
  }

  private count([sentence, weight]: [Sentence, 1 | -1]): void {
    this.uncounted.delete(sentence);
    this.copies.add(sentence, sentence, weight, (counted, change) => {
      for (const counter of this.counters) counter.add(counted, change);
    });
  }
}
