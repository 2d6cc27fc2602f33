import { LONGEST_PATH, visitPaths } from '../trees/paths';
import { universalPart } from '../trees/relations';
import { mostFrequentTree, sampleCount } from '../trees/samples';
import { isTree, type CountedTree, type Tree } from '../trees/tree';

/** How well paths of one length are predicted. `best`, `marginal` and `mcMap` are F1 scores. */
export interface PathScores {
  readonly length: number;
  /** The number of gold paths. */
  readonly gold: number;
  /** Of the paths of the one best tree. */
  readonly best: number;
  /** Of the paths whose share of the samples reaches `threshold`, at the best threshold. */
  readonly marginal: number;
  readonly threshold: number;
  /** Of the paths of the most frequent sample. */
  readonly mcMap: number;
  /** A point for each share that some path has, from the highest down. */
  readonly curve: readonly PrecisionRecall[];
  /** At a share of at least 0.9. */
  readonly highConfidence: PrecisionRecall;
  /** At a share of at least 0.1. */
  readonly lowConfidence: PrecisionRecall;
}

interface PrecisionRecall {
  readonly threshold: number;
  readonly precision: number;
  readonly recall: number;
}

interface LengthCounts {
  gold: number;
  readonly best: PredictionCounts;
  readonly mcMap: PredictionCounts;
  /** By a path's share of the samples, in `SHARE_STEPS`. */
  readonly byShare: Record<number, PredictionCounts>;
}

interface PredictionCounts {
  predicted: number;
  correct: number;
}

/** Shares are rounded down to ten-thousandths, which bounds the counts' size. */
const SHARE_STEPS = 10_000;

const [GOLD, BEST, MC_MAP, FIRST_SAMPLE] = [0, 1, 2, 3];

/** Dependency path prediction (Keith, Blodgett and O'Connor 2018), summed over sentences. */
export class PathEvaluation {
  private readonly state: readonly LengthCounts[] = Array.from({ length: LONGEST_PATH }, () => ({
    gold: 0,
    best: emptyTally(),
    mcMap: emptyTally(),
    byShare: {},
  }));

  /** Relations are compared without their subtypes unless `subtypes` is set. */
  constructor(private readonly options: { readonly subtypes?: boolean } = {}) {}

  /** If the best tree or the samples have no relations, only heads are compared. */
  add(gold: Tree, best: Tree, samples: readonly CountedTree[]): void {
    const trees = [gold, best, mostFrequentTree(samples), ...samples];
    if (!trees.every(({ heads }) => heads.length === gold.heads.length && isTree(heads, false))) {
      throw new RangeError('Paths can be compared only between trees over the same words.');
    }
    const compared = this.comparable(trees);
    // Nothing could match a gold relation that is not annotated yet.
    if (compared[GOLD].deprels?.includes('_')) return;
    const total = sampleCount(samples);
    visitPaths(compared, LONGEST_PATH, ({ steps }, holders) => {
      const counts = this.state[steps.length - 1];
      const correct = holders[0] === GOLD ? 1 : 0;
      counts.gold += correct;
      let sampled = 0;
      for (const holder of holders) {
        if (holder >= FIRST_SAMPLE) sampled += samples[holder - FIRST_SAMPLE].count;
        else if (holder === BEST) addTo(counts.best, { predicted: 1, correct });
        else if (holder === MC_MAP) addTo(counts.mcMap, { predicted: 1, correct });
      }
      if (sampled === 0) return;
      const share = Math.floor((sampled * SHARE_STEPS) / total);
      addTo((counts.byShare[share] ??= emptyTally()), { predicted: 1, correct });
    });
  }

  result(): PathScores[] {
    return this.state.map((counts, index) => score(index + 1, counts));
  }

  private comparable(trees: readonly Tree[]): readonly Tree[] {
    if (trees.some(({ deprels }) => !deprels))
      return trees.map(({ heads }) => ({ heads, deprels: null }));
    if (this.options.subtypes) return trees;
    return trees.map(({ heads, deprels }) => ({
      heads,
      deprels: deprels?.map(universalPart) ?? null,
    }));
  }
}

function score(length: number, { gold, best, mcMap, byShare }: LengthCounts): PathScores {
  const f1 = ({ predicted, correct }: PredictionCounts): number =>
    ratio(2 * correct, predicted + gold);
  const curve: PrecisionRecall[] = [];
  const above = emptyTally();
  let peak = { marginal: 0, threshold: 1 };
  // Integer keys are listed in ascending order.
  for (const [share, tally] of Object.entries(byShare).reverse()) {
    const threshold = Number(share) / SHARE_STEPS;
    addTo(above, tally);
    curve.push({
      threshold,
      precision: ratio(above.correct, above.predicted),
      recall: ratio(above.correct, gold),
    });
    if (f1(above) > peak.marginal) peak = { marginal: f1(above), threshold };
  }
  const pointAt = (threshold: number): PrecisionRecall => ({
    ...(curve.findLast((point) => point.threshold >= threshold) ?? { precision: 0, recall: 0 }),
    threshold,
  });
  return {
    length,
    gold,
    best: f1(best),
    ...peak,
    mcMap: f1(mcMap),
    curve,
    highConfidence: pointAt(0.9),
    lowConfidence: pointAt(0.1),
  };
}

function emptyTally(): PredictionCounts {
  return { predicted: 0, correct: 0 };
}

function addTo(tally: PredictionCounts, { predicted, correct }: PredictionCounts): void {
  tally.predicted += predicted;
  tally.correct += correct;
}

function ratio(part: number, whole: number): number {
  return whole > 0 ? part / whole : 0;
}
