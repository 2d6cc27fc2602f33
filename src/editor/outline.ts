import * as vscode from 'vscode';
import { metadata, sentenceText, type PlacedSentence } from '../conllu/sentence';
import type { Lens } from './lens';
import { asLabel } from './plain-text';
import { LANGUAGE } from './settings';

const LONGEST_NAME = 80;

/** Folding and the outline, by sentence. */
export function registerOutline({ files }: Lens): vscode.Disposable[] {
  const sentencesOf = (document: vscode.TextDocument): readonly PlacedSentence[] =>
    files.of(document)?.document.sentences ?? [];
  return [
    vscode.languages.registerFoldingRangeProvider(LANGUAGE, {
      provideFoldingRanges: (document) => sentencesOf(document).map(foldingRange),
    }),
    vscode.languages.registerDocumentSymbolProvider(LANGUAGE, {
      provideDocumentSymbols: (document) => sentencesOf(document).map(symbol),
    }),
  ];
}

/** From the `# text` line where there is one, so that a folded sentence can still be read. */
function foldingRange(placed: PlacedSentence): vscode.FoldingRange {
  const text = placed.sentence.comments.find(({ source }) => /^#\s*text\s*=/.test(source));
  return new vscode.FoldingRange(placed.line + (text?.line ?? 0), rangeOf(placed).end.line);
}

function symbol(placed: PlacedSentence): vscode.DocumentSymbol {
  const text = sentenceText(placed.sentence);
  const name = `${placed.number}  ${text.length > LONGEST_NAME ? `${text.slice(0, LONGEST_NAME).toWellFormed()}…` : text}`;
  const range = rangeOf(placed);
  const detail = metadata(placed.sentence, 'sent_id') ?? '';
  return new vscode.DocumentSymbol(
    asLabel(name),
    asLabel(detail),
    vscode.SymbolKind.String,
    range,
    range.with({ end: range.start }),
  );
}

function rangeOf({ sentence: { rows }, line }: PlacedSentence): vscode.Range {
  const last = rows[rows.length - 1];
  return new vscode.Range(line, 0, line + last.line, last.source.length);
}
