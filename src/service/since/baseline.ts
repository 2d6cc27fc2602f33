import { isTreebankFile } from '../../conllu/treebanks';
import { FormerFile, Novelty, passagesOf, type PlacedPassage } from '../../findings/since/novelty';
import type { Host, Revision } from '../../host/host';
import { folderOf, pathOf, type Uri } from '../../host/uri';
import { decodeTreebank } from '../../storage/encoding';
import { InputError } from '../../storage/input-error';
import { guessedTreebanks } from '../state/discovery';
import type { FileText, TextCheck } from '../validator';

const NO_GIT = 'git cannot be run here; it needs a desktop or a server, and a trusted folder';

/** Some files of a treebank as a git revision had them, with those that their sentences may have come from. */
export class Baseline {
  private ofStored: Novelty | undefined;

  private constructor(
    private readonly former: ReadonlyMap<Uri, FormerFile>,
    /** The same files as they are on disk. */
    private readonly stored: ReadonlyMap<Uri, readonly PlacedPassage[]>,
  ) {}

  /**
   * @param check Is run on the former files of each treebank.
   * @throws InputError if the first file is in no repository, or git does not know the revision.
   */
  static async read(
    host: Host,
    revisionName: string,
    uris: readonly Uri[],
    check?: TextCheck,
  ): Promise<Baseline> {
    const revision = await revisionOf(host, revisionName, folderOf(uris[0]));
    const changed = new Set(await revision.changedFiles());
    const textOf = (uri: Uri, bytes: Promise<Uint8Array>): Promise<string | undefined> =>
      bytes.then((read) => unlessUnusable(() => decodeTreebank(read, uri)));

    const stored = new Map<Uri, string>();
    const store = async (uri: Uri): Promise<void> => {
      // Whoever checks the file reports why it cannot be read.
      const text = await textOf(uri, host.files.read(uri)).catch(() => undefined);
      if (text !== undefined) stored.set(uri, text);
    };
    for (const uri of uris) await store(uri);

    const former = new Map<Uri, FormerFile>();
    for (const members of await involved(host, revision, changed, new Set(uris))) {
      const files: FileText[] = [];
      for (const uri of members) {
        if (!stored.has(uri)) await store(uri);
        const text = changed.has(uri) ? await textOf(uri, revision.read(uri)) : stored.get(uri);
        files.push({ uri, name: host.files.describe(uri), text: text ?? '' });
      }
      const found = await check?.(files);
      for (const { uri, text } of files)
        former.set(uri, new FormerFile(text, found?.get(uri) ?? []));
    }
    return new Baseline(former, new Map([...stored].map(([uri, text]) => [uri, passagesOf(text)])));
  }

  /** @param inMemory Files to take as they are here, and not from the disk. */
  novelty(inMemory: readonly (readonly [Uri, readonly PlacedPassage[]])[] = []): Novelty {
    if (inMemory.length === 0) return (this.ofStored ??= new Novelty(this.former, this.stored));
    return new Novelty(this.former, new Map([...this.stored, ...inMemory]));
  }
}

async function revisionOf(host: Host, name: string, folder: Uri): Promise<Revision> {
  if (!host.history) throw new InputError(host.files.describe(folder), NO_GIT);
  return host.history.revision(name, folder);
}

/**
 * By the treebanks of the revision: the files that were asked for, the changed files beside them,
 * and all that are gone, since those may have been renamed.
 */
async function involved(
  { files }: Host,
  revision: Revision,
  changed: ReadonlySet<Uri>,
  asked: ReadonlySet<Uri>,
): Promise<Uri[][]> {
  const candidates = revision.files.filter((uri) => asked.has(uri) || isTreebankFile(pathOf(uri)));
  const treebanks = guessedTreebanks([...new Set([...asked, ...candidates])].sort());
  const existed = new Set(candidates);
  const chosen: Uri[][] = [];
  for (const { uris } of treebanks) {
    const isBeside = uris.some((uri) => asked.has(uri));
    const members: Uri[] = [];
    for (const uri of uris.filter((uri) => existed.has(uri)))
      if (asked.has(uri) || (changed.has(uri) && (isBeside || !(await files.stat(uri)))))
        members.push(uri);
    if (members.length > 0) chosen.push(members);
  }
  return chosen;
}

/** A file that could not be decoded had no findings but that one. */
function unlessUnusable(decode: () => string): string | undefined {
  try {
    return decode();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
