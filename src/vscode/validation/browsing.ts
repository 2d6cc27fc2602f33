import { LRUCache } from 'lru-cache';
import * as vscode from 'vscode';
import { isTreebankFile } from '../../conllu/treebanks';
import { command, commandId, runCommand } from '../commands';
import { mention, reportingFailure, tell } from '../messages';
import { withProgressOf } from '../progress';
import { asLabel } from '../../service/escape-markdown';
import {
  lineShift,
  PAGE_SCHEME,
  pageOf,
  pageUri,
  readPage,
  type Disk,
  type FilePage,
  type PageText,
} from '../../service/features/validation/page';
import type { FileSystem } from '../../host/host';
import { nameOf, type Uri } from '../../host/uri';
import { chooseFile } from './disk';

/** Shows a compressed or very large file a page at a time, read-only. Each page is a treebank file. */
export function registerBrowsing(files: FileSystem, disk: Disk): vscode.Disposable[] {
  const pages = new PageProvider(files, disk);
  const onPage = (
    name: string,
    run: (page: FilePage, uri: vscode.Uri) => unknown,
  ): vscode.Disposable =>
    command(name, (from?: vscode.Uri) => {
      const uri = from ?? vscode.window.activeTextEditor?.document.uri;
      const page = uri && pageOf(String(uri));
      return page && run(page, uri);
    });

  return [
    pages.changed,
    vscode.workspace.registerTextDocumentContentProvider(PAGE_SCHEME, pages),
    vscode.languages.registerCodeLensProvider({ scheme: PAGE_SCHEME }, pages),
    command('browseFromDisk', async (uri?: vscode.Uri, line?: unknown) => {
      const source = await chooseFile(uri);
      // The explorer passes its selection as the second argument.
      return source && pages.show(source, typeof line === 'number' ? line - 1 : 0);
    }),
    onPage('previousPage', ({ source, firstLine }) =>
      firstLine > 0 ? pages.show(source, firstLine - 1) : mention('This is the first page.'),
    ),
    onPage('nextPage', async ({ source }, uri) => {
      const { nextLine } = await pages.read(uri);
      return nextLine ? pages.show(source, nextLine) : mention('This is the last page.');
    }),
    onPage('goToLineOnDisk', async ({ source }) => {
      const line = await vscode.window.showInputBox({
        prompt: asLabel(`Go to a line of ${nameOf(source)}`),
        validateInput: (text) => (/^[1-9]\d*$/.test(text) ? undefined : 'Type a line number.'),
      });
      return line && pages.show(source, Number(line) - 1);
    }),
    openCompressedFilesAsPages(pages),
    offerPagesForHiddenFiles(disk),
  ];
}

class PageProvider implements vscode.TextDocumentContentProvider, vscode.CodeLensProvider {
  readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private readonly recent = new LRUCache<string, PageText & { stamp?: string }>({ max: 4 });

  constructor(
    private readonly files: FileSystem,
    private readonly disk: Disk,
  ) {}

  /** @param line Of the file, counted from 0. */
  async show(source: Uri, line: number): Promise<void> {
    const { page } = await withProgressOf({ title: `Reading ${nameOf(source)}` }, (signal) =>
      this.load(source, line, signal),
    );
    const cursor = new vscode.Position(line - lineShift(page), 0);
    const uri = vscode.Uri.parse(pageUri(page));
    // The editor may still hold this page as the file was before.
    this.changed.fire(uri);
    await vscode.window.showTextDocument(uri, {
      selection: new vscode.Range(cursor, cursor),
    });
  }

  async read(uri: vscode.Uri): Promise<PageText> {
    const { source, firstLine } = pageOf(String(uri)) as FilePage;
    const known = this.recent.get(String(uri));
    const stamp = (await this.files.stat(source))?.stamp;
    return known && known.stamp === stamp ? known : this.load(source, firstLine);
  }

  async provideTextDocumentContent(uri: vscode.Uri): Promise<string> {
    return (await this.read(uri)).text;
  }

  /** Above the first line: what this is and why. At both ends: the way on. */
  async provideCodeLenses({ uri, lineCount }: vscode.TextDocument): Promise<vscode.CodeLens[]> {
    const { page, nextLine } = await this.read(uri);
    const reason = await this.disk.reasonForPages(page.source);
    const lens = (line: number, title: string, name = ''): vscode.CodeLens =>
      new vscode.CodeLens(new vscode.Range(line, 0, line, 0), {
        title,
        command: name && commandId(name),
        arguments: [uri],
      });
    const lines = `Lines ${page.firstLine + 1}–${lineCount - 1 + lineShift(page)}`;
    return [
      lens(0, `${lines}, read-only from disk${reason ? ` because ${reason}` : ''}`),
      ...(page.firstLine > 0 ? [lens(0, 'Previous page', 'previousPage')] : []),
      ...(nextLine ? [0, lineCount - 1] : []).map((line) => lens(line, 'Next page', 'nextPage')),
      lens(0, 'Go to line…', 'goToLineOnDisk'),
    ];
  }

  private async load(source: Uri, line: number, signal?: AbortSignal): Promise<PageText> {
    const stamp = (await this.files.stat(source))?.stamp;
    const read = await readPage(this.disk, source, line, signal);
    this.recent.set(pageUri(read.page), { ...read, stamp });
    return read;
  }
}

/** Only a custom editor is asked when a binary file is opened. This one hands over at once. */
function openCompressedFilesAsPages(pages: PageProvider): vscode.Disposable {
  return vscode.window.registerCustomEditorProvider('treebankLens.compressed', {
    openCustomDocument: (uri) => ({ uri, dispose() {} }),
    resolveCustomEditor({ uri }, panel) {
      void reportingFailure(() => pages.show(String(uri), 0)).then(() => panel.dispose());
    },
  });
}

/** Such a file has a tab but no document, and without a word the extension would seem broken. */
function offerPagesForHiddenFiles(disk: Disk): vscode.Disposable {
  const offered = new Set<string>();
  const offer = async ({ input }: vscode.Tab): Promise<void> => {
    if (!(input instanceof vscode.TabInputText) || !isTreebankFile(input.uri.path)) return;
    const uri = String(input.uri);
    const reason = await disk.reasonForPages(uri).catch(() => undefined);
    if (!reason || offered.has(uri)) return;
    offered.add(uri);
    tell(`${nameOf(uri)} is not checked or drawn in this editor, because ${reason}.`, {
      'Browse from Disk': () => runCommand('browseFromDisk', input.uri),
      'Check from Disk': () => runCommand('checkFile', input.uri),
    });
  };
  const { tabGroups } = vscode.window;
  for (const { activeTab } of tabGroups.all) if (activeTab) void offer(activeTab);
  return tabGroups.onDidChangeTabs(({ opened, changed }) => [...opened, ...changed].forEach(offer));
}
