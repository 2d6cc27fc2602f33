import * as vscode from 'vscode';
import type { Position } from '../../conllu/edits';
import type { PlacedSentence, Row, Span } from '../../conllu/sentence';
import { commandId } from '../commands';
import type { Lens } from '../lens';
import { Delayed } from '../pacing';
import { LANGUAGE, setting } from '../settings';
import { updateSetting } from '../validation/update-setting';
import type { TreebankFile } from '../state/treebank-file';
import { blocksBetween } from './cell-at';
import { layOutColumns, type Styled } from './column-layout';
import { ColumnStyles } from './column-styles';
import { headHints, showsHeadHints } from './head-hints';

/** Lines just off the screen are drawn too, so that a short scroll finds them aligned. */
const MARGIN_LINES = 40;
/** An extension cannot learn how wide an editor is, only whether it has the window to itself. */
const WIDTH_BEFORE_HEAD = { alone: 88, sideBySide: 36 };

/** Lines up the columns in view by widening their tabs. The text is not touched. */
export function registerAlignment(lens: Lens): vscode.Disposable[] {
  const alignment = new Alignment(lens);
  const redraw = new Delayed(10, () => alignment.draw());
  const toggle = (command: string, name: string): vscode.Disposable =>
    vscode.commands.registerCommand(commandId(command), () =>
      updateSetting(name, !setting(name, true)),
    );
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
    lens.files.onDidRegroup(redraw.soon),
    lens.validation.onDidChange(redraw.soon),
    vscode.window.onDidChangeVisibleTextEditors(redraw.soon),
    vscode.window.onDidChangeTextEditorVisibleRanges(redrawIfTreebank),
    vscode.window.onDidChangeTextEditorSelection(redrawIfTreebank),
    vscode.window.onDidChangeTextEditorOptions(redrawIfTreebank),
    vscode.window.tabGroups.onDidChangeTabGroups(restyle),
    vscode.workspace.onDidChangeConfiguration(restyle),
  ];
}

class Alignment implements vscode.Disposable {
  private readonly styles = new ColumnStyles();
  /** The tab size that each aligned document had before. */
  private readonly tabSizes = new WeakMap<
    vscode.TextDocument,
    vscode.TextEditorOptions['tabSize']
  >();
  /** In lines of the file, with the cursors and marks that the layout allowed for. */
  private layouts = new WeakMap<PlacedSentence, { key: string; parts: Styled[] }>();
  private edits: vscode.TextDocumentContentChangeEvent[] = [];

  constructor(private readonly lens: Lens) {}

  noteEdits(edits: readonly vscode.TextDocumentContentChangeEvent[]): void {
    this.edits = this.edits.concat(edits);
  }

  forgetLayouts(): void {
    this.layouts = new WeakMap();
  }

  draw(): void {
    const edits = this.edits.splice(0);
    const isWithinLines = edits.every(
      ({ range, text }) => range.isSingleLine && !text.includes('\n'),
    );
    const editedLines = new Set(edits.map(({ range }) => range.start.line));
    const isOn = setting('columns.align', true);
    for (const editor of vscode.window.visibleTextEditors) {
      const file = isOn ? this.lens.files.of(editor.document) : undefined;
      this.setTabSize(editor, file !== undefined);
      const parts = file ? this.partsInView(editor, file) : [];
      this.styles.draw(editor, parts, (line) => !isWithinLines || editedLines.has(line));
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

  private partsInView(editor: vscode.TextEditor, file: TreebankFile): Styled[] {
    const ranges = editor.visibleRanges;
    // Between the ranges lie folded sentences.
    const blocks = ranges.flatMap(({ start, end }, index) =>
      blocksBetween(
        file,
        start.line - (index === 0 ? MARGIN_LINES : 0),
        end.line + (index === ranges.length - 1 ? MARGIN_LINES : 0),
      ),
    );
    const first = (ranges[0]?.start.line ?? 0) - 2 * MARGIN_LINES;
    const last = (ranges.at(-1)?.end.line ?? 0) + 2 * MARGIN_LINES;
    const exposed = [
      ...editor.selections.flatMap(({ anchor, active }) => [anchor, active]),
      ...this.markedPlaces(file, first, last),
    ];
    return [...new Set(blocks)]
      .flatMap((placed) => this.layoutOf(placed, exposed, editor.document))
      .filter(({ line }) => line >= first && line <= last);
  }

  /** A squiggle in the hidden end of a cell could not be seen. */
  private markedPlaces(file: TreebankFile, first: number, last: number): Position[] {
    return (this.lens.validation.latest(file)?.violations ?? []).flatMap(
      ({ line, span, severity }) =>
        span && severity === 'error' && line >= first && line <= last
          ? { line, character: span.start }
          : [],
    );
  }

  /** @param exposed Places whose cells are shown whole. */
  private layoutOf(
    placed: PlacedSentence,
    exposed: readonly Position[],
    document: vscode.TextDocument,
  ): Styled[] {
    const { sentence, line: firstLine } = placed;
    const inside = exposed.filter(
      ({ line }) => line >= firstLine && line <= firstLine + sentence.lineCount,
    );
    const key = inside.map(({ line, character }) => `${line}:${character}`).join();
    const known = this.layouts.get(placed);
    if (known?.key === key) return known.parts;

    const hints = showsHeadHints(document) ? headHints(sentence) : undefined;
    const shortens = setting('columns.shorten', true);
    const isNarrow = shortens && vscode.window.tabGroups.all.length > 1;
    const parts = layOutColumns(sentence, {
      shortens,
      widthBeforeHead:
        setting('columns.widthBeforeHead', 0) ||
        WIDTH_BEFORE_HEAD[isNarrow ? 'sideBySide' : 'alone'],
      hintAfter: (row, column) =>
        hints?.get(row)?.column === column ? hints.get(row)?.text : undefined,
      staysWhole: (row: Row, { start, end }: Span) =>
        inside.some(
          ({ line, character }) =>
            line === firstLine + row.line && start <= character && character <= end,
        ),
    }).map((part) => ({ ...part, line: firstLine + part.line }));
    this.layouts.set(placed, { key, parts });
    return parts;
  }
}
