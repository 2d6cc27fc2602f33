import type { ChangeResult } from '../../changes/commit';
import { applyOperation, planOperation } from '../../changes/operations';
import type { TreebankFile } from '../../state/treebank';
import type { Lines } from '../../state/view';
import type { Workspace } from '../../workspace';
import { ENHANCED_PROMPTS } from './enhanced-prompts';
import type { Ask, EditPrompt } from './prompt';
import { WORD_PROMPTS } from './word-prompts';

/** By the names of their commands. */
export const PROMPTS: Readonly<Record<string, EditPrompt>> = {
  ...WORD_PROMPTS,
  ...ENHANCED_PROMPTS,
};

/** Asks what an operation on the selected rows of the cursor's sentence needs, and carries it out. */
export async function promptAndApply(
  workspace: Workspace,
  file: TreebankFile,
  { cursor, selected: [first, last] }: { cursor: number; selected: Lines },
  prompt: EditPrompt,
  ask: Ask,
): Promise<ChangeResult> {
  const placed = file.document.sentenceNear(cursor);
  if (!placed) return { refusal: 'There is no sentence here.' };
  const { sentence } = placed;
  const answer = await prompt({
    sentence,
    rows: sentence.rows.filter(
      ({ line }) => placed.line + line >= first && placed.line + line <= last,
    ),
    ask,
    refusalOf(operation) {
      const result = planOperation(file, placed, operation);
      return 'refusal' in result ? result.refusal : undefined;
    },
  });
  if (typeof answer === 'string') return { refusal: answer };
  return answer ? applyOperation(workspace, { file, placed }, answer) : { notes: [] };
}
