import * as vscode from 'vscode';
import type { Asking, Delivery, Page, PageName, Pages, Presenter } from '../protocol/channel';
import type { PageEditor } from '../service/pages/outcome';
import { openWord } from './documents';
import type { Lens } from './lens';
import { reportingFailure } from './messages';
import { loadPage } from './page-html';

/** VS Code stores these with the window's layout. */
const VIEW_TYPES: Record<PageName, string> = {
  panel: 'treebankLens.inspector',
  review: 'treebankLens.reviewScreen',
  lexicon: 'treebankLens.lexicon',
  search: 'treebankLens.searchView',
};

export function pageEditor(lens: Lens): PageEditor {
  return {
    open: (uri, line) => openWord(lens, uri, line),
    // Unlike the document's own `save`, this shows the file that an untitled one becomes.
    save: (uri) => vscode.workspace.save(vscode.Uri.parse(uri)),
    onDidSave: vscode.workspace.onDidSaveTextDocument,
  };
}

/** A place for one page, in a tab or the side bar. What is posted while it has none is lost. */
abstract class Frame<
  Name extends PageName,
  Holder extends vscode.WebviewPanel | vscode.WebviewView,
> implements Page<Name> {
  protected holder: Holder | undefined;

  /** @param present Called each time that the page is opened. */
  constructor(
    protected readonly lens: Lens,
    protected readonly name: Name,
    private readonly present: () => Presenter<Name>,
  ) {}

  get isOpen(): boolean {
    return this.holder !== undefined;
  }

  get isShown(): boolean {
    return this.holder?.visible ?? false;
  }

  post(...messages: Delivery<Name>): void {
    void this.holder?.webview.postMessage(messages);
  }

  protected connect(holder: Holder, onDidChange: vscode.Event<unknown>): void {
    this.holder = holder;
    const presenter = this.present();
    let wasShown = holder.visible;
    holder.webview.onDidReceiveMessage(async ({ request, serial }: Asking<Name>) => {
      const answer = await reportingFailure(() => presenter.receive(request));
      if (serial !== undefined)
        this.post({ type: 'answer', serial, ...(answer ?? { halts: true }) });
    });
    onDidChange(() => {
      if (holder.visible !== wasShown) presenter.setShown?.((wasShown = holder.visible));
    });
    holder.onDidDispose(() => {
      this.holder = undefined;
      presenter.dispose?.();
    });
    loadPage(holder.webview, this.lens.context.extensionUri, this.name);
  }
}

export class SideBarView<Name extends PageName> extends Frame<Name, vscode.WebviewView> {
  register(): vscode.Disposable {
    return vscode.window.registerWebviewViewProvider(VIEW_TYPES[this.name], {
      resolveWebviewView: (view) => this.connect(view, view.onDidChangeVisibility),
    });
  }

  async focus(): Promise<void> {
    await vscode.commands.executeCommand(`${VIEW_TYPES[this.name]}.focus`);
  }
}

/** It is never open twice. */
export class Tab<Name extends PageName> extends Frame<Name, vscode.WebviewPanel> {
  /** Brings back tabs after a reload, each when it is first shown. One that `find` disowns is closed. */
  static restoring<Name extends PageName>(
    name: Name,
    find: (kept: Partial<Pages[Name]['kept']>) => Promise<Tab<Name> | undefined>,
  ): vscode.Disposable {
    return vscode.window.registerWebviewPanelSerializer(VIEW_TYPES[name], {
      async deserializeWebviewPanel(panel, kept: Pages[Name]['kept'] | undefined) {
        const tab = await find(kept ?? {});
        if (tab && !tab.isOpen) tab.adopt(panel);
        else panel.dispose();
      },
    });
  }

  open(
    title: string,
    { viewColumn = vscode.ViewColumn.Active, preserveFocus = false, ...options }: TabOptions,
  ): void {
    if (this.holder) return this.holder.reveal(undefined, preserveFocus);
    // A tab from before a reload cannot be revealed until it has been shown, so a new one takes its place.
    const dormant = this.tabsTitled(title);
    const place = { viewColumn: dormant.at(0)?.group.viewColumn ?? viewColumn, preserveFocus };
    this.adopt(vscode.window.createWebviewPanel(VIEW_TYPES[this.name], title, place, options));
    void vscode.window.tabGroups.close(dormant, true);
  }

  /** With those from before a reload that have yet to be shown. */
  tabsTitled(title: string): vscode.Tab[] {
    return vscode.window.tabGroups.all
      .flatMap(({ tabs }) => tabs)
      .filter(
        ({ input, label }) =>
          input instanceof vscode.TabInputWebview &&
          input.viewType.endsWith(VIEW_TYPES[this.name]) &&
          label === title,
      );
  }

  private adopt(panel: vscode.WebviewPanel): void {
    panel.iconPath = vscode.Uri.joinPath(this.lens.context.extensionUri, 'media', 'icon.png');
    this.connect(panel, panel.onDidChangeViewState);
  }
}

interface TabOptions extends vscode.WebviewPanelOptions {
  readonly viewColumn?: vscode.ViewColumn;
  readonly preserveFocus?: boolean;
}
