import * as vscode from 'vscode';
import { asLabel } from '../service/escape-markdown';
import type { Exception } from '../service/features/exceptions';
import { command, commandId } from './commands';
import { codeOf } from './diagnostics';
import { askForNote } from './fixes';
import { report } from './history';
import type { Lens } from './lens';
import { LANGUAGE } from './settings';

const TOGGLE = commandId('toggleException');
const { QuickFix } = vscode.CodeActionKind;

/** The quick fixes that accept one finding of a project's rule, and that take it back. */
export function registerExceptions(lens: Lens): vscode.Disposable[] {
  const provider: vscode.CodeActionProvider = {
    provideCodeActions(document, { start: { line } }, { diagnostics }) {
      const file = lens.fileOf(document);
      if (!file || !lens.host.files.isStored(file.uri)) return [];
      const byCode = new Map(lens.exceptionsOn(file, line).map((one) => [one.code, one]));
      return [...byCode.values()].map((exception) => {
        const { code, isAccepted } = exception;
        const title = asLabel(
          isAccepted ? `Take back the exception to ${code}` : `Accept as an exception to ${code}…`,
        );
        return Object.assign(new vscode.CodeAction(title, QuickFix), {
          command: { title, command: TOGGLE, arguments: [exception] },
          diagnostics: diagnostics.filter((diagnostic) => codeOf(diagnostic) === code),
        });
      });
    },
  };
  return [
    vscode.languages.registerCodeActionsProvider(LANGUAGE, provider, {
      providedCodeActionKinds: [QuickFix],
    }),
    command('toggleException', async (exception: Exception) => {
      const note = exception.isAccepted ? '' : await askForNote();
      if (note !== undefined) report(await lens.toggleException(exception, note));
    }),
  ];
}
