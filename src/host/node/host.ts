import type { Host } from '../host';
import { uriOfPath } from '../uri';
import { nodeFileSystem } from './file-system';
import { GitHistory } from './git';
import type { NodeInstallation } from './installation';

export function nodeHost(installation: NodeInstallation): Host {
  return {
    files: nodeFileSystem,
    history: new GitHistory(),
    installation,
    bundledModel: uriOfPath(installation.bundledModel),
  };
}
