import { resolve } from 'node:path';
import type { Platform } from '../platform';
import { fileSystemPath, uriOfPath } from '../uri';
import { nodeFileSystem } from './file-system';
import { GitHistory } from './git';
import { NodeInstallation } from './installation';
import { streamLines, streamSentences } from './treebank-files';
import { checkReplaceable, replaceFile } from './writing';

export const platform: Platform = {
  disk: {
    files: nodeFileSystem,
    history: (settings) => new GitHistory(settings),
    sentences: (uri) => streamSentences(fileSystemPath(uri)),
    lines: (uri) => streamLines(fileSystemPath(uri)),
    async save(uri, bytes, kind) {
      const path = fileSystemPath(uri);
      await replaceFile(path, bytes, await checkReplaceable(path, kind));
    },
  },
  installation: (root) => new NodeInstallation(fileSystemPath(root)),
  resolve: (folder, path) => uriOfPath(resolve(folder ? fileSystemPath(folder) : '', path)),
};
