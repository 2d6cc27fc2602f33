// `npm start`: prints the sample treebank's findings, then opens a copy of it in an editor.
import { randomBytes } from 'node:crypto';
import { cpSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import spawn from 'cross-spawn';
import { writeVsix } from './packaging/vsix';
import { provideCodeServer, startCodeServer } from './workbench/code-server';
import { downloadVSCode, findInstalledVSCode, hasDisplay } from './workbench/desktop';
import { cacheFolder, temporaryFolder } from './workbench/folders';
import { createProfile, writeSettings } from './workbench/profile';

const sample = 'media/samples/sample.conllu';
// Not temporary, because a desktop window outlives this process.
const home = join(cacheFolder, 'start');
const workspace = join(home, 'sample');
const copy = join(workspace, basename(sample));

async function main(): Promise<void> {
  console.log(`$ treebank-lens check ${sample}`);
  run(process.execPath, ['dist/cli.js', 'check', sample]);
  console.log();

  if (hasDisplay && (await openOnDesktop())) return;
  if (process.stdout.isTTY && provideCodeServer()) return serveToBrowser();
  console.log(`To see the trees, install the extension in VS Code and open the sample:

  npm run package
  code --install-extension treebank-lens.vsix
  code ${sample}

Then run "Treebank Lens: Open Inspector". Where there is no desktop, install micromamba and run
"npm start" in a terminal: it serves the editor to your browser.`);
}

async function openOnDesktop(): Promise<boolean> {
  const installed = findInstalledVSCode();
  const downloaded = installed ? undefined : await downloadVSCode();
  const command = downloaded ? resolveCliPathFromVSCodeExecutablePath(downloaded) : installed;
  if (!command) return false;

  copySample();
  console.log(`Opening a copy of the sample in VS Code: ${copy}`);
  // On Linux, Electron's sandbox needs a system-wide installation, and refuses root.
  const lacksSandbox = process.platform === 'linux' && (!installed || process.getuid?.() === 0);
  run(command, [
    ...createProfile(home),
    ...(lacksSandbox ? ['--no-sandbox'] : []),
    '--disable-workspace-trust',
    `--extensionDevelopmentPath=${resolve('.')}`,
    workspace,
    copy,
  ]);
  return true;
}

async function serveToBrowser(): Promise<void> {
  copySample();
  const vsix = await writeVsix(temporaryFolder());
  const password = randomBytes(12).toString('base64url');
  const server = await startCodeServer({ vsix, password });
  console.log(`
A copy of the sample is ready. Open this address in a browser on this machine:

  ${server.windowUrl({ folder: workspace, openFile: copy })}

The password is ${password}
Press Ctrl+C to stop.`);
}

function copySample(): void {
  cpSync('media/samples', workspace, { recursive: true });
  writeSettings(join(workspace, '.vscode'), {
    'treebankLens.inspector.openAutomatically': true,
    'editor.minimap.enabled': false,
  });
}

function run(command: string, args: string[]): void {
  const { status, error } = spawn.sync(command, args, { stdio: 'inherit' });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

void main();
