import * as vscode from 'vscode';
import { asLabel } from '../service/escape-markdown';

export function signalOf(token: vscode.CancellationToken): AbortSignal {
  const controller = new AbortController();
  if (token.isCancellationRequested) controller.abort();
  token.onCancellationRequested(() => controller.abort());
  return controller.signal;
}

/** Runs work that can be cancelled. It tells `advance` each share of the whole that it has done. */
export async function withProgressOf<Result>(
  { title, isQuick }: { title: string; isQuick?: boolean },
  work: (signal: AbortSignal, advance: (share: number, note?: string) => void) => Promise<Result>,
): Promise<Result> {
  const location = isQuick ? vscode.ProgressLocation.Window : vscode.ProgressLocation.Notification;
  return vscode.window.withProgress(
    { location, title: asLabel(title), cancellable: true },
    (progress, token) => {
      let unreported = 0;
      let lastNote: string | undefined;
      return work(signalOf(token), (share, note) => {
        unreported += 100 * share;
        if (unreported < 1 && note === lastNote) return;
        progress.report({ increment: unreported, message: note && asLabel(note) });
        [unreported, lastNote] = [0, note];
      });
    },
  );
}
