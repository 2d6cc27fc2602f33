// Runs inside the extension host, for typing.ts.
import { writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';

/** In milliseconds of the main thread, from each key to the next or until all is quiet. */
export interface KeystrokeCosts {
  withinWord: number[];
  beforePause: number[];
}

const PLACES = 20;
const KEYS_IN_WORD = 6;
const KEY_INTERVAL_MS = 100;
/** FORM, LEMMA, FEATS, HEAD and DEPREL. */
const COLUMNS = [1, 2, 5, 6, 7];

/** Types a word and takes it back, in cells of each kind all through the file. */
export async function run(): Promise<void> {
  const folder = (vscode.workspace.workspaceFolders ?? [])[0].uri;
  const editor = await vscode.window.showTextDocument(vscode.Uri.joinPath(folder, 'en_ewt.conllu'));
  while (vscode.languages.getDiagnostics(editor.document.uri).length === 0) await sleep(200);
  // The first analysis of the file, on the worker threads.
  await untilQuiet(() => milliseconds(process.cpuUsage()), 3000, 40);

  const costs: KeystrokeCosts = { withinWord: [], beforePause: [] };
  for (let place = 0; place < PLACES; place++) {
    const cursor = endOfCell(editor.document, place / PLACES, COLUMNS[place % COLUMNS.length]);
    editor.selection = new vscode.Selection(cursor, cursor);
    editor.revealRange(editor.selection);
    await untilMainThreadIsQuiet();
    await press(costs, 'type', { text: 'x' });
    await press(costs, 'deleteLeft');
  }
  writeFileSync(vscode.Uri.joinPath(folder, 'costs.json').fsPath, JSON.stringify(costs));
}

async function press(costs: KeystrokeCosts, command: string, argument?: object): Promise<void> {
  for (let key = 1; key <= KEYS_IN_WORD; key++) {
    const start = mainThreadTime();
    await Promise.all([vscode.commands.executeCommand(command, argument), sleep(KEY_INTERVAL_MS)]);
    const isLast = key === KEYS_IN_WORD;
    if (isLast) await untilMainThreadIsQuiet();
    costs[isLast ? 'beforePause' : 'withinWord'].push(mainThreadTime() - start);
  }
}

function endOfCell(document: vscode.TextDocument, share: number, column: number): vscode.Position {
  let line = Math.floor(share * document.lineCount);
  while (!/^\d+\t/.test(document.lineAt(line).text)) line++;
  const cells = document.lineAt(line).text.split('\t', column + 1);
  return new vscode.Position(line, cells.join('\t').length);
}

/** No work is put off for longer than this window. An idle host uses about a millisecond of it. */
function untilMainThreadIsQuiet(): Promise<void> {
  return untilQuiet(mainThreadTime, 700, 4);
}

async function untilQuiet(clock: () => number, windowMs: number, mostMs: number): Promise<void> {
  for (let before = -Infinity; clock() - before > mostMs; await sleep(windowMs)) before = clock();
}

/** code-server has its own Node, which is newer than the types. */
function mainThreadTime(): number {
  return milliseconds(
    (process as unknown as { threadCpuUsage(): NodeJS.CpuUsage }).threadCpuUsage(),
  );
}

function milliseconds({ user, system }: NodeJS.CpuUsage): number {
  return (user + system) / 1000;
}
