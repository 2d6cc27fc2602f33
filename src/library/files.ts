import { resolve } from 'node:path';
import {
  findTreebankFiles,
  streamSentences,
  textOf,
  treebanksOf,
} from '../host/node/treebank-files';
import { fileSystemPath, uriOfPath, type Uri } from '../host/uri';
import type { Service } from '../service/service';
import type { Treebank, TreebankFile } from '../service/state/treebank';

/** The files that a caller has opened. The service changes them in memory, until `save`. */
export class OpenFiles {
  readonly treebanks: Treebank[] = [];
  /** As the caller spelled them. */
  readonly names = new Map<Uri, string>();

  constructor(private readonly service: Service) {}

  async open(paths: readonly string[]): Promise<void> {
    const { treebanks, reviews } = this.service;
    for (const names of treebanksOf(await findTreebankFiles(paths))) {
      const uris = names.map((name) => uriOfPath(resolve(name)));
      uris.forEach((uri, index) => this.names.set(uri, names[index]));
      const members = { key: uris[0], name: names[0], uris };
      const { treebank, failures } = await treebanks.hold(members, undefined, (uri) =>
        textOf(streamSentences(fileSystemPath(uri))),
      );
      if (failures.length > 0) throw failures[0];
      for (const file of treebank.files) await reviews.load(file);
      this.treebanks.push(treebank);
    }
  }

  nameOf({ uri }: TreebankFile): string {
    return this.names.get(uri) ?? uri;
  }
}
