import type { CorrectionRule } from '../../features/review/repetition';
import type { TreebankFile } from '../../state/treebank';
import type { PageEditor } from '../outcome';

/** What the review screen needs of the editor that shows it. */
export interface ScreenEditor extends PageEditor {
  /** The file that the user is working in. */
  inHand(): TreebankFile | undefined;
  /** Adds it to the rule file that governs a file, and gives that file's name. */
  saveRule(file: TreebankFile, rule: CorrectionRule): Promise<string>;
  adapt(file: TreebankFile): void;
}
