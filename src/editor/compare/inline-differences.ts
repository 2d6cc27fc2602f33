import * as vscode from 'vscode';
import type { SentenceComparison } from '../../analysis/comparison';
import { describeSide } from '../../analysis/comparison-probabilities';
import type { PlacedSentence } from '../../conllu/sentence';
import type { Lens } from '../lens';
import { Delayed } from '../pacing';
import { comparisonsOf } from './comparisons';
import type { FileComparison } from './file-comparison';

/** Writes both sides after each differing line of the sentence under the cursor. */
export function registerInlineDifferences(lens: Lens): vscode.Disposable[] {
  const comparisons = comparisonsOf(lens);
  const decoration = vscode.window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new vscode.ThemeColor('diffEditor.insertedLineBackground'),
    after: { color: new vscode.ThemeColor('editorCodeLens.foreground'), margin: '0 0 0 2em' },
  });
  let asking = new AbortController();
  let isShowing = false;

  const update = new Delayed(80, async () => {
    asking.abort();
    const { signal } = (asking = new AbortController());
    const { spot } = lens.cursor;
    const comparison = spot && comparisons.of(spot.file);
    if (!comparison && !isShowing) return;
    const notes = comparison
      ? notesOf(comparison, spot.placed, await comparison.weighed(spot.placed, signal))
      : [];
    if (signal.aborted) return;
    isShowing = notes.length > 0;
    for (const editor of vscode.window.visibleTextEditors)
      editor.setDecorations(decoration, editor.document === spot?.file.textDocument ? notes : []);
  });
  return [
    decoration,
    update,
    lens.cursor.onDidMove(update.soon),
    lens.sources.onDidChange(update.soon),
    comparisons.onDidChange(update.soon),
  ];
}

function notesOf(
  comparison: FileComparison,
  { sentence, line: firstLine }: PlacedSentence,
  result: SentenceComparison,
): vscode.DecorationOptions[] {
  const note = (line: number, contentText: string): vscode.DecorationOptions => ({
    range: new vscode.Range(firstLine + line, 0, firstLine + line, 0),
    renderOptions: { after: { contentText } },
  });
  if (result.reason) return [note(0, result.reason)];
  return result.differences
    .filter((difference) => !comparison.isKept(result, difference))
    .map(({ word, mine, theirs }) =>
      note(
        sentence.words[word - 1].line,
        `${comparison.other.name}: ${describeSide(sentence, theirs)} · here: ${describeSide(sentence, mine)}`,
      ),
    );
}
