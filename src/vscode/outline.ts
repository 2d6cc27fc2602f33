import * as vscode from 'vscode';
import { asLabel } from '../service/escape-markdown';
import type { Outline } from '../service/features/outline';
import { Delayed } from '../service/pacing';
import type { Lens } from './lens';
import { LANGUAGE } from './settings';

/** Folding and the outline, by sentence. */
export function registerOutline(lens: Lens): vscode.Disposable[] {
  const outline = lens.outline();
  const entriesOf = (document: vscode.TextDocument): ReturnType<Outline['of']> => {
    const file = lens.fileOf(document);
    return file ? outline.of(file) : [];
  };
  const register = (): vscode.Disposable =>
    vscode.Disposable.from(
      vscode.languages.registerFoldingRangeProvider(LANGUAGE, {
        provideFoldingRanges: (document) =>
          entriesOf(document).map(
            ([{ line }, { foldLine, lastLine }]) =>
              new vscode.FoldingRange(line + foldLine, line + lastLine),
          ),
      }),
      vscode.languages.registerDocumentSymbolProvider(LANGUAGE, {
        provideDocumentSymbols: (document) =>
          entriesOf(document).map(
            ([{ line, number }, { text, id, lastLine, lastCharacter }]) =>
              new vscode.DocumentSymbol(
                asLabel(`${number}  ${text}`),
                asLabel(id),
                vscode.SymbolKind.String,
                new vscode.Range(line, 0, line + lastLine, lastCharacter),
                new vscode.Range(line, 0, line, 0),
              ),
          ),
      }),
    );

  let [providers, windows] = [register(), ''];
  // A provider of symbols has no event for a change. The editor asks again when there is a new one.
  const follow = new Delayed(200, () => {
    const now = lens.openFiles.flatMap((file) => outline.windowOf(file)?.join() ?? []).join(' ');
    if (now === windows) return;
    const old = providers;
    [providers, windows] = [register(), now];
    old.dispose();
  });
  return [
    follow,
    lens.onDidScroll(follow.afterPause),
    lens.cursor.onDidMove(follow.afterPause),
    { dispose: () => providers.dispose() },
  ];
}
