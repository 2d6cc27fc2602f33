import type { PlacedSentence } from '../conllu/sentence';
import { byScore, type Finding } from '../findings/finding';
import type { Outlook } from '../findings/learning/learner';
import { copyKey } from './state/copies';
import type { FindingIndex } from './state/finding-index';
import type { Treebank, TreebankFile } from './state/treebank';
import type { Workspace } from './workspace';

export interface FileFinding extends Finding {
  readonly file: TreebankFile;
}

/** A finding with what the decisions have made of it. It is no copy, since there are very many. */
export interface Scored extends Outlook {
  readonly file: TreebankFile;
  readonly finding: Finding;
}

/** Each file with those of its sentences that are no copy of an earlier one. */
export function distinctSentences(treebank: Treebank): [TreebankFile, PlacedSentence[]][] {
  const met = new Set<number>();
  const isNew = ({ sentence }: PlacedSentence): boolean =>
    met.size < met.add(copyKey(sentence)).size;
  return treebank.orderedFiles.map((file) => [file, file.document.sentences.filter(isNew)]);
}

/**
 * The words of a judged treebank that deserve a look, in no order.
 * @param index Of the depth `review`.
 */
export function worthReviewing(
  { learned }: Workspace,
  treebank: Treebank,
  index: FindingIndex,
): Scored[] {
  const learner = learned.of(treebank);
  const met = new Set<number>();
  const found: Scored[] = [];
  for (const file of treebank.orderedFiles) {
    for (const { placed, findings } of index.bySentence(file)) {
      if (met.size === met.add(copyKey(placed.sentence)).size) continue;
      const first = found.length;
      for (const finding of findings) {
        if (finding.kinship && !learner.isConvention(finding))
          addOncePerTangle(found, first, { file, finding, ...learner.outlookOf(finding) });
      }
    }
  }
  return found;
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
