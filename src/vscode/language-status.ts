import * as vscode from 'vscode';
import { commandId } from './commands';
import { LANGUAGE } from './settings';

/** An item behind the `{}` in the status bar, with a link to the settings of this name. */
export function languageStatus(setting: string, name: string): vscode.LanguageStatusItem {
  const id = commandId(setting);
  const command = { title: 'Settings', command: 'workbench.action.openSettings', arguments: [id] };
  return Object.assign(vscode.languages.createLanguageStatusItem(id, LANGUAGE), { name, command });
}
