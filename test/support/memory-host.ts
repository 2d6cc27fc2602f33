import { readFileSync } from 'node:fs';
import { matchesGlob } from 'node:path';
import { onTestFinished } from 'vitest';
import { applyEdits, type TextEdit } from '../../src/conllu/edits';
import { difference } from '../../src/conllu/fixes/difference';
import { lineEndOf, splitLines, withoutByteOrderMark } from '../../src/conllu/lines';
import type { Sentence } from '../../src/conllu/sentence';
import type { Decision } from '../../src/decisions/decision';
import type { FileDecisions } from '../../src/decisions/file-decisions';
import type { Editor, FileSystem, History, Host, Revision } from '../../src/host/host';
import type { Installation } from '../../src/host/installation';
import { folderOf, joined, nameOf, pathBelow, schemeOf, withPath } from '../../src/host/uri';
import { Emitter } from '../../src/service/events';
import { confirm } from '../../src/service/features/fill-in';
import type { SettingValues } from '../../src/service/state/settings';
import type { TreebankFile } from '../../src/service/state/treebank';
import { Workspace } from '../../src/service/workspace';
import { decodeTreebank } from '../../src/storage/encoding';
import { ChangedFileError, InputError } from '../../src/storage/input-error';
import { analysisCalls, type AnalysisSetup } from '../../src/workers/analysis-calls';
import { searchCalls } from '../../src/workers/search-calls';
import { answer, type Calls } from '../../src/workers/thread';
import { installation as onDisk } from './tiny-model';

/** A workspace's folder as VS Code may spell it. On Windows the drive letter comes in either case. */
export const ROOTS = { posix: '/home/work', windows: '/C:/Users/Some One/work' };

const BUNDLED = 'file:///extension/bundled.model';
const bundled = readFileSync(onDisk.bundledModel);

/** The real workers' code, on this thread. Each call is noted, and can be held up. */
export class InProcess implements Installation {
  readonly cores = 2;
  readonly calls: [name: string, argument: unknown][] = [];
  gate: Promise<unknown> | undefined;
  alive = 0;
  cache: Installation['cache'];

  kernels = () => onDisk.kernels();

  startWorker: Installation['startWorker'] = (name, setup, { onMessage }) => {
    const calls: Calls =
      name === 'analysis' ? analysisCalls(setup as AnalysisSetup) : searchCalls();
    const post = (call: unknown) => {
      this.calls.push(call as [string, unknown]);
      setImmediate(async () => {
        await this.gate;
        await answer(calls, structuredClone(call), (reply) => onMessage(structuredClone(reply)));
      });
    };
    this.alive++;
    return { post, terminate: async () => this.alive-- };
  };
}

export class MemoryFiles implements FileSystem {
  readonly stored = new Map<string, { bytes: Uint8Array; stamp: string }>([
    [BUNDLED, { bytes: bundled, stamp: '' }],
  ]);
  /** Runs before each write, and may throw. */
  beforeWrite: ((uri: string) => unknown) | undefined;
  readonly readOnly = new Set<string>();
  private writes = 0;

  constructor(private readonly root: string) {}

  put(uri: string, content: string | Uint8Array) {
    this.stored.set(uri, { bytes: Buffer.from(content), stamp: String(++this.writes) });
  }

  isStored = (uri: string) => schemeOf(uri) === 'file';
  describe = (uri: string) => pathBelow(this.root, uri) ?? uri;

  async stat(uri: string) {
    const file = this.stored.get(uri);
    return (
      file && { size: file.bytes.length, stamp: file.stamp, isReadOnly: this.readOnly.has(uri) }
    );
  }

  async read(uri: string) {
    const file = this.stored.get(uri);
    if (!file) throw new InputError(this.describe(uri), 'no such file or folder');
    return file.bytes;
  }

  async namesIn(folder: string) {
    return [...this.stored.keys()].filter((uri) => folderOf(uri) === folder).map(nameOf);
  }

  async replace(uri: string, bytes: Uint8Array, expected: string | null) {
    this.beforeWrite?.(uri);
    if ((this.stored.get(uri)?.stamp ?? null) !== expected)
      throw new ChangedFileError(this.describe(uri));
    if (this.readOnly.has(uri)) await this.checkWritable(uri);
    this.put(uri, bytes);
    return String(this.writes);
  }

  async checkWritable(uri: string) {
    if (this.readOnly.has(uri)) throw new InputError(this.describe(uri), 'this file is read-only');
  }

  async remove(uri: string) {
    this.stored.delete(uri);
  }
}

export class MemoryHistory implements History {
  private readonly revisions = new Map<string, Revision>();
  private readonly moved = new Emitter();
  private commits = 0;

  constructor(private readonly disk: MemoryFiles) {}

  /** Keeps the disk as it is, under a name. */
  commit(name = 'HEAD') {
    const kept = new Map(this.disk.stored);
    this.revisions.set(name, {
      commit: String(++this.commits),
      files: [...kept.keys()],
      read: async (uri) =>
        kept.get(uri)?.bytes ??
        Promise.reject(new InputError(this.disk.describe(uri), `this file is not in ${name}`)),
      changedFiles: async () =>
        [...kept].flatMap(([uri, file]) => (this.disk.stored.get(uri) === file ? [] : uri)),
    });
    this.moved.fire();
  }

  /** Commits here are in one line. */
  mergeBase = this.revision;

  unversioned = async () => [];

  async watch(_: string, listener: () => void, signal: AbortSignal) {
    signal.addEventListener('abort', this.moved.event(listener).dispose);
  }

  async revision(name: string, folder: string) {
    const revision = this.revisions.get(name);
    if (revision) return revision;
    throw new InputError(this.disk.describe(folder) || '.', `git knows no revision ‘${name}’`);
  }
}

/** An editor hides a byte order mark, and ends all lines as the first. */
function shown(text: string | undefined) {
  return text && splitLines(withoutByteOrderMark(text)).join(lineEndOf(text));
}

/** An editor with its disk, in memory. It tells the service what `src/vscode/sync.ts` does. Files go by their paths in it. */
export class MemoryEditor {
  readonly root: string;
  readonly disk: MemoryFiles;
  readonly history: MemoryHistory;
  readonly workers = new InProcess();
  workspace: Workspace;
  /** The open documents' texts, the present one last. */
  private readonly documents = new Map<string, string[]>();
  private readonly undone = new Map<string, string[]>();
  /** Documents that are marked read-only in the editor alone. */
  readonly locked = new Set<string>();
  private readonly values = new Map<string, unknown>();

  constructor(
    files: Record<string, string | Uint8Array> = {},
    private readonly options: { root?: string; settings?: Partial<SettingValues> } = {},
  ) {
    this.root = withPath('file:///', options.root ?? ROOTS.posix);
    this.disk = new MemoryFiles(this.root);
    this.history = new MemoryHistory(this.disk);
    for (const [path, content] of Object.entries(files)) this.disk.put(this.uri(path), content);
    this.workspace = this.start();
    onTestFinished(() => this.workspace.close());
  }

  uri(path: string) {
    return path.includes(':') ? path : joined(this.root, path);
  }

  /** As the editor has it, or else the disk. */
  text(path: string) {
    return this.documents.get(this.uri(path))?.at(-1) ?? this.stored(path);
  }

  stored(path: string) {
    const file = this.disk.stored.get(this.uri(path));
    return file && decodeTreebank(file.bytes, path);
  }

  file(path: string) {
    return this.workspace.files.get(this.uri(path))!;
  }

  /** @param text For an untitled document. */
  async open(path: string, text?: string) {
    this.load(this.uri(path), text);
    await this.workspace.treebanks.settled();
    await this.workspace.reviews.loaded(this.file(path));
    return this.file(path);
  }

  close(path: string) {
    for (const stack of [this.documents, this.undone]) stack.delete(this.uri(path));
    this.workspace.closed(this.file(path));
  }

  /** Turns a document's text into another, by the edits that typing would make. */
  type(path: string, change: (text: string) => string) {
    this.edit(this.uri(path), difference(this.text(path)!, change(this.text(path)!)));
  }

  /** The editor's own Undo, which knows only its stack of texts. */
  undo(path: string) {
    const [uri, versions] = [this.uri(path), this.documents.get(this.uri(path))!];
    if (versions.length === 1) return;
    this.undone.set(uri, [...(this.undone.get(uri) ?? []), versions.at(-1)!]);
    this.tell(uri, difference(versions.pop()!, versions.at(-1)!), 'undo');
  }

  redo(path: string) {
    const [uri, before] = [this.uri(path), this.text(path)!];
    const text = this.undone.get(uri)?.pop();
    if (text === undefined) return;
    this.documents.get(uri)!.push(text);
    this.tell(uri, difference(before, text), 'redo');
  }

  /** Ctrl+Z or Ctrl+Y, in a file's text or else in a view. */
  async press(key: 'undo' | 'redo', path?: string) {
    const result = await (path
      ? this.workspace.changes[key](this.uri(path), async () => this[key](path))
      : this.workspace.changes[key]());
    await this.workspace.reviews.idle();
    return result;
  }

  /** Puts lines into the review file, as if they had always been there. */
  async record(file: TreebankFile, decide: (decisions: FileDecisions) => readonly Decision[]) {
    await this.workspace.reviews.loaded(file);
    this.workspace.reviews.amend(file, decide);
    await this.workspace.reviews.idle();
  }

  /** Without a word, the whole sentence. */
  async confirm(file: TreebankFile, sentence: Sentence, word: number | null = null) {
    const result = await confirm(this.workspace, { file, placed: file.find(sentence)!, word });
    await this.workspace.reviews.idle();
    return result;
  }

  async save(path: string) {
    this.disk.put(this.uri(path), this.text(path)!);
    this.workspace.changes.saved(this.file(path));
    await this.workspace.reviews.idle();
  }

  async saveAs(path: string, newPath: string) {
    const text = this.text(path)!;
    this.disk.put(this.uri(newPath), text);
    this.documents.set(this.uri(newPath), [text]);
    const isCopy = this.workspace.reviews.couldInherit(text);
    const copy = this.workspace.treebanks.open(this.uri(newPath), text);
    const inheriting = isCopy && this.workspace.reviews.inherit(copy);
    this.close(path);
    await inheriting;
    return this.open(newPath);
  }

  /** Of a file or a folder. @param isSeen False for one made outside the editor. */
  async rename(path: string, newPath: string, { isSeen = true } = {}) {
    const [from, to] = [this.uri(path), this.uri(newPath)];
    const reopened: [string, string][] = [];
    for (const [uri, { bytes }] of [...this.disk.stored]) {
      const below = pathBelow(from, uri);
      if (below === undefined) continue;
      if (this.documents.has(uri)) reopened.push([joined(to, below), this.text(uri)!]);
      if (this.documents.has(uri)) this.close(uri);
      this.disk.stored.delete(uri);
      this.disk.put(joined(to, below), bytes);
    }
    if (isSeen) await this.workspace.reviews.renamed(from, to);
    await this.workspace.changedOnDisk(from);
    for (const [uri, text] of reopened) await this.open(uri, text);
  }

  /** As when another program writes it. */
  async write(path: string, content: string | Uint8Array) {
    this.disk.put(this.uri(path), content);
    await this.workspace.changedOnDisk(this.uri(path));
  }

  /** The window's reload: the documents come back, unsaved changes included, under a new service. */
  async reload() {
    await this.workspace.reviews.idle();
    for (const [uri, versions] of this.documents) this.documents.set(uri, versions.slice(-1));
    this.undone.clear();
    await this.workspace.close();
    this.workspace = this.start();
    for (const uri of this.documents.keys()) await this.open(uri);
  }

  /** What is underlined in an open file, once all work on it is done. */
  async diagnostics(path: string) {
    const { treebanks, scheduler, validation, rules, findings } = this.workspace;
    const file = this.file(path);
    await treebanks.settled();
    await Promise.all([
      scheduler.finish(file.treebank),
      validation.current(file),
      rules.check(file),
    ]);
    return findings
      .diagnostics(file)!
      .sort((a, b) => a.line - b.line || a.code.localeCompare(b.code));
  }

  private load(uri: string, text = this.text(uri)!) {
    if (!this.documents.has(uri)) this.documents.set(uri, [shown(text)!]);
    if (!this.file(uri)?.isOpen) this.workspace.treebanks.open(uri, this.text(uri)!);
  }

  private edit(uri: string, edits: readonly TextEdit[]) {
    this.documents.get(uri)!.push(applyEdits(this.text(uri)!, edits));
    this.undone.delete(uri);
    this.tell(uri, edits, 'typing');
  }

  private tell(uri: string, edits: readonly TextEdit[], cause: 'typing' | 'undo' | 'redo') {
    const fromLast = edits
      .toSorted((a, b) => a.start.line - b.start.line || a.start.character - b.start.character)
      .reverse();
    this.workspace.files.edit(this.file(uri), fromLast, cause);
  }

  private start() {
    const editor: Editor = {
      folders: [this.root],
      storage: { global: 'file:///storage/global', workspace: 'file:///storage/workspace' },
      memory: {
        get: <Value>(key: string) => this.values.get(key) as Value,
        update: async (key, value) => void this.values.set(key, value),
      },
      findFiles: async (glob, folder = this.root) =>
        [...this.disk.stored.keys()].filter((uri) =>
          matchesGlob(pathBelow(folder, uri) ?? '', glob),
        ),
      isUnsaved: (uri) => this.documents.has(uri) && this.text(uri) !== shown(this.stored(uri)),
      unsavedText: (uri) => (editor.isUnsaved(uri) ? this.text(uri) : undefined),
      open: async (uri) => this.load(uri),
      applyEdits: async (changes) => {
        for (const { uri, edits } of changes) if (edits.length > 0) this.edit(uri, edits);
        return changes.some(({ uri }) => this.locked.has(uri)) ? 'read-only' : undefined;
      },
    };
    const host: Host = {
      files: this.disk,
      history: this.history,
      installation: this.workers,
      bundledModel: BUNDLED,
      editor,
    };
    return new Workspace(host, this.options.settings);
  }
}
