import type { PlacedSentence, Sentence } from '../../../conllu/sentence';
import type { Uri } from '../../../host/uri';
import type { Exported, Notice, PanelAction, ShownHighlight } from '../../../protocol/messages';
import type { Event } from '../../events';
import type { Spot, TreebankFile } from '../../state/treebank';

/** What the panel needs of the editor that shows it. */
export interface PanelEditor {
  readonly cursor: {
    readonly spot: Spot | undefined;
    readonly line: number;
    /** Also fires when the text under it may have changed. */
    readonly onDidMove: Event;
    moveTo(
      file: TreebankFile,
      placed: PlacedSentence,
      word: number | null,
      options: { preserveFocus: true },
    ): Promise<void>;
  };
  readonly overlays: {
    readonly highlight: (ShownHighlight & { readonly sentence: Sentence }) | undefined;
    readonly onDidChange: Event;
  };
  /** Gives the panel the focus. */
  reveal(): void;
  /** Puts the cursor back in the file that was shown before a reload, if it is still open. */
  recall(uri: Uri): Promise<void>;
  save(uri: Uri): PromiseLike<unknown>;
  /** Runs the command of that name. */
  run(action: PanelAction): PromiseLike<unknown>;
  /** Undefined if the user cancels. */
  export(spot: Spot, figure: Exported): Promise<Notice | undefined>;
}
