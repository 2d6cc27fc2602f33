import * as vscode from 'vscode';
import { cellSpan } from '../../conllu/cells';
import type { Column, Row, Sentence } from '../../conllu/sentence';
import { shorten } from '../../drawing/text';
import type { Lens } from '../lens';
import { cellRange } from '../ranges';
import { LANGUAGE, onSettingsChanged, setting } from '../settings';
import { blocksBetween } from './cell-at';
import { widthOf } from './text-width';

const WIDEST_HINT = 14;

export interface HeadHint {
  readonly head: Row;
  readonly text: string;
  /** The cell that it follows: DEPREL, so that it pushes neither HEAD nor DEPREL out of view. */
  readonly column: Column;
}

export function registerHeadHints({ files }: Lens): vscode.Disposable[] {
  const changed = new vscode.EventEmitter<void>();
  const provider: vscode.InlayHintsProvider = {
    onDidChangeInlayHints: changed.event,
    provideInlayHints(document, { start, end }) {
      const file = files.of(document);
      if (!file || !setting('columns.headHints', true)) return [];
      return blocksBetween(file, start.line, end.line).flatMap((placed) =>
        [...headHints(placed.sentence)].flatMap(([word, { head, text, column }]) => {
          const line = placed.line + word.line;
          if (line < start.line || line > end.line) return [];
          const label = new vscode.InlayHintLabelPart(text);
          label.location = new vscode.Location(document.uri, cellRange(placed, head, 'form'));
          const hint = new vscode.InlayHint(cellRange(placed, word, column).end, [label]);
          return Object.assign(hint, { paddingLeft: true });
        }),
      );
    },
  };
  return [
    changed,
    vscode.languages.registerInlayHintsProvider(LANGUAGE, provider),
    onSettingsChanged(['columns.headHints'], () => changed.fire()),
  ];
}

const hintsBySentence = new WeakMap<Sentence, Map<Row, HeadHint>>();

/** For each word that is attached to another. */
export function headHints(sentence: Sentence): ReadonlyMap<Row, HeadHint> {
  let hints = hintsBySentence.get(sentence);
  if (hints) return hints;
  hintsBySentence.set(sentence, (hints = new Map()));
  const byId = new Map(sentence.words.map((word) => [word.id, word]));
  for (const word of sentence.words) {
    const head = byId.get(word.head);
    if (!head?.form) continue;
    const text = shorten(head.form, (part) => widthOf(part) <= WIDEST_HINT);
    hints.set(word, { head, text, column: cellSpan(sentence, word, 'deprel') ? 'deprel' : 'head' });
  }
  return hints;
}

export function showsHeadHints(document: vscode.TextDocument): boolean {
  const enabled = vscode.workspace.getConfiguration('editor', document).get('inlayHints.enabled');
  return setting('columns.headHints', true) && /^(on|true)/.test(String(enabled));
}
