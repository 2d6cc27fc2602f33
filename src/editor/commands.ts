import * as vscode from 'vscode';
import type { Lens } from './lens';
import type { TreebankFile } from './state/treebank-file';

export function commandId(name: string): string {
  return `treebankLens.${name}`;
}

/** Registers a command that acts on the file in hand. */
export function commandOnFile(
  { cursor }: Lens,
  name: string,
  run: (file: TreebankFile, argument: unknown) => unknown,
): vscode.Disposable {
  return vscode.commands.registerCommand(commandId(name), (argument?: unknown) => {
    const { file } = cursor;
    return file
      ? run(file, argument)
      : void vscode.window.showInformationMessage('Open a CoNLL-U file first.');
  });
}
