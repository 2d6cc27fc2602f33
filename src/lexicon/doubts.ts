import type { Row, Sentence } from '../conllu/sentence';
import { headwordOf, isAnalysisOf, Lexicon, type Analysis } from './lexicon';
import type { CountedColumn } from './polls';
import { RepeatedRuns } from './repeated-runs';
import { rivalsOf, type Rival } from './rivals';
import { variationsIn, type Variation } from './variations';

interface DoubtedAnalysis {
  readonly analysis: Analysis;
  readonly rivals: readonly Rival[];
}

const ANALYSED = ['form', 'lemma', 'upos', 'xpos', 'feats', 'deprel'] as const;

/**
 * The cells that a treebank's own counts speak against. An edit costs only the paradigms of the words
 * that it changes, and the sentences that share a run with it.
 */
export class CountedDoubts {
  readonly lexicon = new Lexicon();
  /** Something has been counted since `reconsider` last began. */
  isStale = false;
  private readonly runs = new RepeatedRuns();
  private readonly doubted = new Map<string, readonly DoubtedAnalysis[]>();
  private readonly variations = new Map<Sentence, readonly Variation[]>();
  /** These three await `reconsider`. */
  private readonly staleLemmas = new Set<string>();
  private readonly staleHeadwords = new Set<string>();
  private readonly staleSentences = new Set<Sentence>();
  /** Of the sentence that was taken back last. An edit brings most of them again, which changes no count. */
  private leavingWords: Row[] = [];
  private strong: number[] | undefined;

  /** @param weight -1 takes back a sentence that was added. */
  add(sentence: Sentence, weight: 1 | -1): void {
    if (!sentence.intact) return;
    this.lexicon.add(sentence, weight, sentence);
    this.isStale = true;
    if (weight < 0) this.letLeave([...sentence.words]);
    else for (const row of sentence.words) this.letCome(row);
    const neighbours = this.runs.add(sentence, weight);
    for (const other of neighbours) this.staleSentences.add(other);
    if (weight > 0 && neighbours.length > 0) this.staleSentences.add(sentence);
    if (weight < 0)
      for (const kept of [this.staleSentences, this.variations]) kept.delete(sentence);
  }

  /** Brings the doubts up to date in small steps. Each gives the sentences whose doubts have changed. */
  *reconsider(): Generator<readonly Sentence[]> {
    this.isStale = false;
    this.letLeave();
    for (const lemma of drained(this.staleLemmas)) {
      for (const headword of this.lexicon.paradigmOf(lemma)) this.staleHeadwords.add(headword);
      yield [];
    }
    for (const headword of drained(this.staleHeadwords)) yield this.reconsiderForm(headword);
    for (const sentence of drained(this.staleSentences)) yield this.reconsiderRuns(sentence);
    this.strong = undefined;
  }

  rivalOf(row: Row, column: CountedColumn): Rival | undefined {
    return this.doubted
      .get(headwordOf(row.form))
      ?.find(({ analysis }) => isAnalysisOf(analysis, row))
      ?.rivals.find((rival) => rival.column === column);
  }

  /** @param sentence The very one that was added. */
  variationsOf(sentence: Sentence): readonly Variation[] {
    return this.variations.get(sentence) ?? [];
  }

  get words(): number {
    return this.lexicon.size;
  }

  /** A score for each cell that is worth an underline, from the greatest down. */
  get strongScores(): readonly number[] {
    return (this.strong ??= [...this.strongOnes()].sort((a, b) => b - a));
  }

  /** Gives up waiting for the words that were leaving, and waits for others. */
  private letLeave(words: Row[] = []): void {
    for (const row of this.leavingWords) this.outdate(row);
    this.leavingWords = words;
  }

  private letCome(row: Row): void {
    const index = this.leavingWords.findIndex((other) =>
      ANALYSED.every((column) => other[column] === row[column]),
    );
    if (index < 0) this.outdate(row);
    else this.leavingWords.splice(index, 1);
  }

  /** A word is also evidence on the other forms of its lemma, and on the words whose lemma it is. */
  private outdate({ form, lemma }: Row): void {
    this.staleLemmas.add(form).add(lemma);
  }

  private *strongOnes(): Generator<number> {
    for (const { analysis, rivals } of [...this.doubted.values()].flat())
      for (const { isStrong, score } of rivals)
        if (isStrong) yield* this.usesOf(analysis).map(() => score);
    for (const { isStrong, score } of [...this.variations.values()].flat())
      if (isStrong) yield score;
  }

  private reconsiderForm(headword: string): Sentence[] {
    // Counts that have been read without these words must be read again if the words come back.
    this.letLeave();
    const before = this.doubted.get(headword) ?? [];
    const after = this.lexicon
      .analysesOf(headword)
      .map((analysis) => ({ analysis, rivals: rivalsOf(analysis, this.lexicon) }))
      .filter(({ rivals }) => rivals.length > 0);
    // A filtered list has room for 16 more, and its copy has none.
    if (after.length > 0)
      this.doubted.set(
        headword,
        after.map(({ analysis, rivals }) => ({ analysis, rivals: rivals.slice() })),
      );
    else this.doubted.delete(headword);
    return [...notIn(before, after), ...notIn(after, before)].flatMap(({ analysis }) =>
      this.usesOf(analysis),
    );
  }

  /** An edit may have made the analysis anew, and its namesake then stands for it. */
  private usesOf(analysis: Analysis): readonly Sentence[] {
    return this.lexicon.find(analysis)?.uses ?? [];
  }

  private reconsiderRuns(sentence: Sentence): Sentence[] {
    const variations = variationsIn(sentence, this.runs.runsOf(sentence));
    const hadAny = this.variations.delete(sentence);
    if (variations.length > 0) this.variations.set(sentence, variations);
    return hadAny || variations.length > 0 ? [sentence] : [];
  }
}

/** Also gives what is added meanwhile. */
function* drained<Item>(items: Set<Item>): Generator<Item> {
  for (const item of items) {
    items.delete(item);
    yield item;
  }
}

function notIn(
  these: readonly DoubtedAnalysis[],
  those: readonly DoubtedAnalysis[],
): DoubtedAnalysis[] {
  return these.filter(
    ({ analysis, rivals }) =>
      JSON.stringify(those.find((other) => other.analysis === analysis)?.rivals) !==
      JSON.stringify(rivals),
  );
}
