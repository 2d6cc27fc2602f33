import type { ConlluDocument } from '../../conllu/document';
import { groupTreebanks } from '../../conllu/treebanks';
import { FileDecisions } from '../../decisions/file-decisions';
import { sentIdOf, textHashOf } from '../../decisions/fingerprint';
import { REVIEW_FILE } from '../../decisions/format';
import type { Host } from '../../host/host';
import {
  folderOf,
  foldersAbove,
  joined,
  nameOf,
  pathBelow,
  pathOf,
  schemeOf,
  type Uri,
} from '../../host/uri';
import { hashText } from '../../trees/random';
import { workspaceFolderOf } from './places';
import { ReviewFile } from './review-file';

/** Finds the review file that governs a treebank file: the nearest in or above its folder. */
export class ReviewFiles {
  private readonly byUri = new Map<Uri, ReviewFile>();
  private readonly byFolder = new Map<Uri, Promise<ReviewFile>>();

  constructor(private readonly host: Host) {}

  get all(): ReviewFile[] {
    return [...this.byUri.values()];
  }

  /** Where there is none yet, the place for one: the workspace folder, or else the file's own. */
  async of(uri: Uri): Promise<ReviewFile> {
    const { files, editor } = this.host;
    // An untitled document outlasts a reload of the window, and so must its marks. They go by its
    // path, since a remote window restores it with the server's name in its address.
    if (editor && schemeOf(uri) === 'untitled')
      return this.at(joined(editor.storage.workspace, 'untitled', `${hashText(pathOf(uri))}.tsv`));
    if (!files.isStored(uri)) return new ReviewFile(files, undefined);
    const found = this.byFolder.get(folderOf(uri)) ?? this.nearest(uri);
    this.byFolder.set(folderOf(uri), found);
    return found;
  }

  /** After files have come, gone or changed. */
  async refresh(): Promise<void> {
    this.byFolder.clear();
    await Promise.all(this.all.map((file) => file.refresh()));
  }

  private async nearest(uri: Uri): Promise<ReviewFile> {
    for (const folder of foldersAbove(uri)) {
      const candidate = joined(folder, REVIEW_FILE);
      if (await this.host.files.stat(candidate).catch(() => undefined)) return this.at(candidate);
    }
    return this.at(joined(workspaceFolderOf(this.host, uri) ?? folderOf(uri), REVIEW_FILE));
  }

  private async at(uri: Uri): Promise<ReviewFile> {
    const file = this.byUri.get(uri) ?? new ReviewFile(this.host.files, uri);
    this.byUri.set(uri, file);
    await file.refresh();
    return file;
  }
}

/** How a review file's lines name a treebank file. */
export function nameIn({ uri: own }: ReviewFile, uri: Uri): string {
  return (own && pathBelow(folderOf(own), uri)) ?? nameOf(uri);
}

/** The decisions of a review file as they bear on one document. Call `setLog` as the file changes. */
export function decisionsOn(
  document: ConlluDocument,
  uri: Uri,
  reviewFile: ReviewFile,
  formerNames = formerNamesOf(document, reviewFile),
): FileDecisions {
  const name = nameIn(reviewFile, uri);
  const folder = pathOf(uri).slice(0, -name.length);
  const isAlly = new Map<string, boolean>();
  const decisions = new FileDecisions(document, name, (recorded) => {
    if (recorded === name || formerNames.has(recorded)) return 'home';
    // By the two paths alone, so that it is the same whichever other files are in view.
    if (!isAlly.has(recorded))
      isAlly.set(recorded, groupTreebanks([folder + recorded, pathOf(uri)]).length === 1);
    return isAlly.get(recorded) ? 'treebank' : 'elsewhere';
  });
  decisions.setLog(reviewFile.log);
  return decisions;
}

/** A file that is gone was renamed to this one, if this one has a sentence of it. */
export function formerNamesOf(
  { sentences }: ConlluDocument,
  { log, gone }: ReviewFile,
): Set<string> {
  const orphans = log.all.filter(({ origin }) => origin && gone.has(origin.file));
  if (orphans.length === 0) return new Set();
  const present = new Set(
    sentences.map(({ sentence }) => textHashOf(sentence) + sentIdOf(sentence)),
  );
  return new Set(
    orphans.flatMap(({ textHash, sentId, origin }) =>
      origin && present.has(textHash + sentId) ? origin.file : [],
    ),
  );
}
