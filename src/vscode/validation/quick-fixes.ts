import * as vscode from 'vscode';
import {
  FIX_FILE_TITLE,
  LINE_ENDS,
  type FormatFix,
} from '../../service/features/validation/format-fixes';
import { PAGE_SCHEME } from '../../service/features/validation/page';
import type { StoredForms } from '../../service/features/validation/stored-form';
import type { TreebankFile } from '../../service/state/treebank';
import { command, commandId } from '../commands';
import { codeOf } from '../diagnostics';
import { COMMIT, report } from '../history';
import type { Lens } from '../lens';
import { mention, tell } from '../messages';
import { SILENCE } from '../project';
import { uriOf } from '../ranges';
import { LANGUAGE } from '../settings';
import { remedyOf } from './stored-form';

const { QuickFix, SourceFixAll } = vscode.CodeActionKind;
const FIX_ALL = SourceFixAll.append('treebankLens');
const FIX_FILE = commandId('fixFile');

export function registerQuickFixes(lens: Lens, forms: StoredForms): vscode.Disposable[] {
  const provider: vscode.CodeActionProvider = {
    async provideCodeActions(document, { start, end }, { only, diagnostics }) {
      const file = lens.fileOf(document);
      if (!file) return [];
      if (only?.intersects(FIX_ALL)) return fixAllAction(lens, file);
      const context = { isEditable: isEditable(file), stored: forms.of(file) };
      return (await lens.formatFixes(file, [start.line, end.line], context)).map((fix) =>
        Object.assign(actionOf(file, fix), {
          diagnostics: diagnostics.filter((diagnostic) => codeOf(diagnostic) === fix.code),
        }),
      );
    },
  };
  return [
    vscode.languages.registerCodeActionsProvider(LANGUAGE, provider, {
      providedCodeActionKinds: [QuickFix, FIX_ALL],
    }),
    command('fixFile', (uri?: vscode.Uri, code?: string) => fixFile(lens, forms, uri, code)),
  ];
}

function isEditable(file: TreebankFile): boolean {
  const { scheme } = uriOf(file);
  return scheme !== PAGE_SCHEME && vscode.workspace.fs.isWritableFileSystem(scheme) !== false;
}

function actionOf(
  file: TreebankFile,
  { title, code, isCertain, action }: FormatFix,
): vscode.CodeAction {
  const converted = new vscode.CodeAction(title, QuickFix);
  converted.isPreferred = isCertain;
  if (action === 'remedy') converted.command = { title, ...remedyOf(file, code) };
  else if (action === 'silence')
    converted.command = { title, command: SILENCE, arguments: [code, file.uri] };
  else if (action === 'fixFile')
    converted.command = { title, command: FIX_FILE, arguments: [uriOf(file), code] };
  else converted.command = { title, command: COMMIT, arguments: [action] };
  return converted;
}

async function fixAllAction(lens: Lens, file: TreebankFile): Promise<vscode.CodeAction[]> {
  if (!isEditable(file)) return [];
  const { changes } = await lens.fileFixes(file);
  if (changes.length === 0 && !(await lens.hasWrongLineEnds(file))) return [];
  const action = new vscode.CodeAction(FIX_FILE_TITLE, FIX_ALL);
  action.command = { title: action.title, command: FIX_FILE, arguments: [uriOf(file)] };
  return [action];
}

async function fixFile(
  lens: Lens,
  forms: StoredForms,
  uri?: vscode.Uri,
  code?: string,
): Promise<void> {
  const file = uri ? lens.fileOf(await vscode.workspace.openTextDocument(uri)) : lens.cursor.file;
  if (!file) return tell('Open a CoNLL-U file first.');
  if (!isEditable(file)) return tell('This document is read-only.');

  const fixes = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'Fixing' },
    () => lens.fileFixes(file, code),
  );
  const result = await lens.commit(fixes);
  report(result);
  let isFixed = 'changed' in result && result.changed.size > 0;
  // In a step of its own. VS Code keeps an undo step as offsets, and garbles the text in undoing one
  // that changed both the text and the length of its line ends.
  if ((code ?? LINE_ENDS) === LINE_ENDS && (await lens.hasWrongLineEnds(file))) {
    const lineEnds = new vscode.WorkspaceEdit();
    lineEnds.set(uriOf(file), [vscode.TextEdit.setEndOfLine(vscode.EndOfLine.LF)]);
    if (await vscode.workspace.applyEdit(lineEnds)) isFixed = true;
  }
  const left = (await lens.validate(file))?.violations.length ?? 0;
  mention(`${isFixed ? 'Fixed' : 'Nothing was fixed'}. Format problems left: ${left}.`);
  // Its remedy writes the file, which this command was not asked to do.
  const stored = code === undefined ? forms.of(file) : undefined;
  if (!stored) return;
  const { command, arguments: given = [] } = remedyOf(file, stored.code);
  tell(stored.message, {
    [stored.remedy]: () => vscode.commands.executeCommand(command, ...given),
  });
}
