import * as vscode from 'vscode';
import { asLabel } from '../../service/escape-markdown';
import type { StoredForms } from '../../service/features/validation/stored-form';
import type { TreebankFile } from '../../service/state/treebank';
import { commandId } from '../commands';
import type { Lens } from '../lens';
import { uriOf } from '../ranges';

const SAVE_AS_UTF8 = commandId('saveAsPlainUtf8');
const CHANGE_ENCODING = 'workbench.action.editor.changeEncoding';

export function registerStoredForms(lens: Lens, forms: StoredForms): vscode.Disposable[] {
  const outdate = ({ uri }: vscode.TextDocument): void => {
    const file = lens.fileAt(uri.toString());
    if (file) forms.outdate(file);
  };
  return [
    lens.overlays.addFindings((file) => forms.findingsIn(file)),
    forms.onDidChange(async ({ file, danger }) => {
      lens.overlays.refresh();
      if (!danger) return;
      // An extension cannot stop a save, so this one fault is worth a notification.
      const warning = asLabel(`Do not save ${file.name} yet. ${danger.message}`);
      if (!(await vscode.window.showWarningMessage(warning, danger.remedy))) return;
      await vscode.window.showTextDocument(uriOf(file));
      await vscode.commands.executeCommand(CHANGE_ENCODING);
    }),
    vscode.workspace.onDidSaveTextDocument(outdate),
    // A change that leaves the document clean is a reload.
    vscode.workspace.onDidChangeTextDocument(
      ({ document }) => document.isDirty || outdate(document),
    ),
    // No API sets the encoding of a save. So the service writes the file, and the editor reads it again.
    vscode.commands.registerCommand(SAVE_AS_UTF8, async (uri: vscode.Uri) => {
      const { document } = await vscode.window.showTextDocument(uri);
      const file = lens.fileOf(document);
      if (!file || (document.isDirty && !(await document.save()))) return;
      await lens.saveAsPlainUtf8(file);
      if (!document.isDirty && vscode.window.activeTextEditor?.document === document)
        await vscode.commands.executeCommand('workbench.action.files.revert');
      forms.outdate(file);
    }),
  ];
}

/** @param code Of a stored fault. */
export function remedyOf(file: TreebankFile, code?: string): Omit<vscode.Command, 'title'> {
  return code === 'invalid-encoding'
    ? { command: CHANGE_ENCODING }
    : { command: SAVE_AS_UTF8, arguments: [uriOf(file)] };
}
