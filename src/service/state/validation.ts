import {
  DocumentValidator,
  type LanguageData,
  type Validation,
  type ValidationOptions,
} from '../../conllu/validation';
import type { Host } from '../../host/host';
import { folderOf, joined, type Uri } from '../../host/uri';
import { loadLanguageData } from '../../storage/language-data';
import { downloadLanguageData, isDownloaded } from '../../storage/language-download';
import { Emitter } from '../events';
import { breathe, Delayed } from '../pacing';
import type { Documents } from './documents';
import { isInUdRepository } from './places';
import type { Settings } from './settings';
import type { TreebankFile } from './treebank';
import type { Treebanks } from './treebanks';

/** About eight milliseconds' worth. */
const WORDS_A_SLICE = 3000;

/** Keeps each open file's format violations up to date as the user types. */
export class LiveValidation {
  private readonly data = new Map<Uri | undefined, Promise<LanguageData | undefined>>();
  /** By folder, since the options are asked for after every key. */
  private readonly areUd = new Map<Uri, Promise<boolean>>();
  private validators = new WeakMap<TreebankFile, DocumentValidator>();
  private results = new WeakMap<TreebankFile, Validation>();
  private readonly wereUd = new WeakSet<TreebankFile>();
  private readonly earlier = new WeakMap<TreebankFile, Validation>();
  private readonly changed = new Emitter<TreebankFile>();
  private readonly failed = new Emitter<Error>();
  private readonly outdated = new Emitter();

  readonly onDidChangeOptions = this.outdated.event;
  readonly onDidChange = this.changed.event;
  /** The validator's data cannot be read, so levels 4 and 5 are not checked. */
  readonly onDidFail = this.failed.event;

  constructor(
    private readonly host: Host,
    private readonly settings: Settings,
    files: Documents,
    treebanks: Treebanks,
  ) {
    const update = new Delayed(120, async () => {
      for (const file of host.editor ? files.open : []) await this.current(file);
    });
    treebanks.onDidRegroup(() => files.open.length > 0 && update.soon());
    files.onDidEdit((file) => {
      this.results.delete(file);
      if (file.isOpen) update.afterPause();
    });
    settings.onDidChange(['validation'], () => this.outdated.fire());
    this.onDidChangeOptions(() => {
      this.data.clear();
      this.areUd.clear();
      this.validators = new WeakMap();
      this.results = new WeakMap();
      update.soon();
    });
  }

  /** The user's own copy of the validator's data, or else the editor's download if there is one. */
  async dataFolder(dataFolder: Uri | undefined): Promise<Uri | undefined> {
    const folder = this.downloadFolder;
    return (
      dataFolder ?? (folder && (await isDownloaded(this.host.files, folder)) ? folder : undefined)
    );
  }

  /** For all of the editor's workspaces. @throws InputError */
  async download(signal?: AbortSignal): Promise<void> {
    if (!this.downloadFolder) throw new Error('Only an editor has a folder for downloads.');
    const { dataSource } = this.settings.current;
    await downloadLanguageData(this.host.files, this.downloadFolder, dataSource, signal);
    this.outdated.fire();
  }

  /** Undefined from an edit until the text has been checked again. */
  of(file: TreebankFile): Validation | undefined {
    return this.results.get(file);
  }

  /** The last result, even if the text has changed since. */
  latest(file: TreebankFile): Validation | undefined {
    return this.earlier.get(file);
  }

  /** The result for the text as it stands, without waiting for a pause. Undefined once it is closed. */
  async current(file: TreebankFile): Promise<Validation | undefined> {
    while (!this.results.has(file) && !file.lifetime.signal.aborted) await this.advance(file);
    return this.results.get(file);
  }

  /** A file that was UD at the revision in the settings is held to UD, unless a scheme is declared. */
  async recall(file: TreebankFile, wasUd: boolean): Promise<void> {
    if (wasUd === this.wereUd.has(file)) return;
    this.wereUd[wasUd ? 'add' : 'delete'](file);
    for (const known of [this.validators, this.results]) known.delete(file);
    await this.current(file);
  }

  /** Without a file, no project file has a say. */
  async options(
    file?: { readonly uri: Uri },
    purpose: 'validation' | 'release' = 'validation',
  ): Promise<ValidationOptions> {
    const settings = file ? await this.settings.load(file.uri) : this.settings.current;
    const { dataFolder, ...options } = settings[purpose];
    if (!this.data.has(dataFolder)) this.data.set(dataFolder, this.loadData(dataFolder));
    const languageData = await this.data.get(dataFolder);
    const scheme = options.scheme ?? (file && (await this.isUd(file.uri)) ? 'ud' : undefined);
    return { ...options, scheme, languageData };
  }

  private isUd(uri: Uri): Promise<boolean> {
    const isUd = this.areUd.get(folderOf(uri)) ?? isInUdRepository(this.host, uri);
    this.areUd.set(folderOf(uri), isUd);
    return isUd;
  }

  private get downloadFolder(): Uri | undefined {
    const { editor } = this.host;
    return editor && joined(editor.storage.global, 'validator-data');
  }

  /** Checks one slice of the file, and announces the result after the last. */
  private async advance(file: TreebankFile): Promise<void> {
    const { validators } = this;
    const options = await this.options(file);
    if (validators !== this.validators || this.results.has(file)) return;
    const scheme = options.scheme ?? (this.wereUd.has(file) ? 'ud' : undefined);
    const validator =
      this.validators.get(file) ?? new DocumentValidator(file.name, { ...options, scheme });
    this.validators.set(file, validator);
    if (!validator.prepare(file.document, WORDS_A_SLICE)) return breathe();

    const validation = validator.validate(file.document);
    this.results.set(file, validation);
    this.earlier.set(file, validation);
    this.changed.fire(file);
  }

  /** An editor goes on without it. A command must not pass for having checked those levels. */
  private async loadData(given: Uri | undefined): Promise<LanguageData | undefined> {
    try {
      const folder = await this.dataFolder(given);
      return folder ? await loadLanguageData(this.host.files, folder) : undefined;
    } catch (error) {
      if (!this.host.editor) throw error;
      this.failed.fire(error as Error);
      return undefined;
    }
  }
}
