import { describeChange } from '../../../compare/changes';
import { CELL_COLUMNS } from '../../../compare/differences';
import { summariseFolders } from '../../../compare/folders';
import { TREEBANK_GLOB } from '../../../conllu/treebanks';
import { counted } from '../../../findings/wording';
import type { Host } from '../../../host/host';
import { joined, nameOf, type Uri } from '../../../host/uri';
import { InputError } from '../../../storage/input-error';
import type { LinkedLine } from '../../linked-line';
import type { Workspace } from '../../workspace';
import {
  apart,
  compareEditions,
  editionAt,
  presentEdition,
  versioned,
  type Edition,
} from './folder-comparison';
import { describeScores } from './versions';

export type OtherFolder = { readonly revision: string } | { readonly folder: Uri };

/** A file of the folder, and the one on the other side that has its sentences, if one has. */
export interface FilePair {
  readonly mine: Uri;
  readonly theirs: Uri | null;
}

/** What has changed in every column, from the other side to a folder. Rejects with a message for the user. */
export async function folderReport(
  { host, treebanks: { discovery } }: Workspace,
  folder: Uri,
  other: OtherFolder,
  signal?: AbortSignal,
): Promise<LinkedLine<FilePair>[]> {
  const included = async (edition: Edition): Promise<Edition> => ({
    ...edition,
    files: await discovery.included(edition.files, edition.folder),
  });
  const now = await included(await editionOf(host, folder));
  const name = 'revision' in other ? other.revision : host.files.describe(other.folder);
  const past = await included(
    await ('revision' in other
      ? editionAt(host, other.revision, folder)
      : editionOf(host, other.folder)),
  );
  const [present, earlier] =
    'revision' in other ? [await versioned(host, now, past), past] : apart(now, past);
  const comparison = await compareEditions(present, earlier, CELL_COLUMNS, signal);
  const summary = summariseFolders(comparison, { older: 'theirs' });

  const heading = [
    `Changes from ${name} to ${nameOf(folder)}`,
    '',
    ...(summary.changes.length > 0
      ? summary.changes.map(describeChange)
      : ['Nothing has changed.']),
    '',
    describeScores(summary, name),
    '',
  ];
  const files = summary.files.map(({ mine, theirs, sentences }) => {
    const origin =
      mine === null
        ? ' (gone)'
        : theirs === null
          ? ' (new)'
          : theirs === mine
            ? ''
            : ` (was ${theirs})`;
    const text = `${mine ?? theirs}${origin}: ${counted(sentences, 'sentence')}`;
    if (mine === null) return { text };
    const target = { mine: joined(folder, mine), theirs: theirs && joined(past.folder, theirs) };
    return { text, link: { length: mine.length, target } };
  });
  return [...heading.map((text) => ({ text })), ...files];
}

async function editionOf(host: Host, folder: Uri): Promise<Edition> {
  const files = (await host.editor?.findFiles(TREEBANK_GLOB, folder)) ?? [];
  if (files.length === 0)
    throw new InputError(host.files.describe(folder), 'this folder has no .conllu files');
  return presentEdition(host, folder, files);
}
