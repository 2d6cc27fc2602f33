import { isMark, type DecidedWord, type Decision } from './decision';
import { written } from './line';

export { ARC, TAGS, type Decision } from './decision';

/** The lines of a review file: an immutable set, in which order and repetition mean nothing. */
export class DecisionLog {
  static readonly EMPTY = new DecisionLog([]);

  readonly all: readonly Decision[];

  /** @param unknown Comments, and lines of a later version, which are only written back. */
  constructor(
    decisions: readonly Decision[],
    readonly unknown: readonly string[] = [],
  ) {
    this.all = [...new Map(decisions.map((decision) => [decision.line, decision])).values()];
  }

  /** The treebank files that the lines name. */
  get files(): Set<string> {
    return new Set(this.all.flatMap(({ origin }) => origin?.file ?? []));
  }

  /** Adds lines, and drops the marks that can never count again because of them. */
  with(more: readonly Decision[]): DecisionLog {
    if (more.length === 0) return this;
    const all = [...this.all, ...more];
    const hashes = new Set(more.map(({ textHash }) => textHash));
    const spent = restated(all.filter(({ textHash }) => hashes.has(textHash)));
    return new DecisionLog(
      all.filter((decision) => !spent.has(decision)),
      this.unknown,
    );
  }

  without(some: readonly Decision[]): DecisionLog {
    const lines = new Set(some.map(({ line }) => line));
    const kept = this.all.filter(({ line }) => !lines.has(line));
    return kept.length < this.all.length ? new DecisionLog(kept, this.unknown) : this;
  }

  renamed(rename: (file: string) => string): DecisionLog {
    const moved = this.all.map((decision) => {
      const { origin } = decision;
      if (!origin) return decision;
      const file = rename(origin.file);
      return file === origin.file
        ? decision
        : written({ ...decision, origin: { ...origin, file } });
    });
    return new DecisionLog(moved, this.unknown);
  }
}

/**
 * The marks whose every word a newer mark repeats. Wherever such a line would hold, the newer one
 * holds too and wins, so it makes no difference whether a merge brings it back.
 */
function restated(decisions: readonly Decision[]): Set<Decision> {
  const marks = decisions
    .filter((decision) => isMark(decision) && decision.origin && decision.extra.length === 0)
    .map((mark) => ({ mark, keys: mark.words.map((word) => keyOf(mark, word)) }));
  const latest = new Map<string, number>();
  for (const { mark, keys } of marks) {
    for (const key of keys) latest.set(key, Math.max(latest.get(key) ?? 0, mark.time));
  }
  return new Set(
    marks
      .filter(({ mark, keys }) => keys.every((key) => (latest.get(key) ?? 0) > mark.time))
      .map(({ mark }) => mark),
  );
}

/** Everything that decides where a line holds for a word. A number counts only in place of an id. */
function keyOf({ textHash, sentId, origin, columns }: Decision, word: DecidedWord): string {
  const sentence = [textHash, sentId || origin?.number, origin?.file, origin?.sketch];
  return JSON.stringify([
    sentence,
    origin?.twin,
    origin?.twins,
    columns,
    word.word,
    word.form,
    word.cells,
  ]);
}
