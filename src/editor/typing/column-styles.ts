import * as vscode from 'vscode';
import type { Styled } from './column-layout';

/** The room that the editor leaves before an inlay hint: a third of the font size, rounded down. */
const HINT_PADDING = 'round(down, 1em / 3, 1px)';

/** Draws a layout with decorations: one type for each look, made on first need. */
export class ColumnStyles implements vscode.Disposable {
  private readonly types = new Map<string, vscode.TextEditorDecorationType>();
  /** For each editor, the ranges that each look was last given, as text. */
  private readonly drawn = new WeakMap<vscode.TextEditor, Map<string, string>>();

  /** Sends only the looks whose ranges differ, and those on `editedLines`, which the editor has moved. */
  draw(
    editor: vscode.TextEditor,
    parts: readonly Styled[],
    isEdited: (line: number) => boolean,
  ): void {
    const byLook = new Map<string, Styled[]>();
    for (const part of parts) {
      const look = this.lookOf(part);
      if (!byLook.get(look)?.push(part)) byLook.set(look, [part]);
    }
    const before = this.drawn.get(editor);
    const now = new Map<string, string>();
    for (const [look, type] of this.types) {
      const group = byLook.get(look) ?? [];
      const places = group.map(({ line, start, end }) => `${line}:${start}-${end}`).join();
      now.set(look, places);
      if (places === (before?.get(look) ?? '') && !group.some(({ line }) => isEdited(line)))
        continue;
      editor.setDecorations(
        type,
        group.map(({ line, start, end }) => new vscode.Range(line, start, line, end)),
      );
    }
    this.drawn.set(editor, now);
  }

  dispose(): void {
    for (const type of this.types.values()) type.dispose();
  }

  private lookOf(part: Styled): string {
    const style = styleOf(part);
    const look = `${style.letterSpacing} ${style.textDecoration}`;
    if (!this.types.has(look)) {
      const rangeBehavior = vscode.DecorationRangeBehavior.ClosedClosed;
      this.types.set(
        look,
        vscode.window.createTextEditorDecorationType({ ...style, rangeBehavior }),
      );
    }
    return look;
  }
}

/**
 * Any `letterSpacing` makes the editor measure the line instead of counting its characters, which
 * keeps the cursor and the squiggles in place. `textDecoration` is the only way to further CSS.
 */
function styleOf(part: Styled): vscode.DecorationRenderOptions {
  switch (part.kind) {
    case 'gap': {
      const padding = part.afterHint ? ` - ${HINT_PADDING}` : '';
      return { letterSpacing: `calc(${part.extra + 2 * part.wide}ch - ${part.wide}em${padding})` };
    }
    case 'box':
      return {
        letterSpacing: 'normal',
        textDecoration: `none; display: inline-block; min-width: ${part.width}ch`,
      };
    case 'hidden':
      return {
        letterSpacing: 'normal',
        textDecoration: 'none; font-size: 0',
        before: { contentText: '…', color: new vscode.ThemeColor('editorCodeLens.foreground') },
      };
  }
}
