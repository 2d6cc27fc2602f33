import * as vscode from 'vscode';
import { nameOf, type Uri } from '../host/uri';
import { PROJECT_FILE } from '../service/state/project-file';
import { command, commandId } from './commands';
import { diagnosticOf } from './diagnostics';
import type { Lens } from './lens';
import { tell } from './messages';
import { uriOf } from './ranges';
import { watchFiles } from './watching';

export const SILENCE = commandId('silenceCode');

/** Follows project files and the workspace's trust, and shows what is wrong in a project file. */
export function registerProject(lens: Lens): vscode.Disposable[] {
  const { host } = lens;
  const collection = vscode.languages.createDiagnosticCollection('treebank-lens-project');
  const follow = (uri: Uri): unknown => nameOf(uri) === PROJECT_FILE && lens.changedOnDisk(uri);
  return [
    collection,
    watchFiles(`**/${PROJECT_FILE}`, follow),
    // The watcher does not see one that lies above the workspace's folders.
    vscode.workspace.onDidSaveTextDocument(({ uri }) => follow(String(uri))),
    vscode.workspace.onDidGrantWorkspaceTrust(() => lens.configure({ isTrusted: true })),
    lens.onDidChangeSettings(['project'], () => {
      collection.clear();
      for (const { uri, problems } of lens.projects) {
        const diagnostics = problems.map((problem) => diagnosticOf(problem));
        collection.set(uriOf({ uri }), diagnostics);
      }
    }),
    command('silenceCode', async (code: string, governed: Uri) => {
      const uri = await lens.silence(governed, code);
      if (host.editor?.unsavedText(uri) !== undefined)
        tell(`Save ${host.files.describe(uri)} to silence ‘${code}’.`);
    }),
  ];
}
