import { join } from 'node:path';
import type { GitSettings } from '../platform';
import { fileSystemPath, uriOfPath, type Uri } from '../uri';
import { nodeFileSystem } from './file-system';
import { Repository } from './git-repository';

/** The files and folders below a folder that `git add` would pass over: ignored ones, and other repositories. */
export async function unversioned(
  folder: Uri,
  { programs = [] }: GitSettings = {},
): Promise<Uri[]> {
  const path = fileSystemPath(folder);
  const git = new Repository([...programs, 'git'], nodeFileSystem.describe(folder), path);
  const others = (...flags: string[]): Promise<string[]> =>
    git.list('ls-files', '--others', '--exclude-standard', ...flags);
  const [ignored, untracked] = await Promise.all([others('--ignored', '--directory'), others()]);
  // Of untracked things, git lists only a repository as a folder.
  return [...ignored, ...untracked.filter((name) => name.endsWith('/'))].map((name) =>
    uriOfPath(join(path, name.replace(/\/$/, ''))),
  );
}
