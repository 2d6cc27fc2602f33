import { cachedByIdentity } from '../conllu/identity-cache';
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
  readonly code: string;
}

export function fileFindingOf({ finding, ...scored }: Scored): FileFinding {
  return { ...finding, ...scored };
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
      let tangles: Map<number, number> | undefined;
      for (const brief of briefsOf(findings)) {
        if (learner.isConvention(brief)) continue;
        const { finding, code, tangle } = brief;
        const { chance, score } = learner.outlookOf(brief);
        // Of the findings of one tangle, the likeliest stands for all.
        const at = (tangle && tangles?.get(tangle)) ?? found.length;
        if (tangle) (tangles ??= new Map()).set(tangle, at);
        if (at === found.length || score > found[at].score)
          found[at] = { file, finding, code, chance, score };
      }
    }
  }
  return found;
}

/** What the queue reads of each finding after every decision. Findings come in so many shapes that reading them is slow. */
const briefsOf = cachedByIdentity((findings: readonly Finding[]) =>
  findings.flatMap((finding) => {
    const { code, prior, kinship, tangle, signs: { agreed = 0, punctuation = 0 } = {} } = finding;
    return kinship ? { finding, code, prior, kinship, tangle, signs: { agreed, punctuation } } : [];
  }),
);

/** The highest first. Only those that are asked for are sorted. */
export function highest(scored: readonly Scored[], most: number): Scored[] {
  let best: Scored[] = [];
  let least = -Infinity;
  for (const one of scored) {
    if (one.score <= least || best.push(one) <= 2 * most) continue;
    best = best.sort(byScore).slice(0, most);
    least = best.at(-1)?.score ?? Infinity;
  }
  return best.sort(byScore).slice(0, most);
}
