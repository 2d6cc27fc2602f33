import * as vscode from 'vscode';
import type { Contents } from '../../findings/release/contents';
import { NAME_RULE, readRepositoryName } from '../../findings/release/names';
import { README_NAMES } from '../../findings/release/readme';
import { joined, nameOf, type Uri } from '../../host/uri';
import type { Target } from '../../service/features/release/report';
import type { Disk } from '../../service/features/validation/page';
import { command, runCommand } from '../commands';
import { diagnosticOf } from '../diagnostics';
import type { Lens } from '../lens';
import { tell } from '../messages';
import { pickTreebank } from '../picking';
import { withProgressOf } from '../progress';
import { uriOf } from '../ranges';
import { Reports } from '../reports';

/** The report's links lead to findings, and to the download. A README is marked as it is typed. */
export function registerReleaseCheck(lens: Lens, disk: Disk): vscode.Disposable[] {
  const reports = new Reports<Target>('treebank-release', 'Check for a Release');
  const marks = vscode.languages.createDiagnosticCollection('treebank-lens-readme');
  /** By README: what the last check of its release found in the data. */
  const contentsBeside = new Map<Uri, Contents>();

  const mark = async (document: vscode.TextDocument): Promise<void> => {
    const uri = String(document.uri);
    if (!README_NAMES.includes(nameOf(uri)) || !lens.host.files.isStored(uri)) return;
    const { version } = document;
    const faults = await lens.checkReadme(uri, document.getText(), contentsBeside.get(uri));
    if (document.version === version) marks.set(document.uri, faults?.map(diagnosticOf));
  };
  vscode.workspace.textDocuments.forEach(mark);

  const check = async (key?: string): Promise<void> => {
    const members = await pickTreebank(lens, 'The treebank to check for a release', key);
    if (!members) return;
    const { lines, checked } = await withProgressOf(
      { title: `Checking ${members.name}` },
      (signal) => lens.releaseReport(members, signal),
    );
    for (const { uri } of checked.findings.filter(({ code }) => code.startsWith('readme-')))
      contentsBeside.set(uri, checked.contents);
    for (const uri of contentsBeside.keys())
      await vscode.workspace.openTextDocument(uriOf({ uri })).then(mark, () => {});
    await reports.show(`Release of ${members.name}`, lines, async (target) => {
      if (typeof target === 'object') return reveal(lens, disk, target);
      const title = 'Downloading the validator’s data';
      if (target === 'download')
        await withProgressOf({ title }, (signal) => lens.downloadValidatorData(signal));
      await check(members.key);
    });
  };
  return [
    reports,
    marks,
    vscode.workspace.onDidOpenTextDocument(mark),
    vscode.workspace.onDidChangeTextDocument(({ document }) => mark(document)),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => marks.delete(uri)),
    command('checkRelease', (on?: { treebank?: string }) => check(on?.treebank)),
    command('newRepository', () => newRepository(lens)),
  ];
}

async function newRepository(lens: Lens): Promise<void> {
  const members = await pickTreebank(lens, 'The annotated files to make a UD repository from');
  const name =
    members &&
    (await vscode.window.showInputBox({
      prompt: 'The repository’s name',
      placeHolder: 'UD_Language-Treebank',
      validateInput: (text) => (readRepositoryName(text) ? undefined : `${NAME_RULE}.`),
    }));
  if (!name) return;
  const language =
    readRepositoryName(name)?.language ??
    (await vscode.window.showInputBox({ prompt: 'The language’s ISO code' }));
  const where = { canSelectFiles: false, canSelectFolders: true, title: `Where to make ${name}` };
  const [parent] = (language && (await vscode.window.showOpenDialog(where))) || [];
  if (!parent) return;
  const folder = joined(String(parent), name);
  tell((await lens.newRepository(folder, members.uris, language)).join(' '), {
    'Open the Folder': () =>
      vscode.commands.executeCommand('vscode.openFolder', uriOf({ uri: folder }), true),
  });
}

async function reveal(
  lens: Lens,
  disk: Disk,
  { uri, line }: { uri: Uri; line: number },
): Promise<void> {
  if (!(await lens.host.files.stat(uri))) return tell(`${nameOf(uri)} is missing.`);
  if (await disk.reasonForPages(uri)) await runCommand('browseFromDisk', uriOf({ uri }), line + 1);
  else
    await vscode.window
      .showTextDocument(uriOf({ uri }), { selection: new vscode.Range(line, 0, line, 0) })
      // An extra file may be a folder, or no text.
      .then(undefined, () => vscode.commands.executeCommand('revealInExplorer', uriOf({ uri })));
}
