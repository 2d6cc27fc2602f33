import * as vscode from 'vscode';

/** FORM, LEMMA, FEATS, HEAD and DEPREL. */
const COLUMNS = [1, 2, 5, 6, 7];

/** The end of a cell, in one of `count` places that are spread over the file and the columns. */
export function placeToType(
  document: vscode.TextDocument,
  place: number,
  count: number,
): vscode.Position {
  let line = Math.floor((place / count) * document.lineCount);
  while (!/^\d+\t/.test(document.lineAt(line).text)) line++;
  const cells = document.lineAt(line).text.split('\t', COLUMNS[place % COLUMNS.length] + 1);
  return new vscode.Position(line, cells.join('\t').length);
}
