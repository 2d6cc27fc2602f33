import * as vscode from 'vscode';
import { GUESSED } from '../../decisions/decision';
import { Delayed } from '../../service/pacing';
import type { TreebankFile } from '../../service/state/treebank';
import type { Lens } from '../lens';
import { cellRange } from '../ranges';

/** Lines beyond the screen that are marked too, so that scrolling shows no flicker. */
const MARGIN = 200;

/** Sets the cells that the model filled in, and nobody has confirmed, in italics on a faint ground. */
export function registerUnreviewedMarks(lens: Lens): vscode.Disposable[] {
  const decoration = vscode.window.createTextEditorDecorationType({
    fontStyle: 'italic',
    backgroundColor: new vscode.ThemeColor('editor.wordHighlightBackground'),
    rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
  });
  const marked = new WeakSet<vscode.TextEditor>();
  const update = new Delayed(60, () => {
    for (const editor of vscode.window.visibleTextEditors) {
      const file = lens.fileOf(editor.document);
      const marks = file ? marksIn(lens, file) : [];
      if (marks.length > 0 || marked.delete(editor)) editor.setDecorations(decoration, marks);
      if (marks.length > 0) marked.add(editor);
    }
  });
  update.soon();
  return [
    decoration,
    update,
    lens.reviews.onDidChange(update.soon),
    lens.files.onDidEdit(update.soon),
    lens.treebanks.onDidRegroup(update.soon),
    lens.view.onDidScroll(update.soon),
  ];
}

function marksIn({ reviews, view }: Lens, file: TreebankFile): vscode.DecorationOptions[] {
  const hoverMessage = 'Filled in by the model, and not yet confirmed.';
  const decisions = reviews.of(file);
  return view.blocksIn(file, MARGIN).flatMap((placed) =>
    GUESSED.flatMap((columns) =>
      decisions.unreviewed(placed.sentence, columns).map((word) => ({
        range: cellRange(placed, placed.sentence.words[word - 1], ...columns),
        hoverMessage,
      })),
    ),
  );
}
