import { Comparison } from '../../../compare/comparison';
import type { CellColumn } from '../../../compare/differences';
import { filed, type FiledSentence } from '../../../compare/matching';
import { isTreebankFile } from '../../../conllu/treebanks';
import type { Host } from '../../../host/host';
import { pathBelow, pathOf, type Uri } from '../../../host/uri';
import { decodeInPieces } from '../../../storage/encoding';
import { InputError } from '../../../storage/input-error';
import { inSlices, readInPieces } from '../../pacing';

/** The treebank files below a folder, as they are or as they were. */
export interface Edition {
  readonly folder: Uri;
  readonly files: readonly Uri[];
  /** The text, in pieces. */
  read(uri: Uri): Promise<Iterable<string>>;
}

/** With their unsaved changes. */
export function presentEdition(host: Host, folder: Uri, files: readonly Uri[]): Edition {
  const read: Edition['read'] = async (uri) => {
    const unsaved = host.editor?.unsavedText(uri);
    if (unsaved !== undefined) return [unsaved];
    return decodeInPieces(await host.files.read(uri), host.files.describe(uri));
  };
  return { folder, files, read };
}

/**
 * Rejects with a message for the user if there is no such revision, or it has no such files.
 * @param only One of the folder's files.
 */
export async function editionAt(
  { history, files }: Host,
  name: string,
  folder: Uri,
  only = folder,
  lookUp: 'revision' | 'mergeBase' = 'revision',
): Promise<Edition> {
  if (!history)
    throw new InputError(
      files.describe(folder),
      'git cannot be run in Restricted Mode, or on the web',
    );
  const revision = await history[lookUp](name, folder);
  const found = revision.files.filter(
    (uri) => uri === only || (pathBelow(only, uri) && isTreebankFile(pathOf(uri))),
  );
  if (found.length === 0) {
    const fault = only === folder ? 'this folder has no .conllu files in' : 'this file is not in';
    throw new InputError(files.describe(only), `${fault} ${name}`);
  }
  const read: Edition['read'] = async (uri) =>
    decodeInPieces(await revision.read(uri), `${files.describe(uri)} in ${name}`);
  return { folder, files: found, read };
}

/** Without what git ignores and other repositories below it, since no revision could have those. */
export async function versioned(host: Host, present: Edition, past: Edition): Promise<Edition> {
  const outside = (await host.history?.unversioned(present.folder)) ?? [];
  const known = new Set(past.files);
  const isOutside = (uri: Uri): boolean =>
    outside.some((top) => top === uri || pathBelow(top, uri));
  return { ...present, files: present.files.filter((uri) => known.has(uri) || !isOutside(uri)) };
}

/** Where one side lies within the other's folder, its files belong to it alone. */
export function apart(mine: Edition, theirs: Edition): [Edition, Edition] {
  const without = (outer: Edition, inner: Edition): Edition => {
    const taken = new Set(inner.files);
    const files = outer.files.filter((uri) => !taken.has(uri));
    return files.length > 0 ? { ...outer, files } : outer;
  };
  return [without(mine, theirs), without(theirs, mine)];
}

/** Matches sentences across all files, and compares them, without holding up an editor for long. */
export async function compareEditions(
  mine: Edition,
  theirs: Edition,
  columns: readonly CellColumn[],
  signal?: AbortSignal,
): Promise<Comparison> {
  const own = await blocksOf(mine, signal);
  const comparison = new Comparison(own, await blocksOf(theirs, signal), columns);
  await inSlices(comparison.mine, (placed) => comparison.statusOf(placed));
  signal?.throwIfAborted();
  return comparison;
}

export async function blocksOf(
  { folder, files, read }: Edition,
  signal?: AbortSignal,
): Promise<FiledSentence[]> {
  const blocks: FiledSentence[] = [];
  for (const uri of files.toSorted()) {
    const file = pathBelow(folder, uri);
    await inSlices(readInPieces(await read(uri)), (placed) => {
      signal?.throwIfAborted();
      blocks.push(filed(placed, file));
    });
  }
  return blocks;
}
