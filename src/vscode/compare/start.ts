import { describeSummary } from '../../service/features/comparing';
import type { OtherSide } from '../../service/state/comparisons';
import type { TreebankFile } from '../../service/state/treebank';
import { runCommand } from '../commands';
import type { Lens } from '../lens';
import { tell } from '../messages';

export async function startComparing(
  { comparisons }: Lens,
  file: TreebankFile,
  other: OtherSide | undefined,
): Promise<void> {
  if (!other) return;
  const { summary } = await comparisons.start(file, other);
  tell(describeSummary(summary, other.name), {
    'List Sentences': summary.sentences.length > 0 && (() => runCommand('differingSentences')),
  });
}
