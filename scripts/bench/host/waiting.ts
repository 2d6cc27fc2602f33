import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';

export async function until(holds: () => boolean): Promise<void> {
  while (!holds()) await sleep(100);
}

/** Opens a file as a person would: unlike `showTextDocument`, this does not keep it open for minutes. */
export async function openUntilMarked(uri: vscode.Uri): Promise<vscode.TextEditor> {
  await vscode.commands.executeCommand('vscode.open', uri, { preview: false });
  await until(() => vscode.languages.getDiagnostics(uri).length > 0);
  return vscode.window.visibleTextEditors[0];
}

/** Until the worker threads have nothing left to analyse either. */
export function untilProcessIsQuiet(): Promise<void> {
  return untilQuiet(() => milliseconds(process.cpuUsage()), 3000, 40);
}

/** No work is put off for longer than this window. An idle host uses about a millisecond of it. */
export function untilMainThreadIsQuiet(): Promise<void> {
  return untilQuiet(mainThreadTime, 700, 4);
}

/** In milliseconds. code-server has its own Node, which is newer than the types. */
export function mainThreadTime(): number {
  return milliseconds(
    (process as unknown as { threadCpuUsage(): NodeJS.CpuUsage }).threadCpuUsage(),
  );
}

async function untilQuiet(clock: () => number, windowMs: number, mostMs: number): Promise<void> {
  for (let before = -Infinity; clock() - before > mostMs; await sleep(windowMs)) before = clock();
}

function milliseconds({ user, system }: NodeJS.CpuUsage): number {
  return (user + system) / 1000;
}
