import * as vscode from 'vscode';
import { folderOf, type Uri } from '../../host/uri';
import { editionAt } from '../../service/features/comparing/folder-comparison';
import type { OtherSide } from '../../service/state/comparisons';
import type { Lens } from '../lens';

/** The little that is used here of the built-in Git extension's API, version 1. */
interface GitExtension {
  readonly enabled: boolean;
  getAPI(version: 1): {
    getRepository(uri: vscode.Uri): { state: { onDidChange: vscode.Event<void> } } | null;
  };
}

/** A file as a revision has it. The Git extension tells when a name such as HEAD may have moved. */
export function fileAtRevision(
  { host }: Lens,
  name: string,
  uri: Uri,
  folder = folderOf(uri),
): OtherSide {
  return {
    name,
    read: async () => (await editionAt(host, name, folder, uri)).read(uri),
    watch(listener) {
      const extension = vscode.extensions.getExtension<GitExtension>('vscode.git');
      const git =
        extension?.isActive && extension.exports.enabled ? extension.exports.getAPI(1) : undefined;
      const repository = git?.getRepository(vscode.Uri.parse(uri));
      return repository?.state.onDidChange(listener) ?? vscode.Disposable.from();
    },
  };
}
