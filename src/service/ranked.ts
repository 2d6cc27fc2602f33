import type { PlacedSentence } from '../conllu/sentence';
import { byScore, type Finding } from '../findings/finding';
import { copyKey } from './state/copies';
import type { FindingIndex } from './state/finding-index';
import type { Treebank, TreebankFile } from './state/treebank';
import type { Workspace } from './workspace';

export interface FileFinding extends Finding {
  readonly file: TreebankFile;
}

/** A finding with the score that the decisions have left it. It is no copy, since there are very many. */
export interface Scored {
  readonly file: TreebankFile;
  readonly finding: Finding;
  readonly score: number;
}

/** The queue is read one item at a time, so it can afford more than the underlines' least. */
const SHORTEST_QUEUE = 20;

/** Each file with those of its sentences that are no copy of an earlier one. */
export function distinctSentences(treebank: Treebank): [TreebankFile, PlacedSentence[]][] {
  const met = new Set<number>();
  const isNew = ({ sentence }: PlacedSentence): boolean =>
    met.size < met.add(copyKey(sentence)).size;
  return treebank.orderedFiles.map((file) => [file, file.document.sentences.filter(isNew)]);
}

/**
 * The words of a judged treebank that deserve a look, in no order. A model that fits badly adds none
 * of its own until it is adapted.
 * @param index Of the depth `review`.
 */
export function worthReviewing(
  { judgements, learned, settings }: Workspace,
  treebank: Treebank,
  index: FindingIndex,
  { isBudgeted = false } = {},
): Scored[] {
  if (treebank.files.size === 0) return [];
  const learner = learned.of(treebank);
  const met = new Set<number>();
  const found: Scored[] = [];
  let words = 0;
  for (const file of treebank.orderedFiles) {
    const verdicts = judgements.verdictsOf(file);
    const misfits = judgements.isAdapted(file) ? new Set() : verdicts.misfits;
    words = Math.max(words, verdicts.annotated, treebank.conventions.doubts.words);
    for (const { placed, findings } of index.bySentence(file)) {
      if (met.size === met.add(copyKey(placed.sentence)).size) continue;
      const first = found.length;
      for (const finding of findings) {
        if (!finding.columns || (!finding.support && misfits.has(finding.code))) continue;
        if (learner.isConvention(finding)) continue;
        const score = learner.scoreOf(finding) ?? 0;
        if (!finding.isDormant || score > (finding.score ?? 0))
          addOncePerTangle(found, first, { file, finding, score });
      }
    }
  }
  const budget = Math.floor(settings.of(treebank.orderedFiles[0]).thresholds.budget * words);
  return isBudgeted ? highest(found, Math.max(SHORTEST_QUEUE, budget)) : found;
}

/** @param first Where the findings of its sentence start. */
function addOncePerTangle(found: Scored[], first: number, scored: Scored): void {
  const { tangle } = scored.finding;
  let at = tangle === undefined ? found.length : first;
  while (at < found.length && found[at].finding.tangle !== tangle) at++;
  if (at === found.length || scored.score > found[at].score) found[at] = scored;
}

/** The highest first. Only those that are asked for are sorted. */
export function highest(scored: readonly Scored[], most: number): Scored[] {
  const scores = new Float64Array(scored.map(({ score }) => score));
  const least = most < scored.length ? scores.sort()[scored.length - most] : -Infinity;
  return scored
    .filter(({ score }) => score >= least)
    .sort(byScore)
    .slice(0, most);
}
