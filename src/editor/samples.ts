import * as vscode from 'vscode';
import { commandId } from './commands';
import type { Lens } from './lens';
import { LANGUAGE } from './settings';

export function registerSamples(lens: Lens): vscode.Disposable[] {
  return [
    vscode.commands.registerCommand(commandId('openSample'), () =>
      openSample(lens, 'sample.conllu'),
    ),
    vscode.commands.registerCommand(commandId('openTemperatureSample'), () =>
      openSample(lens, 'figure-2.conllu', 'figure-2.scores.jsonl'),
    ),
  ];
}

/** Opens an untitled copy, which is the user's to change. */
async function openSample(
  { context, files, sources }: Lens,
  name: string,
  scores?: string,
): Promise<void> {
  const uriOf = (file: string): vscode.Uri =>
    vscode.Uri.joinPath(context.extensionUri, 'media', 'samples', file);
  const content = new TextDecoder().decode(await vscode.workspace.fs.readFile(uriOf(name)));
  const document = await vscode.workspace.openTextDocument({ language: LANGUAGE, content });
  const file = files.of(document);
  if (file && scores) await sources.imports.choose(file, uriOf(scores).toString());
  const editor = await vscode.window.showTextDocument(document, vscode.ViewColumn.One);
  await editor.edit((edit) => edit.setEndOfLine(vscode.EndOfLine.LF));
  await vscode.commands.executeCommand(commandId('openInspector'));
}
