import * as vscode from 'vscode';
import type { Uri } from '../host/uri';

/** Tells of each file that comes, changes or goes. */
export function watchFiles(
  pattern: vscode.GlobPattern,
  listener: (uri: Uri) => unknown,
): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(pattern);
  for (const event of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete])
    event((uri) => listener(String(uri)));
  return watcher;
}

/** Watches the files directly in a folder, which may lie outside the workspace. */
export function watchFolder(folder: Uri, listener: (uri: Uri) => unknown): vscode.Disposable {
  return watchFiles(new vscode.RelativePattern(vscode.Uri.parse(folder), '*'), listener);
}
