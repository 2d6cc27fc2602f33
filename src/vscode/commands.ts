import * as vscode from 'vscode';
import type { Spot, TreebankFile } from '../service/state/treebank';
import type { Lens } from './lens';
import { reportingFailure, tell } from './messages';

export function commandId(name: string): string {
  return `treebankLens.${name}`;
}

/** Registers a command. One that fails says why, and one that is cancelled says nothing. */
export function command(name: string, run: (...args: never[]) => unknown): vscode.Disposable {
  return vscode.commands.registerCommand(commandId(name), (...args: never[]) =>
    reportingFailure(() => run(...args)),
  );
}

/** Registers a command that acts on the file in hand. */
export function commandOnFile(
  { cursor }: Lens,
  name: string,
  run: (file: TreebankFile, argument: unknown, more: unknown) => unknown,
): vscode.Disposable {
  return command(name, (argument: unknown, more: unknown) =>
    cursor.file ? run(cursor.file, argument, more) : tell('Open a CoNLL-U file first.'),
  );
}

/** Registers a command that acts on the word on the line that it is given, or else under the cursor. */
export function commandOnWord(
  lens: Lens,
  name: string,
  run: (spot: Spot & { readonly word: number }, more: unknown) => unknown,
): vscode.Disposable {
  return commandOnFile(lens, name, (file, line, more) => {
    const spot = file.spotAt(typeof line === 'number' ? line : lens.cursor.line);
    return spot?.word
      ? run({ ...spot, word: spot.word }, more)
      : tell('Put the cursor on a word’s line first.');
  });
}

const REHEARSAL = Symbol('rehearsal');

/**
 * Registers a command that keeps its place among fast keys: see `Intents`. VS Code delays the first
 * use of each command, so that a later key could overtake it. That use is spent here.
 */
export function commandInTurn(
  { intents }: Lens,
  name: string,
  intent: () => Promise<boolean> | boolean,
): vscode.Disposable {
  const registered = command(
    name,
    (argument: unknown) => argument === REHEARSAL || intents.run(async () => intent()),
  );
  void runCommand(name, REHEARSAL);
  return registered;
}

export function runCommand(name: string, ...args: unknown[]): Thenable<unknown> {
  return vscode.commands.executeCommand(commandId(name), ...args);
}

/** Gives the setter of a key for the `when` clauses in package.json. Only a change is sent to the workbench. */
export function contextKey(name: string): (value: boolean) => void {
  let last = false;
  return (value) => {
    if (value !== last) void vscode.commands.executeCommand('setContext', commandId(name), value);
    last = value;
  };
}
