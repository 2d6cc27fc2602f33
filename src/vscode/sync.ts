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
    lens.view.show(visible);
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
      const file = lens.files.get(uri.toString());
      if (file?.isOpen) lens.closed(file);
      else if (isRuleFile(uri)) lens.rules.reload();
    }),
    workspace.onDidSaveTextDocument((document) => {
      const file = lens.files.get(document.uri.toString());
      if (file?.isOpen) return lens.changes.saved(file);
      // Save As fills a document that nobody has shown yet, and closes the original a moment later.
      const copy = lens.reviews.couldInherit(textOf(document)) && lens.fileOf(document);
      if (copy) void lens.reviews.inherit(copy);
    }),
    workspace.onDidRenameFiles(async ({ files }) => {
      for (const { oldUri, newUri } of files)
        await lens.reviews.renamed(String(oldUri), String(newUri));
    }),
    onSettingsChanged([], () => lens.settings.update(settingValues())),
    ...[TREEBANK_GLOB, `**/{${REVIEW_FILE},${RULE_FILE_NAME}}`].map((glob) => watch(lens, glob)),
    watchExternalScores(lens),
  ];
}

function edit(
  lens: Lens,
  { document, contentChanges, reason }: vscode.TextDocumentChangeEvent,
): void {
  if (isRuleFile(document.uri) && contentChanges.length > 0) return lens.rules.reload();
  const file = lens.files.get(document.uri.toString());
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
    lens.files.setText(file, textOf(document), cause);
  else if (contentChanges.length > 0)
    lens.files.edit(
      file,
      contentChanges.map(({ range: { start, end }, text }) => ({ start, end, text })),
      cause,
    );
}

function isRuleFile(uri: vscode.Uri): boolean {
  return uri.path.endsWith(RULE_FILE_NAME) && nameOf(uri.toString()) === RULE_FILE_NAME;
}

function watch(lens: Lens, pattern: vscode.GlobPattern): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(pattern);
  for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete])
    event((uri) => lens.changedOnDisk(uri.toString()));
  return watcher;
}

/** They may lie outside the workspace, so each of their folders has a watcher of its own. */
function watchExternalScores(lens: Lens): vscode.Disposable {
  const watchers = new Map<Uri, vscode.Disposable>();
  const update = (): void => {
    const wanted = new Set(
      lens.files.open.flatMap((file) => lens.sources.external.candidatesFor(file).map(folderOf)),
    );
    for (const [folder, watcher] of watchers)
      if (!wanted.delete(folder) && watchers.delete(folder)) watcher.dispose();
    for (const folder of wanted)
      watchers.set(folder, watch(lens, new vscode.RelativePattern(vscode.Uri.parse(folder), '*')));
  };
  return vscode.Disposable.from(
    lens.treebanks.onDidRegroup(update),
    lens.sources.onDidChange(update),
    {
      dispose: () => watchers.forEach((watcher) => watcher.dispose()),
    },
  );
}
