import { resolve } from 'node:path';
import type { PlacedSentence } from '../conllu/sentence';
import type { RelationUsage } from '../findings/relation-usage';
import { uriOfPath } from '../host/uri';
import { Documents } from '../service/state/documents';
import { Settings } from '../service/state/settings';
import { Treebanks } from '../service/state/treebanks';
import { host } from './host';

/**
 * Reads a file's blocks to their end, and counts its treebank's relations as the editor does when it
 * opens the file. The blocks are held, since a pipe cannot be read twice.
 */
export async function withUsage(
  path: string,
  stream: AsyncIterable<PlacedSentence>,
): Promise<[PlacedSentence[], RelationUsage]> {
  const blocks: PlacedSentence[] = [];
  for await (const placed of stream) blocks.push(placed);
  const treebanks = new Treebanks(host, new Settings(host, {}), new Documents(host));
  const file = treebanks.open(
    path === '-' ? 'untitled:input' : uriOfPath(resolve(path)),
    blocks.map(({ sentence }) => sentence.source).join(''),
  );
  await treebanks.settled();
  return [blocks, file.treebank.conventions.usage];
}
