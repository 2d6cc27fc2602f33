import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { cacheFolder } from './folders';
import { findProgram } from './programs';

/** The oldest release that the extension supports; code-server covers a recent one. */
const version = '1.99.3';

export const hasDisplay =
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** The `code` command of the user's own VS Code. */
export function findInstalledVSCode(): string | undefined {
  // In a remote window's terminal, `code` only talks to that window and cannot start another.
  if (process.env.VSCODE_IPC_HOOK_CLI) return undefined;
  return findProgram([
    'code',
    '/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code',
    'code-insiders',
    'codium',
  ]);
}

/** The executable of a cached or newly downloaded VS Code, if one can be had. */
export async function downloadVSCode(): Promise<string | undefined> {
  const cachePath = join(cacheFolder, 'desktop');
  mkdirSync(cachePath, { recursive: true });
  try {
    return await downloadAndUnzipVSCode({ version, cachePath, timeout: 5_000 });
  } catch (error) {
    console.error(`VS Code ${version} could not be downloaded (${String(error)}).`);
    return undefined;
  }
}
