import * as vscode from 'vscode';
import { TREEBANK_GLOB } from '../conllu/treebanks';
import { asLabel } from '../service/escape-markdown';
import { languageStatus } from './language-status';
import type { Lens } from './lens';
import { warn } from './messages';
import { watchFiles } from './watching';

/** While old findings are hidden, says so, and tells the service what it cannot see itself. */
export function watchRevision(lens: Lens): vscode.Disposable {
  let watching: vscode.Disposable | undefined;
  const follow = (): void => {
    const { since } = lens.settingsOf(undefined);
    watching?.dispose();
    watching = since ? vscode.Disposable.from(status(lens, since), ...watch(lens)) : undefined;
  };
  follow();
  return vscode.Disposable.from(lens.onDidChangeSettings(['since'], follow), {
    dispose: () => watching?.dispose(),
  });
}

function watch(lens: Lens): vscode.Disposable[] {
  return [
    // A folder that becomes a repository is followed from then on.
    watchFiles('**/.git/HEAD', () => lens.rereadRevision()),
    watchFiles(TREEBANK_GLOB, lens.rereadRevision),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('git.path') && lens.rereadRevision(),
    ),
  ];
}

function status(lens: Lens, since: string): vscode.Disposable {
  const { cursor } = lens;
  const item = languageStatus('since', 'New Findings');
  const told = new Set<string>();
  const update = (): void => {
    const failure = cursor.file && lens.revisionFailureOf(cursor.file);
    const detail = asLabel(
      failure ? `Old findings are shown too: ${failure.cause}.` : 'Older findings are hidden.',
    );
    if (detail === item.detail) return;
    item.text = asLabel(`New since ${since}`);
    item.detail = detail;
    item.severity = vscode.LanguageStatusSeverity[failure ? 'Warning' : 'Information'];
    if (failure && !told.has(detail)) warn(detail);
    told.add(detail);
  };
  update();
  return vscode.Disposable.from(
    item,
    cursor.onDidMove(update),
    lens.onDidChangeNewFindings(update),
  );
}
