import { isReleaseFile, isUdRepositoryName } from '../../conllu/treebanks';
import type { Host } from '../../host/host';
import { folderOf, foldersAbove, joined, nameOf, pathBelow, type Uri } from '../../host/uri';

/** UD rejects a treebank that has any file of ours at its root, but does not look in here. */
const UD_FOLDER = 'not-to-release';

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

/** Our files belong at the root of the repository, or else of the workspace, or else beside the treebank file. */
export async function placesOf(host: Host, uri: Uri, name: string): Promise<Places> {
  const has = async (target: Uri): Promise<boolean> =>
    (await host.files.stat(target).catch(() => undefined)) !== undefined;
  const [found, beyond]: Place[][] = [[], []];
  let root: Place | undefined;
  let writable: Place | undefined;
  let isBeyond = false;
  for (const base of foldersAbove(uri)) {
    const isRepository = await has(joined(base, '.git'));
    const isUd = await isUdRoot(host, base, isRepository);
    const places = (isUd ? [joined(base, UD_FOLDER), base] : [base]).map((folder) => ({
      uri: joined(folder, name),
      base,
    }));
    for (const place of places) {
      if (!(await has(place.uri))) continue;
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

/** A clone under another name is known by its release files. */
async function isUdRoot({ files }: Host, folder: Uri, isRepository: boolean): Promise<boolean> {
  if (isUdRepositoryName(nameOf(folder))) return true;
  return isRepository && (await files.namesIn(folder).catch(() => [])).some(isReleaseFile);
}
