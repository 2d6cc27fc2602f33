import * as vscode from 'vscode';
import type { Alignment } from '../../service/features/typing/alignment';
import { Delayed } from '../../service/pacing';
import { command } from '../commands';
import type { Lens } from '../lens';
import { LANGUAGE, setting, updateSetting } from '../settings';
import { ColumnStyles } from './column-styles';
import { showsHeadHints } from './head-hints';

/** An extension cannot learn how wide an editor is, only whether it has the window to itself. */
const WIDTH_BEFORE_HEAD = { alone: 88, sideBySide: 36 };

/** Lines up the columns in view by widening their tabs. The text is not touched. */
export function registerAlignment(lens: Lens): vscode.Disposable[] {
  const alignment = new AlignedEditors(lens);
  const redraw = new Delayed(10, () => alignment.draw());
  const toggle = (id: string, name: string): vscode.Disposable =>
    command(id, () => updateSetting(name, !setting(name, true)));
  const redrawIfTreebank = ({ textEditor }: { textEditor: vscode.TextEditor }): void => {
    if (textEditor.document.languageId === LANGUAGE) redraw.soon();
  };
  const restyle = (): void => {
    alignment.forgetLayouts();
    redraw.soon();
  };
  redraw.soon();
  return [
    alignment,
    redraw,
    toggle('toggleAlignment', 'columns.align'),
    toggle('toggleShortening', 'columns.shorten'),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (document.languageId !== LANGUAGE) return;
      alignment.noteEdits(contentChanges);
      redraw.soon();
    }),
    lens.onDidRegroup(redraw.soon),
    lens.onDidValidate(redraw.soon),
    vscode.window.onDidChangeVisibleTextEditors(redraw.soon),
    vscode.window.onDidChangeTextEditorVisibleRanges(redrawIfTreebank),
    vscode.window.onDidChangeTextEditorSelection(redrawIfTreebank),
    vscode.window.onDidChangeTextEditorOptions(redrawIfTreebank),
    vscode.window.tabGroups.onDidChangeTabGroups(restyle),
    vscode.workspace.onDidChangeConfiguration(restyle),
  ];
}

class AlignedEditors implements vscode.Disposable {
  private readonly styles = new ColumnStyles();
  /** The tab size that each aligned document had before. */
  private readonly tabSizes = new WeakMap<
    vscode.TextDocument,
    vscode.TextEditorOptions['tabSize']
  >();
  /** Null where it is off. Reading settings would take as long as laying out a sentence. */
  private alignments = new WeakMap<vscode.TextDocument, Alignment | null>();
  private edits: vscode.TextDocumentContentChangeEvent[] = [];

  constructor(private readonly lens: Lens) {}

  noteEdits(edits: readonly vscode.TextDocumentContentChangeEvent[]): void {
    this.edits = this.edits.concat(edits);
  }

  forgetLayouts(): void {
    this.alignments = new WeakMap();
  }

  draw(): void {
    const edits = this.edits.splice(0);
    const isWithinLines = edits.every(
      ({ range, text }) => range.isSingleLine && !text.includes('\n'),
    );
    const editedLines = new Set(edits.map(({ range }) => range.start.line));
    for (const editor of vscode.window.visibleTextEditors) {
      const { document, visibleRanges, selections } = editor;
      const file = this.lens.fileOf(document);
      const sentences =
        file &&
        this.alignmentOf(document)?.inView(
          file,
          visibleRanges.map(({ start, end }) => [start.line, end.line]),
          selections.flatMap(({ anchor, active }) => [anchor, active]),
        );
      this.setTabSize(editor, sentences !== undefined);
      this.styles.draw(editor, sentences ?? [], (line) => !isWithinLines || editedLines.has(line));
    }
  }

  dispose(): void {
    this.styles.dispose();
  }

  private setTabSize({ document, options }: vscode.TextEditor, isAligned: boolean): void {
    if (isAligned && options.tabSize !== 1) {
      this.tabSizes.set(document, options.tabSize);
      options.tabSize = 1;
    } else if (!isAligned && this.tabSizes.has(document)) {
      options.tabSize = this.tabSizes.get(document);
      this.tabSizes.delete(document);
    }
  }

  private alignmentOf(document: vscode.TextDocument): Alignment | null | undefined {
    if (!this.alignments.has(document))
      this.alignments.set(document, newAlignment(this.lens, document));
    return this.alignments.get(document);
  }
}

function newAlignment(lens: Lens, document: vscode.TextDocument): Alignment | null {
  if (!setting('columns.align', true)) return null;
  const shortens = setting('columns.shorten', true);
  const isNarrow = shortens && vscode.window.tabGroups.all.length > 1;
  return lens.alignment({
    showsHints: showsHeadHints(document),
    shortens,
    widthBeforeHead:
      setting('columns.widthBeforeHead', 0) || WIDTH_BEFORE_HEAD[isNarrow ? 'sideBySide' : 'alone'],
  });
}
