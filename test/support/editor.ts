import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';

export const extension = vscode.extensions.getExtension('treebank-lens.treebank-lens')!;

/** Writes a file into the suite's temporary workspace folder. */
export async function writeFile(name: string, text: string) {
  const uri = vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0].uri, name);
  await vscode.workspace.fs.writeFile(uri, new TextEncoder().encode(text));
  return uri;
}

/** Writes a file and shows it. Use a new name in each test: a closed document lingers. */
export async function openFile(name: string, text: string) {
  return vscode.window.showTextDocument(await writeFile(name, text));
}

/** Repeats assertions until they hold, and returns their result. */
export async function eventually<T>(check: () => T | PromiseLike<T>): Promise<T> {
  const deadline = Date.now() + 60_000;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

/** As choosing it in the list of quick fixes does. */
export async function take({ edit, command }: vscode.CodeAction) {
  if (edit) await vscode.workspace.applyEdit(edit);
  if (command) await vscode.commands.executeCommand(command.command, ...(command.arguments ?? []));
}
