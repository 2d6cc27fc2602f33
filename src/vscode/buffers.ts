import * as vscode from 'vscode';
import type { Buffers } from '../service/features/search/rewrites';
import { uriOf, workspaceEdit } from './ranges';

export const buffers: Buffers = {
  load: (uri) => vscode.workspace.openTextDocument(uriOf({ uri })).then(undefined, () => undefined),
  // As a refactoring, closed files are saved rather than each opened in a tab.
  apply: (changes) =>
    vscode.workspace.applyEdit(workspaceEdit(...changes), { isRefactoring: true }),
};
