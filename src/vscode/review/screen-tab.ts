import * as vscode from 'vscode';
import type { ReviewScope } from '../../protocol/review-messages';
import type { ScreenEditor } from '../../service/features/screen/editor';
import { ReviewScreen } from '../../service/features/screen/screen';
import { commandId } from '../commands';
import { openWord } from '../documents';
import { loadPage } from '../inspector/page';
import type { Lens } from '../lens';
import { loadedDocument } from '../ranges';
import { addRule } from '../search/save-rule';

const VIEW_TYPE = 'treebankLens.reviewScreen';

/** There is at most one. A review lasts while it is open, and starts again after a reload. */
export class ScreenTab implements vscode.Disposable {
  readonly screen: ReviewScreen;
  private tab: vscode.WebviewPanel | undefined;
  private readonly subscriptions: vscode.Disposable[];

  constructor(private readonly lens: Lens) {
    const editor: ScreenEditor = {
      isShown: () => this.tab?.visible ?? false,
      inHand: () => lens.cursor.file,
      post: (message) => void this.tab?.webview.postMessage(message),
      open: (uri, line) => openWord(lens, uri, line),
      isUnsaved: (uri) => loadedDocument(uri)?.isDirty ?? false,
      save: async (uri) => void (await vscode.workspace.save(vscode.Uri.parse(uri))),
      saveRule: (file, rule) => addRule(lens, file, rule),
      adapt: ({ uri }) =>
        void openWord(lens, uri, 0).then(() => vscode.commands.executeCommand(commandId('adapt'))),
    };
    this.screen = new ReviewScreen(lens, editor);
    this.subscriptions = [
      this.screen,
      vscode.workspace.onDidSaveTextDocument(() => this.screen.act(() => {})),
      vscode.window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: async (tab, scope: ReviewScope | undefined) => {
          this.adopt(tab);
          void this.screen.start(scope ?? {});
        },
      }),
    ];
  }

  /** It takes the keyboard at once, so that no key meant for it is typed into a file. */
  open(scope: ReviewScope): Promise<void> {
    const options = { retainContextWhenHidden: true };
    const column = vscode.window.activeTextEditor?.viewColumn ?? vscode.ViewColumn.One;
    if (this.tab) this.tab.reveal();
    else this.adopt(vscode.window.createWebviewPanel(VIEW_TYPE, 'Review', column, options));
    return this.screen.start(scope);
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private adopt(tab: vscode.WebviewPanel): void {
    const { screen } = this;
    const { extensionUri } = this.lens.context;
    this.tab?.dispose();
    this.tab = tab;
    let wasVisible = tab.visible;
    tab.webview.onDidReceiveMessage((message) => screen.receive(message));
    tab.onDidChangeViewState(() => {
      if (tab.visible && !wasVisible) void screen.refresh();
      wasVisible = tab.visible;
    });
    tab.onDidDispose(() => {
      this.tab = undefined;
      void screen.stop();
    });
    tab.iconPath = vscode.Uri.joinPath(extensionUri, 'media', 'icon.png');
    loadPage(tab.webview, extensionUri, 'review');
  }
}
