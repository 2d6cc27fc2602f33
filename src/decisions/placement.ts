import type { Sentence } from '../conllu/sentence';
import type { Decision } from './decision';
import { sentIdOf, textHashOf } from './fingerprint';
import { Grouping } from './grouping';
import { match, type Relation } from './matching';
import type { SentenceChange, SentenceIndex } from './sentence-index';

interface Entry {
  readonly decision: Decision;
  readonly relation: Relation;
  sentences: readonly Sentence[];
}

/** Which lines are about each sentence of a document, kept current as the lines and the text change. */
export class Placement {
  private readonly byLine = new Map<string, Entry>();
  private readonly byHash = new Grouping<Entry>(({ decision }) => decision.textHash);
  private readonly byId = new Grouping<Entry>(({ decision }) => decision.sentId);
  /** The entries that go by a number, and the sentence that had it. */
  private readonly byNumber = new Map<Entry, { number: number; sentence?: Sentence }>();
  /** A sentence that an edit removed keeps its lines, for work on it that is still under way. */
  private readonly placed = new WeakMap<Sentence, readonly Decision[]>();

  constructor(private readonly index: SentenceIndex) {}

  get isEmpty(): boolean {
    return this.byLine.size === 0;
  }

  /** The same array until the sentence's lines change. Undefined if it never had any. */
  linesOf(sentence: Sentence): readonly Decision[] | undefined {
    return this.placed.get(sentence);
  }

  /** @returns The sentences that gained or lost a line. */
  setLines(lines: Iterable<readonly [Decision, Relation]>): Sentence[] {
    const changed = new Set<Sentence>();
    const gone = new Set(this.byLine.values());
    const fresh: Entry[] = [];
    for (const [decision, relation] of lines) {
      const known = this.byLine.get(decision.line);
      if (known?.relation === relation) gone.delete(known);
      else fresh.push({ decision, relation, sentences: [] });
    }
    for (const entry of gone) {
      this.byLine.delete(entry.decision.line);
      for (const entries of [this.byHash, this.byId, this.byNumber]) entries.delete(entry);
      this.move(entry, [], changed);
    }
    for (const entry of fresh) {
      this.byLine.set(entry.decision.line, entry);
      for (const entries of [this.byHash, this.byId]) entries.add(entry);
      this.place(entry, changed);
    }
    return [...changed];
  }

  /** Call it once the index has followed. @returns The older sentences that gained or lost a line. */
  follow({ removed, added }: SentenceChange): Sentence[] {
    const [before, after] = [new Set(removed), new Set(added)];
    const arrived = added.filter((sentence) => !before.has(sentence));
    for (const sentence of arrived) this.placed.delete(sentence);
    if (this.byLine.size === 0) return [];

    const left = removed
      .filter((sentence) => !after.has(sentence))
      .map((sentence) => ({ sentence, lines: this.linesOf(sentence) }));
    const changed = new Set<Sentence>();
    for (const entry of this.affectedBy([...removed, ...added])) this.place(entry, changed);

    for (const { sentence, lines } of left) {
      if (lines) this.placed.set(sentence, lines);
      changed.delete(sentence);
    }
    for (const sentence of arrived) changed.delete(sentence);
    return [...changed];
  }

  private affectedBy(sentences: readonly Sentence[]): Set<Entry> {
    const affected = new Set(
      sentences.flatMap((sentence) => [
        ...this.byHash.get(textHashOf(sentence)),
        ...this.byId.get(sentIdOf(sentence)),
      ]),
    );
    for (const [entry, { number, sentence }] of this.byNumber) {
      if (this.index.withNumber(number) !== sentence) affected.add(entry);
    }
    return affected;
  }

  private place(entry: Entry, changed: Set<Sentence>): void {
    const { sentences, number } = match(entry.decision, entry.relation, this.index);
    if (number === undefined) this.byNumber.delete(entry);
    else this.byNumber.set(entry, { number, sentence: this.index.withNumber(number) });
    this.move(entry, sentences, changed);
  }

  private move(entry: Entry, sentences: readonly Sentence[], changed: Set<Sentence>): void {
    const [from, to] = [new Set(entry.sentences), new Set(sentences)];
    entry.sentences = sentences;
    for (const sentence of [...from, ...to]) {
      if (from.has(sentence) && to.has(sentence)) continue;
      const others = (this.linesOf(sentence) ?? []).filter((line) => line !== entry.decision);
      this.placed.set(sentence, to.has(sentence) ? [...others, entry.decision] : others);
      changed.add(sentence);
    }
  }
}
