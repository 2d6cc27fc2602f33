import { withoutByteOrderMark } from '../../../conllu/lines';
import type { Uri } from '../../../host/uri';
import type { SearchScope } from '../../../protocol/search-messages';
import { sharedByTreebank, type SearchedFile } from '../../../workers/search-run';
import { readInPieces } from '../../pacing';
import { Treebank, TreebankFile } from '../../state/treebank';
import type { Workspace } from '../../workspace';

/** A file to search, as it stands in the editor if it is there, and otherwise on disk. */
export interface ScopedFile extends SearchedFile {
  readonly uri: Uri;
  /** For a file that is not open, one without text, which says where its parses come from. */
  readonly treebankFile: TreebankFile;
  /** Why it could not be read. */
  failure?: string;
}

export interface ScopeContext {
  readonly inHand: TreebankFile | undefined;
  /** Files and folders, by their paths in the workspace. */
  readonly excluded: readonly string[];
}

/** Treebank by treebank, sources before release files. */
export async function filesIn(
  workspace: Workspace,
  scope: SearchScope,
  { inHand, excluded }: ScopeContext,
  replacing: boolean,
): Promise<ScopedFile[]> {
  const { host, files, treebanks, validation } = workspace;
  const together = async (members: readonly TreebankFile[]): Promise<ScopedFile[]> => {
    const shared = sharedByTreebank(replacing, await validation.options(members.at(0)));
    return members.map((file) => scopedFile(workspace, file, shared));
  };
  if (scope === 'file') return together(inHand ? [inHand] : []);

  const prefixes = excluded.map((path) => path.replaceAll('\\', '/').replace(/\/?$/, '/'));
  const isIncluded = (uri: Uri): boolean =>
    !prefixes.some((prefix) => `${host.files.describe(uri)}/`.startsWith(prefix));
  // The list that was made when the file was opened may lack new files.
  const all = await treebanks.inWorkspace(scope === 'treebank' ? inHand : undefined);
  const lists = all
    .filter(({ key }) => scope === 'workspace' || key === inHand?.treebank.members.key)
    .map((members) => {
      const treebank =
        treebanks.all.find((known) => known.members.key === members.key) ?? new Treebank(members);
      return together(
        members.uris.filter(isIncluded).map((uri) => {
          const file = files.get(uri);
          return file?.isOpen ? file : new TreebankFile(uri, '', treebank);
        }),
      );
    });
  return (await Promise.all(lists)).flat();
}

function scopedFile(
  workspace: Workspace,
  treebankFile: TreebankFile,
  shared: ReturnType<typeof sharedByTreebank>,
): ScopedFile {
  const { uri } = treebankFile;
  const scoped: ScopedFile = {
    ...shared,
    uri,
    treebankFile,
    name: workspace.host.files.describe(uri),
    async *blocks() {
      yield* treebankFile.isOpen
        ? treebankFile.document.blocks
        : readInPieces(
            workspace.host.editor?.unsavedText(uri) ?? (await textOnDisk(workspace, scoped)),
          );
    },
  };
  return scoped;
}

/** Without a byte order mark, as the editor would show it. */
async function textOnDisk({ files }: Workspace, scoped: ScopedFile): Promise<string> {
  try {
    return withoutByteOrderMark(await files.storedText(scoped.uri));
  } catch (error) {
    scoped.failure = `Not searched: ${(error as Error).message}`;
    return '';
  }
}
