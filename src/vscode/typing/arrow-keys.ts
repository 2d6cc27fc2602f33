import * as vscode from 'vscode';
import { command, contextKey } from '../commands';
import type { Lens } from '../lens';
import { onSettingsChanged, setting } from '../settings';
import { cellAt, placeInColumn } from '../../service/features/typing/cell-at';

/** The place in a column that the cursor keeps to, for as long as it stays where it was put. */
interface Goal {
  readonly column: string;
  readonly offset: number;
  readonly cursor: vscode.Position;
}

/**
 * The editor moves up and down by counting characters, which in aligned rows lands in another
 * column. These commands keep to the column. They have the keys only while the cursor is in a row.
 */
export function registerArrowKeys(lens: Lens): vscode.Disposable[] {
  let goal: Goal | undefined;
  const setInAlignedRow = contextKey('inAlignedRow');

  const goalIn = ({ document, selection: { active } }: vscode.TextEditor): Goal | undefined => {
    if (goal?.cursor.isEqual(active)) return goal;
    const file = lens.fileOf(document);
    const cell = file && cellAt(file, active);
    return (
      cell?.row && {
        column: cell.column,
        offset: active.character - cell.span.start,
        cursor: active,
      }
    );
  };

  const move = (step: 1 | -1): unknown => {
    const editor = vscode.window.activeTextEditor;
    const from = editor && goalIn(editor);
    const file = editor && lens.fileOf(editor.document);
    if (!file || !from) return vscode.commands.executeCommand(step > 0 ? 'cursorDown' : 'cursorUp');

    const line = lineBeside(editor, step);
    const to = new vscode.Position(line, placeInColumn(file, line, from));
    goal = { ...from, cursor: to };
    editor.selection = new vscode.Selection(to, to);
    return editor.revealRange(editor.selection);
  };

  const claimKeys = (): void => {
    const editor = vscode.window.activeTextEditor;
    setInAlignedRow(!!editor && setting('columns.align', true) && !!goalIn(editor));
  };
  return [
    command('cellAbove', () => move(-1)),
    command('cellBelow', () => move(1)),
    lens.cursor.onDidMove(claimKeys),
    onSettingsChanged(['columns.align'], claimKeys),
  ];
}

/** Steps over folded lines, which lie between the visible ranges. */
function lineBeside(
  { selection, visibleRanges, document }: vscode.TextEditor,
  step: 1 | -1,
): number {
  const line = Math.min(Math.max(selection.active.line + step, 0), document.lineCount - 1);
  const after = visibleRanges.findIndex(({ start }) => start.line > line);
  const isFolded = after > 0 && visibleRanges[after - 1].end.line < line;
  if (!isFolded) return line;
  return step > 0 ? visibleRanges[after].start.line : visibleRanges[after - 1].end.line;
}
