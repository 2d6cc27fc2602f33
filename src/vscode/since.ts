import * as vscode from 'vscode';
import { TREEBANK_GLOB } from '../conllu/treebanks';
import { asLabel } from '../service/escape-markdown';
import { Delayed } from '../service/pacing';
import type { NewFindings } from '../service/since/new-findings';
import { languageStatus } from './language-status';
import type { Lens } from './lens';
import { warn } from './messages';
import { watchFiles } from './watching';

/** Git writes to these when a commit, a checkout or a fetch moves a name. */
const GIT_GLOB = '**/.git/{HEAD,logs/**}';

/** While old findings are hidden, says so, and follows the repository. */
export function watchRevision(lens: Lens, fresh: NewFindings): vscode.Disposable {
  let watching: vscode.Disposable | undefined;
  const follow = (): void => {
    const { since } = lens.settingsOf(undefined);
    watching?.dispose();
    watching = since
      ? vscode.Disposable.from(status(lens, fresh, since), ...watch(fresh))
      : undefined;
  };
  follow();
  return vscode.Disposable.from(lens.onDidChangeSettings(['since'], follow), {
    dispose: () => watching?.dispose(),
  });
}

function watch(fresh: NewFindings): vscode.Disposable[] {
  const moved = new Delayed(500, () => fresh.reread());
  return [
    moved,
    watchFiles(GIT_GLOB, moved.afterPause),
    watchFiles(TREEBANK_GLOB, (uri) => fresh.reread(uri)),
  ];
}

function status({ cursor }: Lens, fresh: NewFindings, since: string): vscode.Disposable {
  const item = languageStatus('since', 'New Findings');
  const told = new Set<string>();
  const update = (): void => {
    const failure = cursor.file && fresh.failureOf(cursor.file);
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
  return vscode.Disposable.from(item, cursor.onDidMove(update), fresh.onDidChange(update));
}
