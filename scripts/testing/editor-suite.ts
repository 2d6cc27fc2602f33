// `editor-suite.ts REPORT [FILTER...]`: runs test/editor inside a real extension host.
import { readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { dataPath } from '../../test/support/data';
import { downloadVSCode, hasDisplay } from '../workbench/desktop';
import { runExtensionTests } from '../workbench/extension-tests';
import { temporaryFolder } from '../workbench/folders';
import { createProfile } from '../workbench/profile';
import type { EditorRun } from './outcome';

const minutesAllowed = 15;
/** Runs first, because it has to see the extension before anything has activated it. */
const firstFile = 'language.test.ts';

interface Launch {
  folder: string;
  extensionDevelopmentPath: string;
  extensionTestsPath: string;
  environment: Record<string, string>;
}

async function main(): Promise<void> {
  const [report, ...filters] = process.argv.slice(2);
  // Inside the checkout, so that the bundles find mocha and get the extension's own `vscode`.
  const bundles = temporaryFolder('.vscode-test');
  const run: EditorRun = { report, files: await bundleTests(filters, bundles) };
  const launch: Launch = {
    folder: temporaryFolder(),
    extensionDevelopmentPath: resolve('.'),
    extensionTestsPath: join(bundles, 'run-mocha.js'),
    environment: {
      TREEBANK_LENS_DATA: dataPath('.'),
      TREEBANK_LENS_EDITOR_RUN: JSON.stringify(run),
    },
  };
  setTimeout(() => {
    console.error(`The editor suite did not end within ${minutesAllowed} minutes.`);
    process.exit(1);
  }, minutesAllowed * 60_000).unref();

  const executable = hasDisplay && (await downloadVSCode());
  process.exitCode = await (executable ? runOnDesktop(executable, launch) : runInBrowser(launch));
}

async function bundleTests(filters: string[], outdir: string): Promise<EditorRun['files']> {
  const files = readdirSync('test/editor')
    .filter((name) => name.endsWith('.test.ts'))
    .filter(
      (name) =>
        filters.length === 0 || filters.some((part) => `test/editor/${name}`.includes(part)),
    )
    .sort((a, b) => Number(b === firstFile) - Number(a === firstFile))
    .map((name) => ({
      source: resolve('test/editor', name),
      bundle: join(outdir, name.replace(/ts$/, 'js')),
    }));
  await build({
    entryPoints: ['test/support/run-mocha.ts', ...files.map(({ source }) => source)],
    entryNames: '[name]',
    outdir,
    bundle: true,
    platform: 'node',
    target: 'node20',
    external: ['vscode', 'mocha'],
  });
  return files;
}

function runOnDesktop(vscodeExecutablePath: string, launch: Launch): Promise<number> {
  const { folder, environment, ...paths } = launch;
  return runTests({
    ...paths,
    vscodeExecutablePath,
    launchArgs: [folder, ...createProfile(temporaryFolder())],
    // A terminal inside VS Code may have set this, and then the program starts as plain Node.
    extensionTestsEnv: { ...environment, ELECTRON_RUN_AS_NODE: undefined },
  }).catch(() => 1);
}

function runInBrowser({ environment, ...paths }: Launch): Promise<number> {
  return runExtensionTests(paths, { environment });
}

void main();
