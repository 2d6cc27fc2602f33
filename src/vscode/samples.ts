import * as vscode from 'vscode';
import { command } from './commands';
import { openUntitled } from './documents';
import type { Lens } from './lens';

export function registerSamples(lens: Lens): vscode.Disposable[] {
  return [
    command('openSample', () => openSample(lens, 'sample.conllu')),
    command('openTemperatureSample', () =>
      openSample(lens, 'figure-2.conllu', 'figure-2.scores.jsonl'),
    ),
  ];
}

/** Opens an untitled copy, which is the user's to change. */
async function openSample(lens: Lens, name: string, scores?: string): Promise<void> {
  const uriOf = (file: string): vscode.Uri =>
    vscode.Uri.joinPath(lens.context.extensionUri, 'media', 'samples', file);
  const content = new TextDecoder().decode(await vscode.workspace.fs.readFile(uriOf(name)));
  await openUntitled(lens, content, async (file) => {
    if (scores) await lens.chooseSource(file, uriOf(scores).toString());
  });
}
