import * as vscode from 'vscode';
import {
  fileFixes,
  FIX_FILE_TITLE,
  formatFixes,
  hasWrongLineEnds,
  LINE_ENDS,
  type FormatFix,
} from '../../service/features/validation/format-fixes';
import { PAGE_SCHEME } from '../../service/features/validation/page';
import type { StoredForms } from '../../service/features/validation/stored-form';
import type { TreebankFile } from '../../service/state/treebank';
import { commandId } from '../commands';
import { codeOf } from '../diagnostics';
import type { Lens } from '../lens';
import { uriOf, workspaceEdit } from '../ranges';
import { SILENCE } from '../project';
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
      return (await formatFixes(lens, file, [start.line, end.line], context)).map((fix) =>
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
    vscode.commands.registerCommand(FIX_FILE, (uri?: vscode.Uri, code?: string) =>
      fixFile(lens, forms, uri, code),
    ),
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
  else converted.edit = workspaceEdit({ uri: file.uri, edits: action });
  return converted;
}

async function fixAllAction(lens: Lens, file: TreebankFile): Promise<vscode.CodeAction[]> {
  if (!isEditable(file)) return [];
  const action = new vscode.CodeAction(FIX_FILE_TITLE, FIX_ALL);
  if (await hasWrongLineEnds(lens, file))
    action.command = {
      title: action.title,
      command: FIX_FILE,
      arguments: [uriOf(file), LINE_ENDS],
    };
  const edits = await fileFixes(lens, file);
  if (edits.length > 0) action.edit = workspaceEdit({ uri: file.uri, edits });
  return action.edit || action.command ? [action] : [];
}

async function fixFile(
  lens: Lens,
  forms: StoredForms,
  uri?: vscode.Uri,
  code?: string,
): Promise<void> {
  const { showInformationMessage } = vscode.window;
  const file = uri ? lens.fileOf(await vscode.workspace.openTextDocument(uri)) : lens.cursor.file;
  if (!file) return void showInformationMessage('Open a CoNLL-U file first.');
  if (!isEditable(file)) return void showInformationMessage('This document is read-only.');

  const edits = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'Fixing' },
    () => fileFixes(lens, file, code),
  );
  let isFixed = edits.length > 0 && (await lens.files.apply([{ uri: file.uri, edits }]));
  // In a step of its own. VS Code keeps an undo step as offsets, and garbles the text in undoing one
  // that changed both the text and the length of its line ends.
  if ((code ?? LINE_ENDS) === LINE_ENDS && (await hasWrongLineEnds(lens, file))) {
    const lineEnds = new vscode.WorkspaceEdit();
    lineEnds.set(uriOf(file), [vscode.TextEdit.setEndOfLine(vscode.EndOfLine.LF)]);
    if (await vscode.workspace.applyEdit(lineEnds)) isFixed = true;
  }
  const left = (await lens.validation.current(file))?.violations.length ?? 0;
  vscode.window.setStatusBarMessage(
    `${isFixed ? 'Fixed' : 'Nothing was fixed'}. Format problems left: ${left}.`,
    5000,
  );

  // Its remedy writes the file, which this command was not asked to do.
  const stored = code === undefined ? forms.of(file) : undefined;
  if (!stored) return;
  const { command, arguments: given = [] } = remedyOf(file, stored.code);
  void showInformationMessage(stored.message, stored.remedy).then(
    (answer) => answer && vscode.commands.executeCommand(command, ...given),
  );
}
