import * as vscode from 'vscode';
import { Delayed } from '../../service/pacing';
import type { Lens } from '../lens';
import { rangeOf } from '../ranges';

/** Sets the cells that the model filled in, and nobody has confirmed, in italics on a faint ground. */
export function registerUnreviewedMarks(lens: Lens): vscode.Disposable[] {
  const decoration = vscode.window.createTextEditorDecorationType({
    fontStyle: 'italic',
    backgroundColor: new vscode.ThemeColor('editor.wordHighlightBackground'),
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
  const hoverMessage = 'Filled in by the model, and not yet confirmed.';
  const marked = new WeakSet<vscode.TextEditor>();
  const update = new Delayed(60, () => {
    for (const editor of vscode.window.visibleTextEditors) {
      const file = lens.fileOf(editor.document);
      const guesses = file ? lens.guessesInView(file) : [];
      const marks = guesses.map((place) => ({ range: rangeOf(place), hoverMessage }));
      if (marks.length > 0 || marked.delete(editor)) editor.setDecorations(decoration, marks);
      if (marks.length > 0) marked.add(editor);
    }
  });
  update.soon();
  return [
    decoration,
    update,
    lens.onDidChangeMarks(update.soon),
    lens.onDidEdit(update.soon),
    lens.onDidRegroup(update.soon),
    lens.onDidScroll(update.soon),
  ];
}
