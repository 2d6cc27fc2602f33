import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { runExtensionTests } from '../workbench/extension-tests';
import { temporaryFolder } from '../workbench/folders';
import { dataText } from './data';
import type { Measurement } from './measurement';

/** VS Code's own searches for conflict markers and for links read the whole text, whatever the language. */
export const LARGE_FILE_SETTINGS = {
  'workbench.editorLargeFileConfirmation': 1024,
  'editor.links': false,
  'merge-conflict.codeLens.enabled': false,
  'merge-conflict.decorators.enabled': false,
};

/**
 * Runs `measure` of scripts/bench/host/NAME.ts in the extension host of a real workbench, with the
 * built extension. It is given the URI of English EWT train, which is not yet open.
 */
export async function measureInHost(name: string): Promise<Measurement[]> {
  const folder = temporaryFolder();
  const treebank = join(folder, 'en_ewt.conllu');
  writeFileSync(treebank, dataText('base/train/en_ewt.conllu.gz'));

  // Inside the checkout, so that the bundle gets the extension's own `vscode`.
  const bundles = temporaryFolder('.vscode-test');
  const [outfile, report] = [join(bundles, 'measure.js'), join(bundles, 'report.json')];
  const contents = `import { writeFileSync } from 'node:fs';
    import { Uri } from 'vscode';
    import { measure } from './scripts/bench/host/${name}';
    export async function run() {
      const rows = await measure(Uri.file(${JSON.stringify(treebank)}));
      writeFileSync(${JSON.stringify(report)}, JSON.stringify(rows));
    }`;
  await build({
    stdin: { contents, resolveDir: '.' },
    outfile,
    bundle: true,
    platform: 'node',
    external: ['vscode'],
  });

  await runExtensionTests(
    { folder, extensionDevelopmentPath: resolve('.'), extensionTestsPath: outfile },
    { settings: LARGE_FILE_SETTINGS },
  );
  if (!existsSync(report)) throw new Error(`The ${name} benchmark failed in the extension host.`);
  return JSON.parse(readFileSync(report, 'utf8'));
}
