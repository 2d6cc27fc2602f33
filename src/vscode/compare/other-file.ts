import * as vscode from 'vscode';
import { folderOf, nameOf, type Uri } from '../../host/uri';
import type { OtherSide } from '../../service/state/comparisons';
import type { TreebankFile } from '../../service/state/treebank';
import type { Lens } from '../lens';
import { pick } from '../picking';
import { uriOf } from '../ranges';
import { watchFolder } from '../watching';

/** Another file: as it stands in the editor if it is open, and otherwise on disk. */
export function otherFile({ host, storedText }: Lens, location: vscode.Uri): OtherSide {
  const uri = location.toString();
  return {
    name: nameOf(uri),
    read: async () => host.editor?.unsavedText(uri) ?? storedText(uri),
    watch(listener) {
      const notice = (changed: Uri): unknown => changed === uri && listener();
      return vscode.Disposable.from(
        watchFolder(folderOf(uri), notice),
        vscode.workspace.onDidChangeTextDocument(({ document }) => notice(String(document.uri))),
      );
    },
  };
}

/** Offers the other open files, and a dialog for any other. */
export async function askForFile(lens: Lens, file: TreebankFile): Promise<OtherSide | undefined> {
  const title = `Compare ${file.name} with`;
  const open = lens.openFiles.filter((other) => other !== file);
  const picked =
    open.length === 0
      ? null
      : await pick([...open, null], title, (other) => ({
          label: other?.name ?? 'Another file…',
          description: other ? lens.host.files.describe(other.uri) : undefined,
        }));
  if (picked !== null) return picked && otherFile(lens, uriOf(picked));
  const defaultUri = file.isUntitled ? undefined : vscode.Uri.joinPath(uriOf(file), '..');
  const chosen = await vscode.window.showOpenDialog({ title, defaultUri, openLabel: 'Compare' });
  return chosen && otherFile(lens, chosen[0]);
}
