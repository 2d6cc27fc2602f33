import { posix } from 'node:path';
import * as vscode from 'vscode';
import { groupTreebanks } from '../../analysis/treebanks';
import { decodeTreebank } from '../../storage/treebank-files';
import { setting } from '../settings';
import type { TreebankMembers } from './treebank';
import { TreebankFile } from './treebank-file';

export const TREEBANK_GLOB = '**/*.{conllu,conllup,conll,conllx,conllu.gz}';
const TREEBANK_NAME = /\.conll[upx]*(\.gz)?$/;
const MOST_FILES = 20_000;

/** The treebank that a file belongs to: as the settings say, or else by its name and its neighbours. */
export async function discoverTreebank(uri: vscode.Uri): Promise<TreebankMembers | undefined> {
  if (!vscode.workspace.fs.isWritableFileSystem(uri.scheme)) return undefined;
  const isThisFile = (other: vscode.Uri): boolean => other.toString() === uri.toString();

  for (const [name, globs] of Object.entries(setting<Record<string, string[]>>('treebanks', {}))) {
    const uris = (await Promise.all([globs].flat().map(findFiles))).flat();
    if (uris.some(isThisFile))
      return { key: `configured:${name}`, name, uris: inTreebankOrder(uris) };
  }

  const folder = vscode.workspace.getWorkspaceFolder(uri);
  const nearby = folder
    ? await findFiles(new vscode.RelativePattern(folder, TREEBANK_GLOB))
    : await filesBeside(uri);
  const paths = [...new Set([uri, ...nearby].map(({ path }) => path))].sort();
  const group = groupTreebanks(paths).find((treebank) => treebank.paths.includes(uri.path));
  return (
    group && {
      key: group.key,
      name: group.name,
      uris: group.paths.map((path) => uri.with({ path })),
    }
  );
}

export async function readTreebankFile(uri: vscode.Uri): Promise<TreebankFile> {
  return new TreebankFile(uri, decodeTreebank(await vscode.workspace.fs.readFile(uri), uri.fsPath));
}

function inTreebankOrder(uris: readonly vscode.Uri[]): vscode.Uri[] {
  const byPath = new Map(uris.map((uri) => [uri.path, uri]));
  return groupTreebanks([...byPath.keys()].sort()).flatMap(({ paths }) =>
    paths.flatMap((path) => byPath.get(path) ?? []),
  );
}

function findFiles(pattern: vscode.GlobPattern): Thenable<vscode.Uri[]> {
  return vscode.workspace.findFiles(pattern, '**/node_modules/**', MOST_FILES);
}

async function filesBeside(uri: vscode.Uri): Promise<vscode.Uri[]> {
  const folder = uri.with({ path: posix.dirname(uri.path) });
  const entries = await vscode.workspace.fs.readDirectory(folder);
  return entries
    .filter(([name]) => TREEBANK_NAME.test(name))
    .map(([name]) => vscode.Uri.joinPath(folder, name));
}
