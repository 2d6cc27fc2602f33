import pLimit from 'p-limit';
import { counted } from '../../findings/wording';
import { nameOf, type Uri } from '../../host/uri';
import type { PageReply } from '../../protocol/channel';
import type { HistoryRequest, Notice } from '../../protocol/messages';
import type { ShownOutcome } from '../../protocol/preview';
import { omissionNotes, type ChangeResult } from '../changes/commit';
import type { Transaction } from '../changes/transaction';
import type { Disposable, Event } from '../events';
import type { Workspace } from '../workspace';

/** What a page that changes files needs of the editor that shows it. */
export interface PageEditor {
  /** Puts the cursor on a line, counted from 0. */
  open(uri: Uri, line: number): Promise<void>;
  save(uri: Uri): PromiseLike<unknown>;
  readonly onDidSave: Event<unknown>;
}

/** What has come of the actions on one page: the notice at its foot, its Undo button and its unsaved files. */
export class PageOutcome implements Disposable {
  /** The files that the page offers to save. */
  readonly files = new Set<Uri>();
  /** One request at a time, so that each acts on what the last one led to. */
  readonly inTurn = pLimit(1);
  private notice: Notice | undefined;
  private readonly own = new WeakSet<Transaction>();
  private reported: Transaction | undefined;
  private halts = false;
  private readonly listening: Disposable[];

  /** @param show Tells the page its state. */
  constructor(
    private readonly workspace: Workspace,
    private readonly editor: PageEditor,
    private readonly show: () => unknown,
  ) {
    const follow = (): unknown => this.inTurn.activeCount > 0 || this.act(() => {});
    this.listening = [workspace.changes.onDidChange(follow), editor.onDidSave(follow)];
  }

  get shown(): ShownOutcome {
    const { changes } = this.workspace;
    return {
      notice: this.reported && changes.isUndone(this.reported) ? null : (this.notice ?? null),
      canUndo: changes.last !== undefined && this.own.has(changes.last),
      unsavedFiles: this.unsaved.map(nameOf),
    };
  }

  /** Does some work in its turn, and shows the result. */
  act(work: () => unknown): Promise<PageReply> {
    return this.inTurn(async () => {
      this.halts = false;
      try {
        await work();
      } catch (error) {
        this.refuse((error as Error).message);
      }
      await this.show();
      return { halts: this.halts };
    });
  }

  /** @param leftOut Why some changes were not even tried. */
  async commit(
    transaction: Transaction,
    leftOut: readonly { message: string }[] = [],
  ): Promise<boolean> {
    if (transaction.changes.length === 0) return this.report({ refusal: 'Nothing is ticked.' }, '');
    const result = await this.workspace.changes.commit(transaction);
    if ('refusal' in result) return this.report(result, '');
    const { changed } = result;
    const sentences = counted(
      [...changed.values()].reduce((sum, count) => sum + count, 0),
      'sentence',
    );
    for (const uri of changed.keys()) this.files.add(uri);
    this.report(result, `Changed ${sentences} in ${counted(changed.size, 'file')}.`);
    for (const text of omissionNotes([...leftOut, ...result.leftOut])) this.add(text, true);
    return true;
  }

  /** Tells what came of a transaction that the page has just committed. False if it was refused. */
  report(result: ChangeResult, done: string): boolean {
    if ('refusal' in result) this.refuse(result.refusal);
    else {
      this.tell([done, ...result.notes].join(' '));
      this.reported = this.workspace.changes.last;
      if (this.reported) this.own.add(this.reported);
    }
    return !('refusal' in result);
  }

  async carryOut({ type }: HistoryRequest): Promise<void> {
    if (type === 'save') {
      for (const uri of this.unsaved) await this.editor.save(uri);
    } else this.replayed(await this.workspace.changes[type]());
  }

  /** Tells what came of an undo or a redo. False if it was refused. */
  replayed(result: ChangeResult): boolean {
    this.tell('refusal' in result ? result.refusal : result.notes.join(' '), 'refusal' in result);
    return !('refusal' in result);
  }

  refuse(reason: string): void {
    this.tell(`Nothing was changed. ${reason}`, true);
  }

  tell(text: string, isWarning = false): void {
    this.notice = this.reported = undefined;
    this.add(text, isWarning);
  }

  /** Goes on with the notice. A warning halts the keys that were typed ahead. */
  add(text: string, isWarning = false): void {
    this.halts ||= isWarning;
    this.notice = {
      text: `${this.notice?.text ?? ''} ${text}`.trim(),
      isWarning: isWarning || !!this.notice?.isWarning,
    };
  }

  dispose(): void {
    for (const listener of this.listening) listener.dispose();
  }

  private get unsaved(): Uri[] {
    return [...this.files].filter((uri) => this.workspace.host.editor?.isUnsaved(uri));
  }
}
