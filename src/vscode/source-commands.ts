import * as vscode from 'vscode';
import { asLabel } from '../service/escape-markdown';
import { PROJECT_FILE } from '../service/state/project-file';
import type { TreebankFile } from '../service/state/treebank';
import { command, commandOnFile } from './commands';
import { askForAnnotators } from './compare/adjudicate';
import type { Lens } from './lens';
import { uriOf } from './ranges';

/** Commands that steer what is analysed, and with what. */
export function registerSourceCommands(lens: Lens): vscode.Disposable[] {
  return [
    commandOnFile(lens, 'resample', (file) => lens.resample(file)),
    commandOnFile(lens, 'chooseSource', (file) => chooseSource(lens, file)),
    commandOnFile(lens, 'showTreebankFiles', (file) => showTreebankFiles(lens, file)),
    command('cancelAnalysis', lens.cancelAnalysis),
    command('retryAnalysis', lens.retryAnalysis),
  ];
}

async function chooseSource(lens: Lens, file: TreebankFile): Promise<void> {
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
    return annotations?.length ? lens.chooseSource(file, { version: 1, annotations }) : undefined;
  }
  if (picked.choice !== 'file') return lens.chooseSource(file, picked.choice);

  const defaultUri = file.isUntitled ? undefined : vscode.Uri.joinPath(uriOf(file), '..');
  const [uri] =
    (await vscode.window.showOpenDialog({
      defaultUri,
      filters: { 'JSON Lines': ['jsonl', 'gz'] },
    })) ?? [];
  if (uri) await lens.chooseSource(file, uri.toString());
}

async function showTreebankFiles(lens: Lens, file: TreebankFile): Promise<void> {
  await lens.settled();
  const { name, uris } = file.treebank.members;
  const picked = await vscode.window.showQuickPick(
    [
      { label: '$(gear) Choose which files belong together, in the project file…', uri: undefined },
      ...uris.map((uri) => ({ label: asLabel(lens.host.files.describe(uri)), uri })),
    ],
    { placeHolder: asLabel(`The files of treebank ‘${name}’: ${uris.length}`) },
  );
  if (!picked) return;
  const uri = picked.uri ?? (await lens.teamFileFor(file.uri, PROJECT_FILE));
  await vscode.commands.executeCommand('vscode.open', uriOf({ uri }));
}
