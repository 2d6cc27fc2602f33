import * as vscode from 'vscode';
import { command, commandOnFile } from './commands';
import { askForAnnotators } from './compare/adjudicate';
import type { Lens } from './lens';
import { asLabel } from '../service/escape-markdown';
import { teamFileFor } from '../service/features/project';
import { PROJECT_FILE } from '../service/state/project-file';
import type { TreebankFile } from '../service/state/treebank';
import { uriOf } from './ranges';

/** Commands that steer what is analysed, and with what. */
export function registerSourceCommands(lens: Lens): vscode.Disposable[] {
  const { scheduler, sources } = lens;
  return [
    commandOnFile(lens, 'resample', (file) =>
      sources.setControls(file, { seed: sources.sharedControls.seed + 1 }),
    ),
    commandOnFile(lens, 'chooseSource', (file) => chooseSource(lens, file)),
    commandOnFile(lens, 'showTreebankFiles', (file) => showTreebankFiles(lens, file)),
    command('cancelAnalysis', () => scheduler.cancel()),
    command('retryAnalysis', () => {
      if (!scheduler.isCancelled) sources.reload();
      scheduler.resume();
    }),
  ];
}

async function chooseSource(lens: Lens, file: TreebankFile): Promise<void> {
  const { sources } = lens;
  const picked = await vscode.window.showQuickPick(
    [
      {
        choice: undefined,
        label: 'Automatic',
        detail: 'A NAME.scores.jsonl or NAME.trees.jsonl beside the file, or else the model',
      },
      {
        choice: 'model',
        label: 'The model',
        detail: 'Even if another parser’s output lies beside the file',
      },
      {
        choice: 'file',
        label: 'Another parser’s scores or trees…',
        detail: 'A JSON Lines file, one object a sentence',
      },
      {
        choice: 'annotations',
        label: 'Annotators’ or parsers’ CoNLL-U files…',
        detail: 'Each file’s tree is one vote',
      },
    ],
    { placeHolder: asLabel(`Where should the distribution for ${file.name} come from?`) },
  );
  if (!picked) return;
  if (picked.choice === 'annotations') {
    const annotations = await askForAnnotators(lens);
    return annotations?.length ? sources.choose(file, { version: 1, annotations }) : undefined;
  }
  if (picked.choice !== 'file') return sources.choose(file, picked.choice);

  const defaultUri = file.isUntitled ? undefined : vscode.Uri.joinPath(uriOf(file), '..');
  const [uri] =
    (await vscode.window.showOpenDialog({
      defaultUri,
      filters: { 'JSON Lines': ['jsonl', 'gz'] },
    })) ?? [];
  if (uri) await sources.choose(file, uri.toString());
}

async function showTreebankFiles(lens: Lens, file: TreebankFile): Promise<void> {
  await lens.treebanks.settled();
  const { name, uris } = file.treebank.members;
  const picked = await vscode.window.showQuickPick(
    [
      { label: '$(gear) Choose which files belong together, in the project file…', uri: undefined },
      ...uris.map((uri) => ({ label: asLabel(lens.host.files.describe(uri)), uri })),
    ],
    { placeHolder: asLabel(`The files of treebank ‘${name}’: ${uris.length}`) },
  );
  if (!picked) return;
  const uri = picked.uri ?? (await teamFileFor(lens, file.uri, PROJECT_FILE));
  await vscode.commands.executeCommand('vscode.open', uriOf({ uri }));
}
