import type { PlacedSentence } from '../conllu/sentence';
import type { FileKind } from '../storage/file-kinds';
import type { FileSystem, History } from './host';
import type { Installation } from './installation';
import type { Uri } from './uri';

// All that differs between Node and a browser. `imports` in package.json names each one's two forms.

/** `#platform`: what the extension has beside VS Code's API. */
export interface Platform {
  /** Absent in a browser, where even `file:` addresses are reached through the editor. */
  readonly disk?: Disk;
  /** @param root The folder that holds `dist`. @param files The editor's. */
  installation(root: Uri, files: Pick<FileSystem, 'read'>): Installation;
  /** @param path As a user writes one: absolute, or relative to the folder. */
  resolve(folder: Uri | undefined, path: string): Uri;
}

/** This machine's own files, which can be streamed, and replaced atomically. */
export interface Disk {
  readonly files: FileSystem;
  history(settings: GitSettings): History;
  sentences(uri: Uri): AsyncIterable<PlacedSentence>;
  lines(uri: Uri): AsyncIterable<string>;
  /** @param kind What the file must be, if there is one already. */
  save(uri: Uri, bytes: Uint8Array, kind?: FileKind): Promise<void>;
}

export interface GitSettings {
  /** Are tried before the `git` on the PATH. */
  readonly programs?: readonly string[];
  /** The folders where the user works. Default: the current one. */
  readonly homes?: readonly Uri[];
}

/** `#worker-scope`: what a worker has. */
export interface WorkerScope {
  /** Starts threads that share this one's memory. Absent in a browser. */
  installation?(): Installation;
  /** @param start Is given the worker's setup, and gives what receives each message. */
  listen(start: (setup: unknown) => (message: unknown) => void): void;
  post(message: unknown): void;
  /**
   * False if the work was interrupted. A browser can only end the whole worker, so there the
   * worker's call fails instead, with the reason.
   */
  runWithin(milliseconds: number, reason: string, work: () => void): boolean;
}
