import { writeFileSync } from 'node:fs';
import type { EditorRun, Outcome } from '../../scripts/testing/outcome';

/** The extension host calls this to run the editor suite. */
export async function run(): Promise<void> {
  const { files, report }: EditorRun = JSON.parse(process.env.TREEBANK_LENS_EDITOR_RUN!);
  // mocha is an ES module, which the Node of older VS Code releases cannot `require`.
  const { default: Mocha } = await import('mocha');
  const mocha = new Mocha({ ui: 'bdd', timeout: 120_000, slow: 10_000, forbidOnly: true });
  for (const { bundle } of files) mocha.addFile(bundle);

  const outcomes: Outcome[] = [];
  const record = (status: Outcome['status']) => (test: Mocha.Test) => {
    const file = files.find(({ bundle }) => bundle === test.file)?.source;
    outcomes.push({ title: test.fullTitle(), status, file });
  };
  const failures = await new Promise<number>((resolve) =>
    mocha
      .run(resolve)
      .on('pass', record('passed'))
      .on('fail', record('failed'))
      .on('pending', record('skipped')),
  );
  writeFileSync(report, JSON.stringify(outcomes));
  if (failures > 0) throw new Error(`${failures} of the editor tests failed.`);
}
