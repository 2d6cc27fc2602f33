import type { Uri } from '../../../host/uri';
import type { TreebankFile } from '../../state/treebank';
import type { FamilyRule } from '../family';

/** What the review screen needs of the editor that shows it. */
export interface ScreenEditor {
  /** The file that the user is working in. */
  inHand(): TreebankFile | undefined;
  /** Puts the cursor on a line, counted from 0. */
  open(uri: Uri, line: number): Promise<void>;
  isUnsaved(uri: Uri): boolean;
  save(uri: Uri): Promise<void>;
  /** Adds it to the rule file that governs a file, and gives that file's name. */
  saveRule(file: TreebankFile, rule: FamilyRule): Promise<string>;
  adapt(file: TreebankFile): void;
}
