import { BYTE_ORDER_MARK } from '../../../conllu/lines';
import { isReleaseFile, isUdRepositoryName } from '../../../conllu/treebanks';
import type { Finding } from '../../../findings/finding';
import type { Contents } from '../../../findings/release/contents';
import { README_NAMES, readmeFaults } from '../../../findings/release/readme';
import { rejection } from '../../../findings/release/rejection';
import { PROSE_FILES, Root, UNRELEASED } from '../../../findings/release/root';
import type { Editor, FileSystem, Revision } from '../../../host/host';
import { folderOf, foldersAbove, joined, nameOf, pathBelow, type Uri } from '../../../host/uri';
import { detectEncoding } from '../../../storage/encoding';
import { isGzip } from '../../../storage/gzip';
import type { Workspace } from '../../workspace';

/** Files as they are now, or as a revision had them. */
export type Snapshot = Pick<FileSystem, 'namesIn' | 'read'>;

export type Located = Finding & { readonly uri: Uri };

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** The UD repository that a folder is, or lies in. One that is misnamed is known by its files. */
export async function repositoryAt({ host }: Workspace, folder: Uri): Promise<Uri | undefined> {
  const [released] = `${folder}/`.split(`/${UNRELEASED}/`);
  for (const candidate of foldersAbove(joined(released, UNRELEASED))) {
    if (isUdRepositoryName(nameOf(candidate))) return candidate;
    const names = await host.files.namesIn(candidate).catch((): string[] => []);
    const looksSo =
      /^UD[_-]/i.test(nameOf(candidate)) ||
      [...PROSE_FILES, UNRELEASED].some((name) => names.includes(name));
    if (looksSo && names.some(isReleaseFile)) return candidate;
  }
  return undefined;
}

/** Undefined for a file that is not the README of a UD repository. */
export async function checkReadme(
  workspace: Workspace,
  uri: Uri,
  text: string,
  contents?: Contents,
): Promise<Finding[] | undefined> {
  const isReadme =
    README_NAMES.includes(nameOf(uri)) &&
    (await repositoryAt(workspace, folderOf(uri))) === folderOf(uri);
  return isReadme ? readmeFaults(text, contents) : undefined;
}

export async function rootOf(files: Snapshot, folder: Uri): Promise<Root> {
  return new Root(nameOf(folder), (await files.namesIn(folder)).sort());
}

export async function rootFaults(
  files: Snapshot,
  folder: Uri,
  contents: Contents,
  editor?: Editor,
): Promise<Located[]> {
  const root = await rootOf(files, folder);
  const prose = new Map<string, string>();
  for (const name of PROSE_FILES.filter((one) => root.names.includes(one))) {
    const uri = joined(folder, name);
    const stored = await files.read(uri).catch(() => undefined);
    if (stored) prose.set(name, editor?.unsavedText(uri) ?? utf8.decode(stored));
  }
  const faults = await root.faults(prose, contents);
  return faults.map(([name, finding]) => ({ ...finding, uri: joined(folder, name) }));
}

/** What the text of a release file does not show, since editors and our own reader hide it. */
export async function formFaults(files: Snapshot, uri: Uri): Promise<Located[]> {
  const start = (await files.read(uri).catch(() => new Uint8Array())).subarray(0, 3);
  const form = [
    isGzip(start) && 'is compressed',
    detectEncoding(start) !== 'utf-8' && 'is UTF-16',
    utf8.decode(start) === BYTE_ORDER_MARK && 'starts with a byte order mark',
  ].find(Boolean);
  const message = `This file ${form}. UD reads only plain UTF-8.`;
  return form ? [{ ...rejection('file-form', message), uri }] : [];
}

export function snapshotOf(revision: Revision): Snapshot {
  return {
    read: (uri) => revision.read(uri),
    namesIn: async (folder) => [
      ...new Set(revision.files.flatMap((uri) => pathBelow(folder, uri)?.split('/')[0] ?? [])),
    ],
  };
}
