import * as vscode from 'vscode';
import { TREEBANK_GLOB } from '../../conllu/treebanks';
import type { Uri } from '../../host/uri';
import type { Disk } from '../../service/features/validation/page';
import { inSlices } from '../../service/pacing';
import { command } from '../commands';
import { diagnosticOf } from '../diagnostics';
import type { Lens } from '../lens';
import { tell } from '../messages';
import { withProgressOf } from '../progress';
import { uriOf } from '../ranges';
import { watchFiles } from '../watching';
import { chooseFile } from './disk';

/** The two commands that check answer with their summary. */
export function registerWorkspaceCheck(lens: Lens, disk: Disk): vscode.Disposable[] {
  const check = lens.workspaceCheck(disk, (isRefresh, work) =>
    withProgressOf({ title: 'Checking treebanks', isQuick: isRefresh }, work),
  );
  const { results } = check;
  const collection = vscode.languages.createDiagnosticCollection('treebank-lens-check');

  // A file at a time, because the editor drops all but about a thousand diagnostics of one call.
  const publish = (): Promise<void> =>
    inSlices(results.listed, ([address, findings]) => {
      const uri = uriOf({ uri: address });
      if (lens.fileAt(address)?.isOpen) return void (collection.has(uri) && collection.delete(uri));
      if (results.listed.get(address) === findings && !collection.has(uri))
        collection.set(uri, findings.map(diagnosticOf));
    });
  const start = async (uri?: Uri): Promise<string | undefined> => {
    const summary = await check.start(uri);
    if (!summary) return undefined;
    const showProblems = (): unknown =>
      vscode.commands.executeCommand('workbench.actions.view.problems');
    tell(summary.message, { 'Show Problems': summary.hasProblems && showProblems });
    return summary.message;
  };
  return [
    check,
    collection,
    watchFiles(TREEBANK_GLOB, (uri) => check.changed(uri)),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => check.changed(String(uri))),
    lens.onDidRegroup(publish),
    lens.overlays.addFindings((file) => results.beyondLive(file)),
    results.onDidChange(() => {
      collection.clear();
      void publish();
      lens.overlays.refresh();
    }),
    command('checkWorkspace', () => start()),
    command('checkFile', async (given?: vscode.Uri) => {
      const uri = await chooseFile(given);
      return uri && start(uri);
    }),
    command('clearCheck', () => check.clear()),
  ];
}
