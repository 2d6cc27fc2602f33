import * as vscode from 'vscode';
import type { PlacedSentence } from '../conllu/sentence';
import type { Service } from '../service/service';
import type { Spot, TreebankFile } from '../service/state/treebank';
import { cellRange, uriOf } from './ranges';
import { LANGUAGE } from './settings';
import { textColumn, textTabs } from './tabs';

/** Where the user is working: the cursor of the last CoNLL-U editor, even while the panel has the focus. */
export class Cursor implements vscode.Disposable {
  private editor: vscode.TextEditor | undefined;
  private recalled: vscode.TextDocument | undefined;
  private readonly moved = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable[];

  /** Also fires when the text under the cursor may have changed. */
  readonly onDidMove = this.moved.event;

  constructor(
    service: Service,
    private readonly fileOf: (document: vscode.TextDocument) => TreebankFile | undefined,
  ) {
    this.onDidMove(() =>
      service.moveCursor(
        this.editor && { uri: this.editor.document.uri.toString(), line: this.line },
      ),
    );
    const follow = (): void => {
      const { activeTextEditor, visibleTextEditors } = vscode.window;
      const stillShown = visibleTextEditors.find(
        ({ document }) => document === this.editor?.document,
      );
      const candidates = [activeTextEditor, stillShown, ...visibleTextEditors, this.editor];
      this.editor = candidates.find(
        (editor) => editor?.document.languageId === LANGUAGE && !editor.document.isClosed,
      );
      if (this.recalled?.isClosed) this.recalled = undefined;
      this.moved.fire();
    };
    follow();
    this.subscriptions = [
      vscode.window.onDidChangeActiveTextEditor(follow),
      vscode.window.onDidChangeVisibleTextEditors(follow),
      vscode.window.onDidChangeTextEditorSelection(
        ({ textEditor }) => textEditor === this.editor && this.moved.fire(),
      ),
      service.onDidRegroup(follow),
      service.onDidEdit((file) => file === this.file && this.moved.fire()),
    ];
  }

  get file(): TreebankFile | undefined {
    const document = this.editor?.document ?? this.recalled;
    return document && this.fileOf(document);
  }

  get line(): number {
    return this.editor?.selection.active.line ?? 0;
  }

  get spot(): Spot | undefined {
    return this.file?.spotAt(this.line);
  }

  /** Puts the cursor on a word's HEAD cell, or at the start of the sentence. */
  async moveTo(
    file: TreebankFile,
    placed: PlacedSentence,
    word: number | null,
    { preserveFocus = isPanelFocused() } = {},
  ): Promise<void> {
    const row = word === null ? undefined : placed.sentence.words[word - 1];
    const position = row
      ? cellRange(placed, row, 'head').start
      : new vscode.Position(placed.line, 0);
    const shown = vscode.window.visibleTextEditors.find((editor) => editor === this.editor);
    const editor = await vscode.window.showTextDocument(uriOf(file), {
      viewColumn: shown?.viewColumn ?? textColumn(this.editor?.viewColumn),
      preserveFocus,
    });
    editor.selection = new vscode.Selection(position, position);
    const lineStart = position.with({ character: 0 });
    editor.revealRange(
      new vscode.Range(lineStart, position),
      vscode.TextEditorRevealType.InCenterIfOutsideViewport,
    );
    this.editor = editor;
    this.moved.fire();
  }

  /** Brings back the file that the panel showed before a reload, if it can still be opened. */
  async recall(uri: vscode.Uri): Promise<void> {
    if (textTabs().some((tab) => String(tab.uri) === String(uri)))
      this.recalled = await vscode.workspace.openTextDocument(uri).then(undefined, () => undefined);
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }
}

/** Taking the focus from the panel would send its next one-letter command into the treebank. */
function isPanelFocused(): boolean {
  return vscode.window.tabGroups.activeTabGroup.activeTab?.input instanceof vscode.TabInputWebview;
}
