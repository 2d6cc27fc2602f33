import { RANKING_DETECTORS } from '../../findings/detectors';
import { constructionsAmong, type Construction } from '../overview';
import { fileFindingOf, worthReviewing } from '../ranked';
import type { Treebank } from '../state/treebank';
import type { Workspace } from '../workspace';

/** Of a treebank that has just been checked for these kinds, and so is judged. */
export function constructionsOf(
  workspace: Workspace,
  treebank: Treebank,
  kinds: readonly string[],
): Construction[] {
  const detectors = RANKING_DETECTORS.filter(({ kind }) => kinds.includes(kind));
  if (detectors.length === 0) return [];
  const index = workspace.findings.index('review', detectors);
  const queue = worthReviewing(workspace, treebank, index)
    .map(fileFindingOf)
    .map((finding) => {
      const placed = finding.file.document.sentences[finding.sentence - 1];
      return { ...finding, placed, word: finding.word ?? 0 };
    });
  index.dispose();
  return constructionsAmong(workspace, queue);
}
