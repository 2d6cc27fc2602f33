import type { TextEdit } from '../conllu/edits';
import type { Installation } from './installation';
import type { Uri } from './uri';

/** All that the service needs of a platform. */
export interface Host {
  readonly files: FileSystem;
  readonly installation: Installation;
  readonly bundledModel: Uri;
  /** Absent on the command line and in the library. */
  readonly editor?: Editor;
  /** Absent where git cannot be run: on the web, and in a workspace that is not trusted. */
  readonly history?: History;
}

/** Failures are `InputError`s. */
export interface FileSystem {
  /** False for a document that is no file, such as an untitled one or the old side of a diff. */
  isStored(uri: Uri): boolean;
  /** Undefined if nothing is there. */
  stat(uri: Uri): Promise<FileStatus | undefined>;
  /** @param enough The caller needs only so many bytes, though it may get them all. */
  read(uri: Uri, enough?: number): Promise<Uint8Array>;
  /** None if the folder is missing. */
  namesIn(folder: Uri): Promise<string[]>;
  /**
   * Writes everything or nothing, and makes the folder if need be.
   * @param expected The file's stamp when it was read, or null if it must not exist.
   * @returns The new stamp.
   * @throws ChangedFileError if it is in another state.
   */
  replace(uri: Uri, bytes: Uint8Array, expected: string | null): Promise<string>;
  /** Rejects if `replace` would be refused, whatever the file's state. */
  checkWritable(uri: Uri): Promise<void>;
  remove(uri: Uri): Promise<void>;
  /** How a message names the file. */
  describe(uri: Uri): string;
}

export interface FileStatus {
  readonly size: number;
  /** Tells one state of a file from the next. */
  readonly stamp: string;
  readonly isReadOnly?: boolean;
}

/** Failures are `InputError`s. */
export interface History {
  /**
   * @param name As git takes it, such as `HEAD~2`, `origin/main` or `r2.14`.
   * @param folder Any folder of the repository.
   */
  revision(name: string, folder: Uri): Promise<Revision>;
  /**
   * The last commit that the checked-out work shares with a revision.
   * @param name Also `dev...HEAD`.
   */
  mergeBase(name: string, folder: Uri): Promise<Revision>;
  /** The files and folders below a folder that no commit would take in: ignored ones, and other repositories. */
  unversioned(folder: Uri): Promise<Uri[]>;
  /** Tells when a commit, a checkout or a fetch may have moved a name. Resolves once it listens. */
  watch(folder: Uri, listener: () => void, signal: AbortSignal): Promise<void>;
}

/** A repository as it was at one commit. */
export interface Revision {
  readonly commit: string;
  /** All that it and its submodules had, by where a checkout would put them. Links are left out. */
  readonly files: readonly Uri[];
  /** As a checkout would write it, line ends included. A link gives what it led to. */
  read(uri: Uri): Promise<Uint8Array>;
  /** The files that git tracks, or tracked then, and that may be different on disk now, or gone. */
  changedFiles(): Promise<Uri[]>;
}

/** Edits that do not overlap, in positions of the file's present text. */
export interface FileEdits {
  readonly uri: Uri;
  readonly edits: readonly TextEdit[];
}

/** An editor owns the text of the files that are open in it, and tells the service of each change. */
export interface Editor {
  /** The workspace's. */
  readonly folders: readonly Uri[];
  /** The extension's own folders: one for all workspaces, and one for this. */
  readonly storage: { readonly global: Uri; readonly workspace: Uri };
  /** Small values that outlast the window. */
  readonly memory: Memory;
  /** Below a folder, or else in the whole workspace. */
  findFiles(glob: string, folder?: Uri): Promise<Uri[]>;
  isUnsaved(uri: Uri): boolean;
  unsavedText(uri: Uri): string | undefined;
  /** Opens a file without showing it. The service has been told by the time that this resolves. */
  open(uri: Uri): Promise<void>;
  /** As one undo step. Gives the reason if they were not made, or if one was made that can never be saved. */
  applyEdits(edits: readonly FileEdits[]): Promise<'outdated' | 'read-only' | undefined>;
}

export interface Memory {
  get<Value>(key: string): Value | undefined;
  /** Undefined forgets the key. */
  update(key: string, value: unknown): PromiseLike<void>;
}
