import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { faulty, SOUND } from '../support/column-faults';
import { Workbench } from '../support/workbench';

const WRONG = faulty('unlikely-lemma');
const FILES = {
  'a.conllu': SOUND.slice(0, 3).join(''),
  'b.conllu': `\uFEFF${WRONG.replaceAll('\n', '\r\n')}`,
  'c.conllu': WRONG.replaceAll('lemma', 'c'),
  'd.conllu': WRONG.replaceAll('lemma', 'd'),
};

it('the lexicon changes a conflict in closed files, undoes it, and comes back after a reload', async () => {
  const workbench = await Workbench.start({ files: FILES });
  onTestFinished(() => workbench.close());
  const { panel } = workbench;
  const onDisk = () =>
    Object.keys(FILES).map((name) => readFileSync(join(workbench.folder, name), 'utf8'));
  await workbench.open('a.conllu');
  await workbench.run('Treebank Lens: Show Lexicon');

  await panel.getByLabel('Conflicts only').check();
  await panel.getByText('1 form', { exact: true }).waitFor();
  await panel.getByRole('grid').press('ArrowDown');
  await panel.getByText('Make it like the 3 with mouse').click();
  await panel.getByLabel('Include d.conllu').click();
  await panel.getByText('Change 2 words').waitFor();
  await panel.getByText('Change 2 words').click();
  const [a, ...wrong] = Object.values(FILES);
  const mended = wrong.map((text) => text.replace('mice\tmice', 'mice\tmouse'));
  await expect.poll(onDisk).toEqual([a, mended[0], mended[1], wrong[2]]);
  await panel.getByRole('button', { name: 'Undo' }).click();
  await expect.poll(onDisk).toEqual(Object.values(FILES));

  await workbench.page.keyboard.press('ControlOrMeta+y');
  await expect.poll(onDisk).toEqual([a, mended[0], mended[1], wrong[2]]);
  await workbench.page.keyboard.press('ControlOrMeta+z');
  await expect.poll(onDisk).toEqual(Object.values(FILES));

  await workbench.reload();
  await panel.getByTitle('c.conllu:4').click();
  await expect.poll(() => workbench.statusBar()).toContain('Ln 4,');

  // The lexicon is now behind the file, so after a reload it is a tab that has not been shown.
  await workbench.reload();
  await workbench.run('Treebank Lens: Show Lexicon');
  await panel.getByRole('grid').waitFor();
  await expect.poll(() => workbench.page.locator('.tab', { hasText: 'Lexicon' }).count()).toBe(1);
});
