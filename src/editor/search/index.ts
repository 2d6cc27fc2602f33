import type * as vscode from 'vscode';

export function registerSearch(): vscode.Disposable[] {
  return [];
}
