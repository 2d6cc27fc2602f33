import * as vscode from 'vscode';
import { Delayed } from '../../service/pacing';
import type { Lens } from '../lens';
import { rangeOf } from '../ranges';

/** Writes all sides after each differing cell of the sentence under the cursor. */
export function registerInlineDifferences(lens: Lens): vscode.Disposable[] {
  const decoration = vscode.window.createTextEditorDecorationType({
    backgroundColor: new vscode.ThemeColor('diffEditor.insertedTextBackground'),
    after: { color: new vscode.ThemeColor('editorCodeLens.foreground'), margin: '0 1ch' },
  });
  let asking = new AbortController();
  let isShowing = false;

  const update = new Delayed(80, async () => {
    asking.abort();
    const { signal } = (asking = new AbortController());
    const { spot } = lens.cursor;
    const notes = spot ? await lens.notesToSettle(spot, signal) : [];
    if (signal.aborted || (notes.length === 0 && !isShowing)) return;
    isShowing = notes.length > 0;
    const options = notes.map((note) => ({
      range: rangeOf(note),
      renderOptions: { after: { contentText: note.text } },
    }));
    for (const editor of vscode.window.visibleTextEditors)
      editor.setDecorations(
        decoration,
        editor.document.uri.toString() === spot?.file.uri ? options : [],
      );
  });
  return [
    decoration,
    update,
    lens.cursor.onDidMove(update.soon),
    lens.onDidChangeSource(update.soon),
    lens.onDidChangeComparison(update.soon),
    lens.onDidChangeAdjudication(update.soon),
  ];
}
