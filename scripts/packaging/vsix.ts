import { resolve } from 'node:path';
import { createVSIX } from '@vscode/vsce';
import { writeNotices } from './notices';

/** Packages what .vscodeignore lets through, and returns the package's path. */
export async function writeVsix(folder: string): Promise<string> {
  const packagePath = resolve(folder, 'treebank-lens.vsix');
  await writeNotices();
  await createVSIX({
    packagePath,
    dependencies: false,
    // There is no public repository for the README's relative links to be rewritten to.
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
  return packagePath;
}
