import type { Sentence } from '../../conllu/sentence';
import { headwordOf, type Lexicon } from '../../lexicon/lexicon';
import { usesOf } from '../../lexicon/polls';
import { wordsOfToken } from './joints';

/** How a form is nearly always split into words. */
export interface UsualSplit {
  /** In lower case. */
  readonly forms: readonly string[];
  readonly count: number;
  /** The uses of the form as one word. */
  readonly whole: number;
}

const LEAST_ODDS = 20;
/** A form that is one word more often than this is taken for a homograph, as French ‘des’ is. */
const MOST_WHOLE = 2;

/** Knows the forms that are multiword tokens in all but a use or two. The lexicon has those uses. */
export class SplitTokens {
  /** By a token's headword, then by its words with tabs between. */
  private readonly splits = new Map<string, Map<string, number>>();
  private readonly usual = new Map<string, UsualSplit>();
  private readonly stale = new Set<string>();

  constructor(private readonly lexicon: Lexicon) {}

  add(sentence: Sentence, weight: 1 | -1): void {
    for (const row of sentence.rows) {
      if (row.kind !== 'multiword' && this.splits.size === 0) continue;
      const headword = headwordOf(row.form);
      if (row.kind === 'multiword') {
        const words = wordsOfToken(sentence, row)
          .map(({ form }) => headwordOf(form))
          .join('\t');
        const counts = this.splits.get(headword) ?? new Map<string, number>();
        const count = (counts.get(words) ?? 0) + weight;
        if (count > 0) this.splits.set(headword, counts.set(words, count));
        else counts.delete(words);
      }
      if (this.splits.has(headword)) this.stale.add(headword);
    }
  }

  /** Each step gives the sentences in which a whole form is now judged otherwise. */
  *reconsider(): Generator<readonly Sentence[]> {
    for (const headword of this.stale) {
      this.stale.delete(headword);
      const analyses = this.lexicon.analysesOf(headword);
      const whole = usesOf(analyses);
      const counts = [...(this.splits.get(headword) ?? [])];
      if (counts.length === 0) this.splits.delete(headword);
      const total = counts.reduce((sum, [, count]) => sum + count, whole);
      const [words, count = 0] =
        counts.find(([, count]) => count >= LEAST_ODDS * (total - count)) ?? [];
      const wasUsual = this.usual.delete(headword);
      if (words && whole > 0 && whole <= MOST_WHOLE)
        this.usual.set(headword, { forms: words.split('\t'), count, whole });
      yield wasUsual || this.usual.has(headword) ? analyses.flatMap(({ uses }) => uses) : [];
    }
  }

  of(form: string): UsualSplit | undefined {
    return this.usual.size > 0 ? this.usual.get(headwordOf(form)) : undefined;
  }
}
