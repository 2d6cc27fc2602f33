import { setTimeout as sleep } from 'node:timers/promises';
import { Workbench } from '../../test/support/workbench';
import { dataText } from '../measuring/data';
import type { Measurement } from '../measuring/measurement';

/** In a real workbench, from choosing the command to a tree on screen, while EWT train is being analysed. */
export async function benchOpening(): Promise<Measurement[]> {
  const workbench = await Workbench.start({
    files: { 'train.conllu': dataText('base/train/en_ewt.conllu.gz') },
    settings: { 'workbench.editorLargeFileConfirmation': 1024 },
  });
  try {
    await workbench.open('train.conllu');
    await workbench.page.locator('.statusbar-item', { hasText: /Entropy/ }).waitFor();
    await workbench.run('Treebank Lens: Open Inspector');
    const start = performance.now();
    // `waitFor` looks ever less often, which would add up to half a second.
    while ((await workbench.panel.locator('.arc-label').count()) === 0) await sleep(20);
    return [
      {
        name: 'First tree after opening the inspector on EWT train',
        value: performance.now() - start,
        unit: 'ms',
      },
    ];
  } finally {
    await workbench.close();
  }
}
