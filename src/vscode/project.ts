import * as vscode from 'vscode';
import { commandId } from './commands';
import { setting, updateSetting } from './settings';

export const SILENCE = commandId('silenceCode');

export function registerProject(): vscode.Disposable[] {
  return [
    vscode.commands.registerCommand(SILENCE, (code: string) =>
      updateSetting('validation.ignore', [...setting<string[]>('validation.ignore', []), code], {
        inWorkspace: vscode.workspace.workspaceFolders !== undefined,
      }),
    ),
  ];
}
