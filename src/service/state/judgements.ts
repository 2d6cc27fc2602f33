import type { Sentence } from '../../conllu/sentence';
import { ARC } from '../../decisions/decision';
import { SharedAssessments, type Judgement } from '../../findings/judgement';
import { Verdicts } from '../../findings/verdicts';
import type { Analyzer } from '../../workers/analyzer';
import type { Outcome } from '../../workers/tasks';
import { Emitter } from '../events';
import { CopyGroups } from './copies';
import type { Documents } from './documents';
import type { Reviews } from './reviews';
import type { Treebank, TreebankFile } from './treebank';

/** What a sentence was judged with, and how much was kept. */
export interface Terms {
  readonly analyzer: Analyzer;
  readonly doubtBelow: number;
  readonly codes: readonly string[];
}

/** An outdated one is shown until a new one replaces it. */
export interface Judged {
  readonly outcome: Outcome<Judgement>;
  readonly terms: Terms;
  /** The analyzer's, for this sentence. */
  readonly stamp: string;
}

/** The judgements of a treebank's sentences. Of several copies, one counts. */
class Tally {
  readonly verdicts = new Verdicts();
  private readonly copies = new CopyGroups<Judgement>();

  add(sentence: Sentence, judgement: Judgement, weight: 1 | -1): void {
    this.copies.add(sentence, judgement, weight, (counted, change) =>
      this.verdicts.add(counted, change),
    );
  }
}

/** What the parser has said of each sentence, with running totals for each treebank. */
export class Judgements {
  /** By identity, so that an edit drops the results of exactly the sentences that it changes. */
  private readonly judged = new WeakMap<Sentence, Judged>();
  /** A file with external scores stands alone. */
  private readonly tallies = new WeakMap<Treebank | TreebankFile, Tally>();
  /** Left out of the tallies. */
  private readonly guessed = new WeakSet<Sentence>();
  private readonly lastTerms = new WeakMap<TreebankFile, Terms>();
  private readonly shared = new SharedAssessments();
  private readonly changed = new Emitter<{ file: TreebankFile; sentences: readonly Sentence[] }>();

  readonly onDidChange = this.changed.event;

  constructor(
    files: Documents,
    private readonly reviews: Reviews,
  ) {
    reviews.onDidChange(({ file, sentences }) => {
      for (const sentence of sentences.filter((one) => file.find(one)))
        for (const weight of [-1, 1] as const) this.count(file, sentence, weight);
    });
    files.onDidChange(({ file, removed, added }) => {
      for (const sentence of removed) this.count(file, sentence, -1);
      for (const sentence of added) this.count(file, sentence, 1);
    });
  }

  get(sentence: Sentence): Judged | undefined {
    return this.judged.get(sentence);
  }

  judgementOf(sentence: Sentence): Judgement | undefined {
    const outcome = this.judged.get(sentence)?.outcome;
    return outcome && 'result' in outcome ? outcome.result : undefined;
  }

  verdictsOf(file: TreebankFile): Verdicts {
    return this.tallyOf(file, this.lastTerms.get(file)).verdicts;
  }

  isAdapted(file: TreebankFile): boolean {
    return this.lastTerms.get(file)?.analyzer.adaptation !== undefined;
  }

  /** Those of sentences that have been edited meanwhile are dropped. */
  record(file: TreebankFile, results: ReadonlyMap<Sentence, Judged>): void {
    if (file.lifetime.signal.aborted) return;
    const present = [...results].filter(([sentence]) => file.find(sentence));
    for (const [sentence, { outcome, terms, stamp }] of present) {
      const kept = 'result' in outcome ? { result: this.shared.in(outcome.result) } : outcome;
      this.count(file, sentence, -1);
      this.judged.set(sentence, { outcome: kept, terms, stamp });
      this.lastTerms.set(file, terms);
      this.count(file, sentence, 1);
    }
    this.changed.fire({ file, sentences: present.map(([sentence]) => sentence) });
  }

  private count(file: TreebankFile, sentence: Sentence, weight: 1 | -1): void {
    const judged = this.judged.get(sentence);
    if (!judged || !('result' in judged.outcome)) return;
    // The model agrees with its own guesses, which says nothing of how well it fits.
    if (weight > 0 && this.reviews.of(file).unreviewed(sentence, ARC).length > 0)
      this.guessed.add(sentence);
    else if (!this.guessed.delete(sentence))
      this.tallyOf(file, judged.terms).add(sentence, judged.outcome.result, weight);
  }

  private tallyOf(file: TreebankFile, terms: Terms | undefined): Tally {
    const scope = terms?.analyzer.source.index ? file : file.treebank;
    const tally = this.tallies.get(scope) ?? new Tally();
    this.tallies.set(scope, tally);
    return tally;
  }
}
