import { readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { build } from 'esbuild';
import type { Measurement } from '../measuring/measurement';
import { launchChromium } from '../workbench/chromium';
import { startCodeServer } from '../workbench/code-server';
import { removeFolder, temporaryFolder } from '../workbench/folders';
import type { KeystrokeCosts } from './typist';

/**
 * CPU time of the extension host's main thread for each keystroke in English EWT train, in a real
 * workbench with the built extension. It includes VS Code's own share of that thread.
 */
export async function benchTyping(dataFolder: string): Promise<Measurement[]> {
  const folder = temporaryFolder();
  // Inside the checkout, so that the typist gets the extension's own `vscode`.
  const bundles = temporaryFolder('.vscode-test');
  try {
    const packed = await readFile(join(dataFolder, 'base/train/en_ewt.conllu.gz'));
    await writeFile(join(folder, 'en_ewt.conllu'), gunzipSync(packed));
    const outfile = join(bundles, 'typist.js');
    await build({
      entryPoints: ['scripts/bench/typist.ts'],
      outfile,
      bundle: true,
      platform: 'node',
      external: ['vscode'],
    });
    await runInWorkbench(folder, outfile);

    const report = await readFile(join(folder, 'costs.json'), 'utf8');
    const { withinWord, beforePause } = JSON.parse(report) as KeystrokeCosts;
    return [
      ...percentiles('keystroke while typing on', withinWord),
      ...percentiles('keystroke before a pause, with all delayed work', beforePause),
    ];
  } finally {
    [folder, bundles].forEach((path) => removeFolder(path));
  }
}

async function runInWorkbench(folder: string, extensionTestsPath: string): Promise<void> {
  const settings = {
    'workbench.editorLargeFileConfirmation': 1024,
    // The search for ports to forward reads all of /proc, again and again, on the thread that is measured.
    'remote.autoForwardPorts': false,
    'remote.autoForwardPortsSource': 'output',
  };
  const [server, browser] = await Promise.all([startCodeServer({ settings }), launchChromium()]);
  try {
    const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
    const url = server.windowUrl({
      folder,
      extensionDevelopmentPath: resolve('.'),
      extensionTestsPath,
    });
    await new Promise((finish, fail) => {
      page.on('crash', () => fail(new Error('The browser crashed.')));
      page
        .exposeFunction('codeAutomationExit', finish)
        .then(() => page.goto(url, { timeout: 120_000 }))
        .catch(fail);
    });
  } finally {
    await browser.close();
    await server.stop();
  }
}

function percentiles(name: string, costs: readonly number[]): Measurement[] {
  const sorted = costs.toSorted((a, b) => a - b);
  const at = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1];
  return [
    { name: `${name}, median`, value: at(0.5), unit: 'ms' },
    { name: `${name}, 95th percentile`, value: at(0.95), unit: 'ms' },
  ];
}
