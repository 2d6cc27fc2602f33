import { dirname, resolve } from 'node:path';

/** The folders that hold a file, from its own up to the root. */
export function* foldersAbove(file: string): Generator<string> {
  for (let path = resolve(file); dirname(path) !== path; path = dirname(path)) yield dirname(path);
}
