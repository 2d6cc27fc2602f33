import * as vscode from 'vscode';
import { omissionNotes, type ChangeResult, type Committed } from '../service/changes/commit';
import type { Direction } from '../service/changes/history';
import type { Transaction } from '../service/changes/transaction';
import { command, commandId, commandInTurn, contextKey } from './commands';
import type { Lens } from './lens';
import { mention, tell, warn } from './messages';

export const COMMIT = commandId('commit');

/** Undo and Redo for every action, and the command by which a quick fix makes its change. */
export function registerHistory(lens: Lens): vscode.Disposable[] {
  // Until the first transaction there is only typing, which is left to the editor's own keys.
  const setHasHistory = contextKey('hasHistory');
  return [
    lens.onDidChangeHistory(() => lens.lastAction && setHasHistory(true)),
    command('commit', async (transaction: Transaction) => report(await lens.commit(transaction))),
    ...(['undo', 'redo'] as const).map((direction) =>
      commandInTurn(lens, direction, () => replay(lens, direction)),
    ),
  ];
}

async function replay(lens: Lens, direction: Direction): Promise<boolean> {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  const focus = activeTextEditor && lens.fileOf(activeTextEditor.document)?.uri;
  const result = await lens[direction](focus, () => vscode.commands.executeCommand(direction));
  if ('refusal' in result) {
    (result.isAtEnd ? mention : warn)(result.refusal);
    return false;
  }
  const isInView = visibleTextEditors.some(({ document }) =>
    result.uris.includes(String(document.uri)),
  );
  for (const note of result.notes) (isInView ? mention : tell)(note);
  return true;
}

/** Says what came of a change, if there is anything to say. False if there was. */
export function report(result: ChangeResult | Committed): boolean {
  if ('refusal' in result) {
    warn(`Nothing was changed. ${result.refusal}`);
    return false;
  }
  const notes = [...result.notes, ...('leftOut' in result ? omissionNotes(result.leftOut) : [])];
  if (notes.length > 0) tell(notes.join(' '));
  return notes.length === 0;
}
