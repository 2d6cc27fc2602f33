import * as vscode from 'vscode';
import type { LinkedLine } from '../service/linked-line';
import { command, commandId } from './commands';

/** Shows plain text that cannot be edited, with links. Each title is one document. */
export class Reports<Target> implements vscode.Disposable {
  private readonly shown = new Map<
    string,
    { lines: readonly LinkedLine<Target>[]; follow: (target: Target) => unknown }
  >();
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  private readonly registrations: vscode.Disposable;

  /** @param origin The title of the command that makes them, since none outlasts a reload. */
  constructor(
    private readonly scheme: string,
    origin: string,
  ) {
    const following = `followLink.${scheme}`;
    const linesOf = (uri: vscode.Uri): readonly LinkedLine<Target>[] =>
      this.shown.get(String(uri))?.lines ?? [{ text: `Run ${origin} again to see this report.` }];
    const linksIn = (uri: vscode.Uri): vscode.DocumentLink[] =>
      linesOf(uri).flatMap(({ link }, line) => {
        // VS Code decodes the query once more before it reads the arguments.
        const query = encodeURIComponent(JSON.stringify([String(uri), link?.target]));
        const target = vscode.Uri.from({ scheme: 'command', path: commandId(following), query });
        return link ? { range: new vscode.Range(line, 0, line, link.length), target } : [];
      });
    this.registrations = vscode.Disposable.from(
      this.changed,
      command(following, (uri: string, target: Target) => this.shown.get(uri)?.follow(target)),
      vscode.workspace.registerTextDocumentContentProvider(scheme, {
        onDidChange: this.changed.event,
        provideTextDocumentContent: (uri) =>
          linesOf(uri).reduce((all, { text }) => `${all}${text}\n`, ''),
      }),
      vscode.languages.registerDocumentLinkProvider(
        { scheme },
        { provideDocumentLinks: ({ uri }) => linksIn(uri) },
      ),
    );
  }

  async show(
    title: string,
    lines: readonly LinkedLine<Target>[],
    follow: (target: Target) => unknown,
  ): Promise<void> {
    const uri = vscode.Uri.from({ scheme: this.scheme, path: `/${title}.txt` });
    this.shown.set(String(uri), { lines, follow });
    this.changed.fire(uri);
    await vscode.window.showTextDocument(uri, { preview: false });
  }

  dispose(): void {
    this.registrations.dispose();
  }
}
