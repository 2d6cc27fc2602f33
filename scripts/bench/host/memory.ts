import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import * as vscode from 'vscode';
import type { Measurement } from '../../measuring/measurement';
import { placeToType } from './cells';
import { openUntilMarked, until, untilProcessIsQuiet } from './waiting';

const PLACES = 20;
const EDITS_A_PLACE = 50;
/** Long enough for validation and analysis to follow the edits. */
const PAUSE_MS = 500;
const CYCLES = 20;
/** V8 hands freed pages back to the system only when it has seen the thread idle for some time. */
const IDLE_MS = 40_000;

const { executeCommand } = vscode.commands;

/** Resident memory is that of the whole extension host: VS Code's own part, and every thread. */
export async function measure(treebank: vscode.Uri): Promise<Measurement[]> {
  const rows = await memoryAtRest('before activation');
  await openAndEdit(treebank, async (moment) => rows.push(...(await memoryAtRest(moment))));
  await close(treebank);
  rows.push(...(await memoryAtRest('closed')));

  for (let cycle = 0; cycle < CYCLES; cycle++) {
    await openUntilMarked(treebank);
    await close(treebank);
  }
  return [...rows, ...(await memoryAtRest(`opened and closed ${CYCLES} times more`))];
}

/** A function of its own, so that its hold on the document ends with it. */
async function openAndEdit(
  treebank: vscode.Uri,
  record: (moment: string) => Promise<unknown>,
): Promise<void> {
  const editor = await openUntilMarked(treebank);
  await executeCommand('treebankLens.openInspector');
  await record('EWT train open and analysed');

  // The first round has costs that come only once, so it is the second that shows a leak.
  for (const round of [1, 2]) {
    await editAllOver(editor);
    const edits = round * PLACES * EDITS_A_PLACE;
    if (editor.document.version <= edits) throw new Error('Some keys were lost.');
    await record(`after ${edits.toLocaleString('en')} edits`);
  }
  await sleep(IDLE_MS);
  await record(`${IDLE_MS / 1000} idle seconds later`);
  await editor.document.save();
}

async function editAllOver(editor: vscode.TextEditor): Promise<void> {
  for (let place = 0; place < PLACES; place++) {
    const start = placeToType(editor.document, place, PLACES);
    editor.selection = new vscode.Selection(start, start);
    editor.revealRange(editor.selection);
    const keys = Array.from({ length: EDITS_A_PLACE }, () => executeCommand('type', { text: 'x' }));
    await Promise.all(keys);
    await sleep(PAUSE_MS);
  }
}

async function close(treebank: vscode.Uri): Promise<void> {
  await executeCommand('workbench.action.closeAllEditors');
  await until(() => vscode.workspace.textDocuments.every(({ uri }) => uri.path !== treebank.path));
  await until(() => vscode.languages.getDiagnostics(treebank).length === 0);
}

async function memoryAtRest(moment: string): Promise<Measurement[]> {
  await untilProcessIsQuiet();
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
  await untilProcessIsQuiet();
  const { rss, heapUsed } = process.memoryUsage();
  return [
    { name: `${moment}: resident`, value: rss / 1e6, unit: 'MB' },
    { name: `${moment}: main thread’s heap`, value: heapUsed / 1e6, unit: 'MB' },
  ];
}
