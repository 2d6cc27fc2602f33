import { setTimeout as sleep } from 'node:timers/promises';
import { Workbench } from '../../test/support/workbench';
import { dataText } from '../measuring/data';
import { percentile, type Measurement } from '../measuring/measurement';

const ROUNDS = 3;
const MOMENTS = {
  'as soon as the file is open': /Entropy/,
  'once the file is analysed': /^\s*Entropy [\d.]+\s*$/,
};

/** From choosing the command to a tree on screen, on EWT train. Each round has a new workbench. */
export async function benchOpening(): Promise<Measurement[]> {
  const rows: Measurement[] = [];
  for (const [moment, status] of Object.entries(MOMENTS)) {
    const times: number[] = [];
    while (times.length < ROUNDS) times.push(await timeFirstTree(status));
    rows.push({ name: `First tree, ${moment}, median`, value: percentile(times, 0.5), unit: 'ms' });
  }
  return rows;
}

async function timeFirstTree(status: RegExp): Promise<number> {
  const workbench = await Workbench.start({
    files: { 'train.conllu': dataText('base/train/en_ewt.conllu.gz') },
    settings: { 'workbench.editorLargeFileConfirmation': 1024 },
  });
  try {
    await workbench.open('train.conllu');
    await workbench.page.locator('.statusbar-item', { hasText: status }).waitFor();
    await workbench.run('Treebank Lens: Open Inspector');
    const start = performance.now();
    // `waitFor` looks ever less often, which would add up to half a second.
    while ((await workbench.panel.locator('.arc-label').count()) === 0) await sleep(20);
    return performance.now() - start;
  } finally {
    await workbench.close();
  }
}
