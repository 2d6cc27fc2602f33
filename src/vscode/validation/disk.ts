import * as vscode from 'vscode';
import { splitLines } from '../../conllu/lines';
import { isTreebankFile, TREEBANK_EXTENSIONS } from '../../conllu/treebanks';
import type { Uri } from '../../host/uri';
import { pageOf, type Disk } from '../../service/features/validation/page';
import { readInPieces } from '../../service/pacing';
import { diskUnder } from '../host';
import type { Lens } from '../lens';
import { loadedDocument } from '../ranges';

/** VS Code hides a document of more characters than this from extensions. */
const LARGEST_DOCUMENT = 50 * 2 ** 20;

/** Local files stream. A virtual file system can only hand over a whole file. */
export function diskOf({ storedText, host }: Lens): Disk {
  return {
    async *blocks(uri) {
      yield* diskUnder(uri)?.sentences(uri) ?? readInPieces(await storedText(uri));
    },
    async *lines(uri) {
      const disk = diskUnder(uri);
      if (disk) return yield* disk.lines(uri);
      const lines = splitLines(await storedText(uri));
      yield* lines.at(-1) === '' ? lines.slice(0, -1) : lines;
    },
    async reasonForPages(uri) {
      if (/\.gz$/i.test(uri)) return 'it is compressed';
      const { size = 0 } = (await host.files.stat(uri)) ?? {};
      return size > LARGEST_DOCUMENT && !loadedDocument(uri)
        ? 'VS Code hides files over 50 MB from extensions'
        : undefined;
    },
  };
}

/** The file that a command was given, or the one in the active tab, or one that the user picks. */
export async function chooseFile(given: vscode.Uri | undefined): Promise<Uri | undefined> {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const isTreebank =
    input instanceof vscode.TabInputText &&
    input.uri.scheme !== 'untitled' &&
    isTreebankFile(input.uri.path);
  const uri = (given ?? (isTreebank ? input.uri : undefined))?.toString();
  if (uri) return pageOf(uri)?.source ?? uri;
  const filters = { Treebanks: [...TREEBANK_EXTENSIONS, 'gz'] };
  return (await vscode.window.showOpenDialog({ filters }))?.[0].toString();
}
