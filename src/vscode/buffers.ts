import * as vscode from 'vscode';
import { asLabel } from '../service/escape-markdown';
import type { Buffers } from '../service/features/search/rewrites';
import { uriOf, workspaceEdit } from './ranges';

export const buffers: Buffers = {
  load: (uri) => vscode.workspace.openTextDocument(uriOf({ uri })).then(undefined, () => undefined),
  // As a refactoring, closed files are saved rather than each opened in a tab.
  apply: (changes) => applyEdit(workspaceEdit(...changes), { isRefactoring: true }),
};

/**
 * VS Code lets an extension edit a document that is marked read-only, and then neither saves it nor
 * asks before closing it. The only sign of the mark is that the document does not become dirty.
 */
export async function applyEdit(
  edit: vscode.WorkspaceEdit,
  metadata?: vscode.WorkspaceEditMetadata,
): Promise<boolean> {
  const [changed, dirtied] = [new Set<vscode.TextDocument>(), new Set<vscode.TextDocument>()];
  const listening = vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
    if (contentChanges.length > 0 && edit.has(document.uri)) changed.add(document);
    if (document.isDirty || document.isUntitled) dirtied.add(document);
  });
  try {
    return await vscode.workspace.applyEdit(edit, metadata);
  } finally {
    listening.dispose();
    for (const { uri } of [...changed].filter((document) => !dirtied.has(document))) {
      const message = `${vscode.workspace.asRelativePath(uri)} is read-only, so this change will be lost when it closes. To keep it, use Save As.`;
      void vscode.window.showWarningMessage(asLabel(message));
    }
  }
}
