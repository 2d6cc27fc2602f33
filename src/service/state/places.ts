import { isReleaseFile, isUdRepositoryName } from '../../conllu/treebanks';
import { UNRELEASED } from '../../findings/release/root';
import type { Host } from '../../host/host';
import { folderOf, foldersAbove, joined, nameOf, pathBelow, type Uri } from '../../host/uri';

/** Where the project file, the rules or the review file stands. */
export interface Place {
  readonly uri: Uri;
  /** The folder that it governs, and that its paths start from. */
  readonly base: Uri;
}

export interface Places {
  /** The files of this name that stand over a treebank file in its repository, the nearest first. */
  readonly found: readonly Place[];
  /** Those above the repository. */
  readonly beyond: readonly Place[];
  /** The one to write to, which may have to be made. */
  readonly home: Place;
}

/**
 * Our files belong at the root of the repository, or else of the workspace, or else beside the treebank
 * file. UD rejects a treebank that has one at its root, but does not look in `not-to-release`.
 */
export async function placesOf(host: Host, uri: Uri, name: string): Promise<Places> {
  const [found, beyond]: Place[][] = [[], []];
  let root: Place | undefined;
  let writable: Place | undefined;
  let isBeyond = false;
  for (const base of foldersAbove(uri)) {
    const isRepository = await has(host, joined(base, '.git'));
    const isUd = await isUdRoot(host, base, isRepository);
    const places = (isUd ? [joined(base, UNRELEASED), base] : [base]).map((folder) => ({
      uri: joined(folder, name),
      base,
    }));
    for (const place of places) {
      if (!(await has(host, place.uri))) continue;
      const list = isBeyond ? beyond : found;
      // In `not-to-release` it was met a moment ago, as if it governed that folder alone.
      if (list.at(-1)?.uri === place.uri) list.pop();
      list.push(place);
      if (!root && place === places[0] && (writable?.uri ?? place.uri) === place.uri)
        writable = place;
    }
    if (isRepository || isUd) root ??= places[0];
    isBeyond ||= isRepository;
  }
  const base = workspaceFolderOf(host, uri) ?? folderOf(uri);
  return { found, beyond, home: writable ?? root ?? { uri: joined(base, name), base } };
}

/** The innermost, where they are nested. */
export function workspaceFolderOf({ editor }: Host, uri: Uri): Uri | undefined {
  return editor?.folders
    .filter((folder) => pathBelow(folder, uri) !== undefined)
    .sort()
    .at(-1);
}

export async function isInUdRepository(host: Host, uri: Uri): Promise<boolean> {
  for (const folder of host.files.isStored(uri) ? foldersAbove(uri) : []) {
    const isRepository = await has(host, joined(folder, '.git'));
    if (await isUdRoot(host, folder, isRepository)) return true;
    if (isRepository) break;
  }
  return false;
}

async function has({ files }: Host, uri: Uri): Promise<boolean> {
  return (await files.stat(uri).catch(() => undefined)) !== undefined;
}

/** A clone under another name is known by its release files. */
async function isUdRoot({ files }: Host, folder: Uri, isRepository: boolean): Promise<boolean> {
  if (isUdRepositoryName(nameOf(folder))) return true;
  return isRepository && (await files.namesIn(folder).catch(() => [])).some(isReleaseFile);
}
