import * as vscode from 'vscode';
import { TREEBANK_GLOB } from '../conllu/treebanks';
import { REVIEW_FILE } from '../decisions/format';
import { folderOf, nameOf, type Uri } from '../host/uri';
import { RULE_FILE_NAME } from '../search/rule-matches';
import { Delayed } from '../service/pacing';
import { MOST_EDITS } from '../service/state/documents';
import type { Lines } from '../service/state/view';
import type { Lens } from './lens';
import { textOf } from './ranges';
import { onSettingsChanged, settingValues } from './settings';
import { watchFiles, watchFolder } from './watching';

/** Tells the service what happens to documents, files and settings, and what is on screen. */
export function registerSync(lens: Lens): vscode.Disposable[] {
  const { window, workspace } = vscode;
  const show = (): void => {
    const visible = new Map<Uri, Lines[]>();
    for (const { document, visibleRanges } of window.visibleTextEditors) {
      const uri = lens.fileOf(document)?.uri;
      const lines = visibleRanges.map(({ start, end }): Lines => [start.line, end.line]);
      if (uri) visible.set(uri, [...(visible.get(uri) ?? []), ...lines]);
    }
    lens.show(visible);
  };
  const showing = new Delayed(0, show);
  showing.soon();
  return [
    showing,
    window.onDidChangeVisibleTextEditors(showing.soon),
    window.onDidChangeTextEditorVisibleRanges(show),
    // Changing a document's language closes and opens it.
    workspace.onDidOpenTextDocument(showing.soon),
    workspace.onDidChangeTextDocument((event) => edit(lens, event)),
    workspace.onDidCloseTextDocument(({ uri }) => {
      const file = lens.fileAt(uri.toString());
      if (file?.isOpen) lens.closed(file);
      else if (isRuleFile(uri)) lens.reloadRules();
    }),
    workspace.onDidSaveTextDocument((document) => {
      const file = lens.fileAt(document.uri.toString());
      if (file?.isOpen) return lens.saved(file);
      // Save As fills a document that nobody has shown yet, and closes the original a moment later.
      const copy = lens.couldInherit(textOf(document)) && lens.fileOf(document);
      if (copy) void lens.inherit(copy);
    }),
    workspace.onDidRenameFiles(async ({ files }) => {
      for (const { oldUri, newUri } of files) await lens.renamed(String(oldUri), String(newUri));
    }),
    onSettingsChanged([], () => lens.configure(settingValues())),
    ...[TREEBANK_GLOB, `**/{${REVIEW_FILE},${RULE_FILE_NAME}}`].map((glob) =>
      watchFiles(glob, lens.changedOnDisk),
    ),
    watchExternalScores(lens),
  ];
}

function edit(
  lens: Lens,
  { document, contentChanges, reason }: vscode.TextDocumentChangeEvent,
): void {
  if (isRuleFile(document.uri) && contentChanges.length > 0) return lens.reloadRules();
  const file = lens.fileAt(document.uri.toString());
  if (!file?.isOpen) return void (file && lens.fileOf(document));
  const hadCarriageReturns = file.document.blocks[0]?.sentence.source.includes('\r\n') ?? false;
  const changedLineEnds =
    document.lineCount > 1 && hadCarriageReturns !== (document.eol === vscode.EndOfLine.CRLF);
  const cause = !reason
    ? 'typing'
    : reason === vscode.TextDocumentChangeReason.Undo
      ? 'undo'
      : 'redo';
  if (changedLineEnds || contentChanges.length > MOST_EDITS)
    lens.replaced(file, textOf(document), cause);
  else if (contentChanges.length > 0)
    lens.edited(
      file,
      contentChanges.map(({ range: { start, end }, text }) => ({ start, end, text })),
      cause,
    );
}

function isRuleFile(uri: vscode.Uri): boolean {
  return uri.path.endsWith(RULE_FILE_NAME) && nameOf(uri.toString()) === RULE_FILE_NAME;
}

/** They may lie outside the workspace, so each of their folders has a watcher of its own. */
function watchExternalScores(lens: Lens): vscode.Disposable {
  const watchers = new Map<Uri, vscode.Disposable>();
  const update = (): void => {
    const wanted = new Set(lens.externalSources.map(folderOf));
    for (const [folder, watcher] of watchers)
      if (!wanted.delete(folder) && watchers.delete(folder)) watcher.dispose();
    for (const folder of wanted) watchers.set(folder, watchFolder(folder, lens.changedOnDisk));
  };
  return vscode.Disposable.from(lens.onDidRegroup(update), lens.onDidChangeSource(update), {
    dispose: () => watchers.forEach((watcher) => watcher.dispose()),
  });
}
