import { groupTreebanks } from '../../conllu/treebanks';
import type { Decision } from '../../decisions/decision';
import type { Bearing } from '../../decisions/file-decisions';
import { sentIdOf, textHashOf } from '../../decisions/fingerprint';
import { REVIEW_FILE } from '../../decisions/format';
import type { Host } from '../../host/host';
import { folderOf, joined, pathOf, schemeOf, type Uri } from '../../host/uri';
import { hashText } from '../../trees/random';
import { placesOf, type Place, type Places } from './places';
import { ReviewFile } from './review-file';
import type { TreebankFile } from './treebank';

/** The review files that stand over a treebank file. All of them count, and new lines go to `home`. */
export interface Governing {
  readonly home: ReviewFile;
  readonly all: readonly ReviewFile[];
}

export class ReviewFiles {
  private readonly byUri = new Map<Uri, ReviewFile>();
  private readonly byFolder = new Map<Uri, Promise<Places>>();

  constructor(private readonly host: Host) {}

  get all(): ReviewFile[] {
    return [...this.byUri.values()];
  }

  async of(uri: Uri): Promise<Governing> {
    const { files, editor } = this.host;
    // An untitled document outlasts a reload of the window, and so must its marks. They go by its
    // path, since a remote window restores it with the server's name in its address.
    if (editor && schemeOf(uri) === 'untitled') {
      const base = joined(editor.storage.workspace, 'untitled');
      return alone(await this.at({ uri: joined(base, `${hashText(pathOf(uri))}.tsv`), base }));
    }
    if (!files.isStored(uri)) return alone(new ReviewFile(files, undefined));
    const places = this.byFolder.get(folderOf(uri)) ?? placesOf(this.host, uri, REVIEW_FILE);
    this.byFolder.set(folderOf(uri), places);
    const { home, found, beyond } = await places;
    const all = await Promise.all([home, ...found, ...beyond].map((place) => this.at(place)));
    return { home: all[0], all: [...new Set(all)] };
  }

  /** After files have come, gone or changed. */
  async refresh(): Promise<void> {
    this.byFolder.clear();
    await Promise.all(this.all.map((file) => file.refresh()));
  }

  private async at(place: Place): Promise<ReviewFile> {
    const known = this.byUri.get(place.uri);
    const file = known ?? new ReviewFile(this.host.files, place);
    this.byUri.set(place.uri, file);
    await (known ? file.idle() : file.refresh());
    return file;
  }
}

function alone(home: ReviewFile): Governing {
  return { home, all: [home] };
}

/** A review file's lines, with what each file that they name is to one treebank file. */
export function bearingOn(uri: Uri, reviewFile: ReviewFile, formerNames: Set<string>): Bearing {
  const name = reviewFile.nameOf(uri);
  const folder = pathOf(uri).slice(0, -name.length);
  return {
    log: reviewFile.log,
    relationOf(recorded) {
      if (recorded === name || formerNames.has(recorded)) return 'home';
      // By the two paths alone, so that it is the same whichever other files are in view.
      return groupTreebanks([folder + recorded, pathOf(uri)]).length === 1
        ? 'treebank'
        : 'elsewhere';
    },
  };
}

/**
 * A file that is gone was renamed to this one, if this one has a sentence of it, and had no line of
 * its own while the other was in use.
 */
export function formerNamesOf(
  { uri, sentences }: TreebankFile,
  reviewFile: ReviewFile,
): Set<string> {
  const orphans = reviewFile.log.all.filter(
    ({ origin }) => origin && reviewFile.gone.has(origin.file),
  );
  if (orphans.length === 0) return new Set();
  const present = new Set(sentences.map((sentence) => textHashOf(sentence) + sentIdOf(sentence)));
  const since = reviewFile
    .linesFor(uri)
    .reduce((first, { time }) => Math.min(first, time), Infinity);
  const namesOf = (lines: readonly Decision[]): string[] =>
    lines.flatMap(({ origin }) => origin?.file ?? []);
  const rivals = new Set(namesOf(orphans.filter(({ time }) => time >= since)));
  const alike = orphans.filter(({ textHash, sentId }) => present.has(textHash + sentId));
  return new Set(namesOf(alike).filter((name) => !rivals.has(name)));
}
