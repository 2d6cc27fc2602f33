import { FormerFile, Novelty, passagesOf } from '../../findings/since/novelty';
import {
  grouped,
  originsOf,
  WORD_LINE,
  type Passage,
  type PlacedPassage,
} from '../../findings/since/origins';
import type { Host } from '../../host/host';
import { folderOf, type Uri } from '../../host/uri';
import { decodeTreebank } from '../../storage/encoding';
import { InputError } from '../../storage/input-error';
import { guessedTreebanks } from '../state/discovery';
import type { TextCheck } from '../validator';

const NO_GIT = 'git cannot be run here; it needs a desktop or a server, and a trusted folder';

/** Some files of a treebank as they were when the work left a git revision, with those that their sentences may have come from. */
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
    const folder = folderOf(uris[0]);
    if (!host.history) throw new InputError(host.files.describe(folder), NO_GIT);
    const revision = await host.history.mergeBase(revisionName, folder);
    const [existed, changed] = [new Set(revision.files), new Set(await revision.changedFiles())];
    // Whoever checks a file reports why it cannot be read.
    const storedText = (uri: Uri): Promise<string | undefined> =>
      textOf(uri, host.files.read(uri)).catch(() => undefined);
    const formerText = (uri: Uri): Promise<string | undefined> => textOf(uri, revision.read(uri));

    const [before, after] = [new Map<Uri, string | undefined>(), new Map<Uri, string>()];
    for (const uri of uris) {
      const text = await storedText(uri);
      if (text !== undefined) after.set(uri, text);
      if (existed.has(uri)) before.set(uri, changed.has(uri) ? await formerText(uri) : text);
      // A link is not listed, but can be read.
      else await formerText(uri).then((old) => before.set(uri, old), ignoreInputError);
    }

    // A new file may have had any name. An old one may have taken sentences from any other.
    const hasNewFile = uris.some((uri) => !before.has(uri));
    for (const uri of changed) {
      if (!existed.has(uri) || before.has(uri)) continue;
      const text = (await storedText(uri)) ?? '';
      if (!hasNewFile && text.trim() && !WORD_LINE.test(text)) continue;
      const old = await formerText(uri).catch(ignoreInputError);
      if (!old || !WORD_LINE.test(old)) continue;
      if (!hasNewFile && !hasLostSentences(old, text)) continue;
      before.set(uri, old);
      after.set(uri, text);
    }

    const former = new Map<Uri, FormerFile>();
    for (const members of treebanksOf(uris, before)) {
      const files = members.map((uri) => ({
        uri,
        name: host.files.describe(uri),
        text: before.get(uri) ?? '',
      }));
      const found = await check?.(files);
      for (const { uri, text } of files)
        former.set(uri, new FormerFile(text, found?.get(uri) ?? []));
    }
    return new Baseline(former, new Map([...after].map(([uri, text]) => [uri, passagesOf(text)])));
  }

  /** @param inMemory Files to take as they are here, and not from the disk. */
  novelty(inMemory: readonly (readonly [Uri, readonly PlacedPassage[]])[] = []): Novelty {
    if (inMemory.length === 0) return (this.ofStored ??= new Novelty(this.former, this.stored));
    return new Novelty(this.former, new Map([...this.stored, ...inMemory]));
  }
}

/** The former files. Those that were asked for are one treebank, whatever their names suggest. */
function treebanksOf(asked: readonly Uri[], former: ReadonlyMap<Uri, unknown>): Uri[][] {
  const guessed = guessedTreebanks([...new Set([...asked, ...former.keys()])].sort());
  const merged = grouped(guessed, ({ key, uris }) => [
    uris.some((uri) => asked.includes(uri)) || key,
  ]);
  return [...merged.values()]
    .map((treebanks) => treebanks.flatMap(({ uris }) => uris.filter((uri) => former.has(uri))))
    .filter((uris) => uris.length > 0);
}

function hasLostSentences(before: string, after: string): boolean {
  const [older, newer] = [before, after].map((text): Passage[] =>
    passagesOf(text).map(({ sentence }) => sentence),
  );
  const origins = originsOf(new Map([['', older]]), new Map([['', newer]]));
  return new Set([...origins.values()].flatMap(({ passages }) => passages)).size < older.length;
}

/** A file that could not be decoded had no findings but that one. */
async function textOf(uri: Uri, reading: Promise<Uint8Array>): Promise<string | undefined> {
  const bytes = await reading;
  try {
    return decodeTreebank(bytes, uri);
  } catch (error) {
    return ignoreInputError(error);
  }
}

function ignoreInputError(error: unknown): undefined {
  if (!(error instanceof InputError)) throw error;
}
