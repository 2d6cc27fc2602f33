import type { Sentence } from '../conllu/sentence';
import type { Votes } from './polls';

/** That a sentence has one outcome in a context, such as `Acc` for "the Case of a pronoun that is obj". */
export interface Sighting {
  readonly context: string;
  readonly outcome: string;
}

/** What the treebank nearly always has in a context where some words have another outcome. */
export interface Custom {
  readonly usual: string;
  readonly votes: Votes;
}

/** An outcome is the custom if it has this many uses for each that any other has. */
const LEAST_ODDS = 8;
/** What occurs more often is no slip. It also bounds the sentences that one edit can bear on. */
const MOST_EXCEPTIONS = 100;

interface Outcome {
  count: number;
  /** As of the last `reconsider`. Only this is read, so an edit that changes no count changes nothing. */
  settled: number;
  /** The sentences that have it. They are forgotten once it is far too common to be an exception. */
  sentences: Set<Sentence> | undefined;
  /** Present if it is an exception. */
  custom: Custom | undefined;
}

/** Counts outcomes in contexts, and knows the exceptions to what a context nearly always has. */
export class Customs {
  private readonly contexts = new Map<string, Map<string, Outcome>>();
  private readonly stale = new Set<string>();

  /** @param counted Gives every sentence that has been added and not taken back. */
  constructor(
    private readonly sightingsIn: (sentence: Sentence) => readonly Sighting[],
    private readonly counted: () => Iterable<Sentence>,
  ) {}

  /** @param weight -1 takes back a sentence that was added. */
  add(sentence: Sentence, weight: 1 | -1): void {
    for (const sighting of this.sightingsIn(sentence)) {
      const outcome = this.find(sighting) ?? this.create(sighting);
      if (outcome.count === outcome.settled) this.stale.add(sighting.context);
      outcome.count += weight;
      if (outcome.count > 2 * MOST_EXCEPTIONS && !outcome.custom) outcome.sentences = undefined;
      else if (weight > 0) outcome.sentences?.add(sentence);
      else outcome.sentences?.delete(sentence);
    }
  }

  /** Brings the customs up to date in small steps. Each gives the sentences whose exceptions have changed. */
  *reconsider(): Generator<readonly Sentence[]> {
    const forgotten = new Set<Outcome>();
    for (const context of this.stale) {
      this.stale.delete(context);
      const changed = this.settle(context);
      for (const outcome of changed)
        if (outcome.custom && !outcome.sentences) forgotten.add(outcome);
      yield changed.flatMap(({ sentences = [] }) => [...sentences]);
    }
    if (forgotten.size > 0) yield* this.recall(forgotten);
  }

  /** The custom to which a sighting is an exception, if it is one. */
  customAgainst(sighting: Sighting): Custom | undefined {
    return this.find(sighting)?.custom;
  }

  countOf(sighting: Sighting): number {
    return this.find(sighting)?.settled ?? 0;
  }

  private find({ context, outcome }: Sighting): Outcome | undefined {
    return this.contexts.get(context)?.get(outcome);
  }

  private create({ context, outcome }: Sighting): Outcome {
    const created = { count: 0, settled: 0, sentences: new Set<Sentence>(), custom: undefined };
    this.contexts.set(context, (this.contexts.get(context) ?? new Map()).set(outcome, created));
    return created;
  }

  /** @returns The outcomes that were exceptions or are now, unless no count has changed. */
  private settle(context: string): Outcome[] {
    const outcomes = this.contexts.get(context) ?? new Map<string, Outcome>();
    const all = [...outcomes];
    for (const [name, { count }] of all) if (count === 0) outcomes.delete(name);
    if (outcomes.size === 0) this.contexts.delete(context);
    if (all.every(([, { count, settled }]) => count === settled)) return [];

    const total = all.reduce((sum, [, { count }]) => sum + count, 0);
    const dominant = all.find(([, { count }]) => count >= LEAST_ODDS * (total - count));
    return all.flatMap(([name, outcome]) => {
      const { count: own, custom: before } = outcome;
      outcome.settled = own;
      outcome.custom =
        dominant && name !== dominant[0] && own > 0 && own <= MOST_EXCEPTIONS
          ? { usual: dominant[0], votes: { own, rival: dominant[1].count, total } }
          : undefined;
      return (before ?? outcome.custom) ? outcome : [];
    });
  }

  /** Reads the whole treebank, but only after a hundred uses of one outcome have gone, as with a file. */
  private *recall(outcomes: ReadonlySet<Outcome>): Generator<readonly Sentence[]> {
    for (const outcome of outcomes) outcome.sentences = new Set();
    for (const sentence of this.counted()) {
      const recalled = this.sightingsIn(sentence)
        .flatMap((sighting) => this.find(sighting) ?? [])
        .filter((outcome) => outcomes.has(outcome));
      for (const { sentences } of recalled) sentences?.add(sentence);
      yield recalled.length > 0 ? [sentence] : [];
    }
  }
}
