import { countLeading } from '../conllu/bisection';
import { DETECTORS } from './detectors';
import { UNCERTAIN_ATTACHMENT, UNLIKELY_ATTACHMENT } from './detectors/attachments';
import type { Finding } from './finding';
import type { Fit, Judgement } from './judgement';
import { followsGuidelines } from './ranking';
import { SMALLEST_BUDGET, type Thresholds } from './thresholds';

interface Totals {
  readonly fit: { judged: number; errors: number; [other: string]: number };
  /** The surprisals of the unlikely doubts, from the greatest down. */
  readonly unlikely: number[];
}

/** What a treebank's own counts would underline. */
export interface Counts {
  readonly words: number;
  /** From the greatest down. */
  readonly strongScores: readonly number[];
}

const NO_COUNTS: Counts = { words: 0, strongScores: [] };
/** Stands among the codes for all that counts support. */
const COUNTED = '';

/**
 * Decides which doubts of a treebank are worth a mark. It keeps running totals, so a judgement comes
 * and goes at no cost for the size of the treebank.
 */
export class Verdicts {
  private readonly totals = new Map<string, Totals>();

  constructor(
    readonly thresholds: Thresholds,
    private readonly counts: () => Counts = () => NO_COUNTS,
  ) {}

  /** @param weight -1 takes back a judgement that was added. */
  add({ assessments }: Judgement, weight: 1 | -1 = 1): void {
    for (const { code, model } of DETECTORS) {
      const assessment = assessments[code];
      if (!model || !assessment) continue;
      const { fit, unlikely } = this.totalsOf(code);
      for (const [name, count] of Object.entries(assessment.fit))
        fit[name] = (fit[name] ?? 0) + weight * count;
      for (const doubt of assessment.doubts) {
        if (!model.isUnlikely(doubt, this.thresholds)) continue;
        const index = countAbove(unlikely, doubt.surprisal);
        if (weight > 0) unlikely.splice(index, 0, doubt.surprisal);
        else unlikely.splice(index, 1);
      }
    }
  }

  fitOf(code: string): Fit {
    return this.totalsOf(code).fit;
  }

  /** Words that have a head. */
  get annotated(): number {
    return this.fitOf(UNLIKELY_ATTACHMENT).judged;
  }

  /** Why underlines would mislead on this treebank, or null when the parser fits well enough. */
  get poorFit(): string | null {
    return this.misfitOf(UNLIKELY_ATTACHMENT);
  }

  /** The codes of the detectors whose model does not fit. None does if the parser does not. */
  get misfits(): Set<string> {
    const { poorFit } = this;
    return new Set(
      DETECTORS.flatMap(({ code, model }) =>
        model && (poorFit ?? this.misfitOf(code)) ? code : [],
      ),
    );
  }

  /** All that the detectors take from the totals: which models fit, and whether the guidelines are followed. */
  get trust(): boolean[] {
    const fits = DETECTORS.map(({ code }) => this.misfitOf(code) === null);
    return [followsGuidelines(this.fitOf(UNLIKELY_ATTACHMENT)), ...fits];
  }

  misfitOf(code: string): string | null {
    return (
      DETECTORS.find((detector) => detector.code === code)?.model?.misfit(this.fitOf(code)) ?? null
    );
  }

  /** Unlikely attachments that the budget leaves unmarked. */
  get overBudget(): number {
    const { unlikely } = this.totalsOf(UNLIKELY_ATTACHMENT);
    const cutOff = this.cutOffs().get(UNLIKELY_ATTACHMENT) ?? -Infinity;
    return this.poorFit ? 0 : unlikely.length - countAbove(unlikely, cutOff);
  }

  /** Tells whether a finding is marked, by the totals as they are now. */
  admission(): (finding: Finding) => boolean {
    const cutOffs = this.cutOffs();
    const passes = (code: string, score: number): boolean =>
      score > (cutOffs.get(code) ?? -Infinity);
    return ({ code, support, surprisal = support ? -Infinity : Infinity }) =>
      passes(code, surprisal) || (support?.isStrong === true && passes(COUNTED, support.score));
  }

  /**
   * For each detector, the surprisal of its first doubt over the budget, so that equal doubts fare
   * alike. Each gets what those before it have left, but up to half is kept for the counts.
   */
  private cutOffs(): Map<string, number> {
    const { poorFit } = this;
    const counts = this.counts();
    const cutOffs = new Map([[UNCERTAIN_ATTACHMENT, poorFit ? Infinity : -Infinity]]);
    let [words, spent] = [0, 0];
    for (const { code, model } of DETECTORS) {
      if (!model) continue;
      const { fit, unlikely } = this.totalsOf(code);
      words = Math.max(words, fit.judged);
      const whole = this.budgetFor(words);
      const budget = whole - Math.min(counts.strongScores.length, Math.floor(whole / 2));
      const cutOff =
        poorFit || model.misfit(fit)
          ? Infinity
          : (unlikely[Math.max(budget - spent, 0)] ?? -Infinity);
      cutOffs.set(code, cutOff);
      spent += countAbove(unlikely, cutOff);
    }
    const left = this.budgetFor(Math.max(words, counts.words)) - spent;
    return cutOffs.set(COUNTED, counts.strongScores[left] ?? -Infinity);
  }

  private budgetFor(words: number): number {
    return Math.max(SMALLEST_BUDGET, Math.floor(this.thresholds.budget * words));
  }

  private totalsOf(code: string): Totals {
    const totals = this.totals.get(code) ?? { fit: { judged: 0, errors: 0 }, unlikely: [] };
    this.totals.set(code, totals);
    return totals;
  }
}

function countAbove(descending: readonly number[], bound: number): number {
  return countLeading(descending, (value) => value > bound);
}
