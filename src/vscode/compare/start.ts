import { describeSummary } from '../../service/features/comparing/versions';
import type { OtherSide } from '../../service/state/comparisons';
import type { TreebankFile } from '../../service/state/treebank';
import { runCommand } from '../commands';
import type { Lens } from '../lens';
import { tell } from '../messages';

export async function startComparing(
  lens: Lens,
  file: TreebankFile,
  other: OtherSide | undefined,
): Promise<void> {
  if (!other) return;
  const { summary } = await lens.startComparison(file, other);
  tell(describeSummary(summary, other.name), {
    'List Sentences': summary.sentences.length > 0 && (() => runCommand('differingSentences')),
  });
}
