import * as vscode from 'vscode';
import { nameOf, type Uri } from '../../host/uri';
import { asLabel } from '../../service/escape-markdown';
import type { FilePair, OtherFolder } from '../../service/features/comparing/folder-report';
import { workspaceFolderOf } from '../../service/state/places';
import { command, contextKey } from '../commands';
import type { Lens } from '../lens';
import { withProgressOf } from '../progress';
import { Reports } from '../reports';
import { otherFile } from './other-file';
import { fileAtRevision } from './revision';
import { startComparing } from './start';

/** Each file in the report is a link that starts its comparison. */
export function registerFolderComparison(lens: Lens): vscode.Disposable[] {
  const reports = new Reports<FilePair>('treebank-comparison', 'Compare Folders');
  // Folders of projects that have no treebank are spared the menu entry.
  contextKey('isActive')(true);

  const compare = async (given: unknown): Promise<void> => {
    const folder = given instanceof vscode.Uri ? given.toString() : await folderInHand(lens);
    const other = folder && (await askForOtherSide(lens, folder));
    if (!other) return;
    const lines = await withProgressOf({ title: 'Comparing folders' }, (signal) =>
      lens.folderReport(folder, other, signal),
    );
    await reports.show(`Changes in ${nameOf(folder)}`, lines, async ({ mine, theirs }) => {
      const { document } = await vscode.window.showTextDocument(vscode.Uri.parse(mine));
      const file = lens.fileOf(document);
      if (!file || !theirs) return;
      const side =
        'revision' in other
          ? fileAtRevision(lens, other.revision, theirs, folder)
          : otherFile(lens, vscode.Uri.parse(theirs));
      await startComparing(lens, file, side);
    });
  };
  return [reports, command('compareFolders', compare)];
}

async function folderInHand({ host, cursor }: Lens): Promise<Uri | undefined> {
  const folders = host.editor?.folders ?? [];
  return (
    (cursor.file && workspaceFolderOf(host, cursor.file.uri)) ??
    (folders.length === 1 ? folders[0] : askForFolder('The folder to compare'))
  );
}

async function askForOtherSide({ host }: Lens, folder: Uri): Promise<OtherFolder | undefined> {
  const [head, revision, another] = ['Git HEAD', 'Another git revision…', 'Another folder…'];
  const title = asLabel(`Compare ${nameOf(folder)} with`);
  const picked = host.history
    ? await vscode.window.showQuickPick([head, revision, another], { title })
    : another;
  if (picked === head) return { revision: 'HEAD' };
  if (picked === revision) {
    const prompt = 'A branch, tag or commit, such as origin/dev';
    const name = (await vscode.window.showInputBox({ title, prompt }))?.trim();
    return name ? { revision: name } : undefined;
  }
  const chosen = picked && (await askForFolder(title));
  return chosen ? { folder: chosen } : undefined;
}

async function askForFolder(title: string): Promise<Uri | undefined> {
  const options = { title, canSelectFiles: false, canSelectFolders: true, openLabel: 'Compare' };
  return (await vscode.window.showOpenDialog(options))?.[0].toString();
}
