import * as vscode from 'vscode';
import { asLabel } from '../service/escape-markdown';
import { InputError } from '../storage/input-error';
import { isAbort } from '../workers/pool';

// Every message passes through here, so that no word of a treebank is ever read as a link or an icon.

/** A notification's buttons, by their labels. One without an action is left out. */
export type Buttons = Record<string, (() => unknown) | false | undefined>;

export const tell = notifying('showInformationMessage');
export const warn = notifying('showWarningMessage');
export const complain = notifying('showErrorMessage');

/** Says in the status bar, for a moment, what is not worth a notification. */
export function mention(message: string): void {
  vscode.window.setStatusBarMessage(asLabel(message), 5000);
}

/**
 * Undefined if the work was cancelled, or failed and said so.
 * @param lead Stands before the error's own words, as in "Cannot compare."
 */
export async function reportingFailure<Result>(
  work: () => Result | PromiseLike<Result>,
  lead?: string,
): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    if (isAbort(error)) return undefined;
    if (!(error instanceof InputError)) console.error(error);
    const cause = error instanceof Error ? error.message : String(error);
    return complain(lead ? `${lead} ${cause}` : cause);
  }
}

/** A notification may stay unanswered for ever, so nobody waits for one. */
function notifying(show: `show${'Information' | 'Warning' | 'Error'}Message`) {
  return (message: string, buttons: Buttons = {}): undefined => {
    const labels = Object.keys(buttons).filter((label) => buttons[label]);
    void vscode.window[show](asLabel(message), ...labels).then((label) => {
      const action = label && buttons[label];
      return action && reportingFailure(action);
    });
  };
}
