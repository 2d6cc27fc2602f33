import * as vscode from 'vscode';
import { nameOf, type Uri } from '../../host/uri';
import { asLabel } from '../../service/escape-markdown';
import {
  folderReport,
  type FolderReport,
  type OtherFolder,
} from '../../service/features/folder-report';
import { workspaceFolderOf } from '../../service/state/places';
import { commandId } from '../commands';
import type { Lens } from '../lens';
import { withProgressOf } from '../progress';
import { otherFile } from './other-file';
import { fileAtRevision } from './revision';
import { reportingFailure, startComparing } from './start';

const SCHEME = 'treebank-comparison';
const OPEN_FILE = commandId('openComparedFile');

type Link = FolderReport['links'][number];

/** The report is plain text that cannot be edited. Each file in it is a link that starts its comparison. */
export function registerFolderComparison(lens: Lens): vscode.Disposable[] {
  const reports = new Map<string, FolderReport>();
  const changed = new vscode.EventEmitter<vscode.Uri>();
  // Folders of projects that have no treebank are spared the menu entry.
  void vscode.commands.executeCommand('setContext', 'treebankLens.isActive', true);

  const compare = async (given: unknown): Promise<void> => {
    const folder = given instanceof vscode.Uri ? given.toString() : await folderInHand(lens);
    const other = folder && (await askForOtherSide(lens, folder));
    if (!other) return;
    const report = await withProgressOf({ title: 'Comparing folders', isQuick: false }, (signal) =>
      folderReport(lens.host, folder, other, signal),
    );
    const uri = vscode.Uri.from({ scheme: SCHEME, path: `/Changes in ${nameOf(folder)}.txt` });
    reports.set(uri.toString(), report);
    changed.fire(uri);
    await vscode.window.showTextDocument(uri, { preview: false });
  };

  return [
    changed,
    vscode.commands.registerCommand(commandId('compareFolders'), (given) =>
      reportingFailure(compare(given)),
    ),
    vscode.commands.registerCommand(OPEN_FILE, (link: Link) =>
      reportingFailure(openCompared(lens, link)),
    ),
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
      onDidChange: changed.event,
      provideTextDocumentContent: (uri) =>
        reports.get(uri.toString())?.text ?? 'Run Compare Folders again to see this report.\n',
    }),
    vscode.languages.registerDocumentLinkProvider(
      { scheme: SCHEME },
      { provideDocumentLinks: ({ uri }) => reports.get(uri.toString())?.links.map(documentLink) },
    ),
  ];
}

function documentLink(link: Link): vscode.DocumentLink {
  const { line, length } = link;
  // VS Code decodes the query once more before it reads the arguments.
  const query = encodeURIComponent(JSON.stringify([link]));
  return {
    range: new vscode.Range(line, 0, line, length),
    target: vscode.Uri.from({ scheme: 'command', path: OPEN_FILE, query }),
    tooltip: 'Open and compare',
  };
}

async function openCompared(lens: Lens, { mine, theirs, other, folder }: Link): Promise<void> {
  const { document } = await vscode.window.showTextDocument(vscode.Uri.parse(mine));
  const file = lens.fileOf(document);
  if (!file || !theirs) return;
  const side =
    'revision' in other
      ? fileAtRevision(lens, other.revision, theirs, folder)
      : otherFile(lens, vscode.Uri.parse(theirs));
  await startComparing(lens, file, side);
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
