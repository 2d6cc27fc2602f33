import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { Workbench } from '../support/workbench';

const FORMS = ['a', '東京都', 'المدرسة', 'टिप्पणी', 'Sɛ\u0301ɔ\u0300', `http://${'x'.repeat(200)}`];
const ROWS = FORMS.map((form, index) => {
  const feats = index === 1 ? 'Case=Nom|Gender=Fem|Number=Sing|Person=3|PronType=Prs' : '_';
  return [index + 1, form, form, 'X', '_', feats, 0, 'dep', '_', '_'].join('\t');
});
const TEXT = `${ROWS.join('\n')}\n\n`;
const OWLS = '1\tOwls\t_\tX\t_\t_\t2\tnsubj\t_\t_\n2\thoot\t_\tX\t_\t_\t0\troot\t_\t_\n\n';
let workbench: Workbench;

beforeAll(async () => {
  const files = {
    'a.conllu': TEXT,
    'owls.conllu': OWLS,
    'latin.conllu': Buffer.from('# text = Möwe\n', 'latin1'),
  };
  workbench = await Workbench.start({ files });
  await workbench.open('a.conllu');
});
afterAll(() => workbench?.close());

/** How far apart the DEPREL cells start on screen, and where the furthest does. In pixels. */
async function relationColumn() {
  const starts = await workbench.editor
    .locator('.view-line span span', { hasText: /^dep$/ })
    .evaluateAll((cells) => cells.map((cell) => cell.getBoundingClientRect().left));
  const furthest = Math.max(...starts);
  return { spread: starts.length === ROWS.length ? furthest - Math.min(...starts) : NaN, furthest };
}

it('lines up columns in any script, and keeps DEPREL in view beside a very long cell', async () => {
  await expect.poll(async () => (await relationColumn()).spread).toBeLessThan(1.5);
  expect((await relationColumn()).furthest).toBeLessThan(workbench.page.viewportSize()!.width);
});

it('completes the cells of a new row with the Tab key, and saves single tabs', async () => {
  const { keyboard } = workbench.page;
  const focused = workbench.page.locator('.suggest-widget.visible .monaco-list-row.focused');
  const complete = async (typed: string, offered: string) => {
    await keyboard.type(typed);
    await focused.filter({ hasText: offered }).waitFor();
    await keyboard.press('Tab');
  };
  await workbench.goTo(ROWS.length + 1);
  await keyboard.insertText('7\tb\tb\t');
  await complete('NOU', 'NOUN');
  await keyboard.insertText('_\t');
  await complete('Tens', 'Tense=');
  await complete('Fu', 'Fut');
  await keyboard.press('Tab');
  await complete('RO', 'ROOT');
  await complete('voca', 'vocative');
  await keyboard.insertText('_\t_');
  await workbench.run('File: Save');
  await expect
    .poll(() => readFileSync(join(workbench.folder, 'a.conllu'), 'utf8'))
    .toBe(`${ROWS.join('\n')}\n7\tb\tb\tNOUN\t_\tTense=Fut\t0\tvocative\t_\t_\n`);
});

it('goes back to plain tabs when alignment is turned off', async () => {
  await workbench.run('Treebank Lens: Toggle Column Alignment');
  await expect.poll(async () => (await relationColumn()).spread).toBeGreaterThan(1000);
  await expect.poll(() => workbench.statusBar()).toContain('Tab Size: 8');
});

it('says which level was checked', async () => {
  await workbench.page.locator('[id="status.languageStatus"]').click();
  await workbench.page.getByText('Checked at level 3 of 5').waitFor();
});

it('goes to the head from its hint', async () => {
  await workbench.open('owls.conllu');
  const hint = workbench.editor.locator('.view-line', { hasText: 'Owls' }).getByText('hoot');
  await hint.waitFor();
  const { keyboard, mouse } = workbench.page;
  let step = 0;
  await keyboard.down('ControlOrMeta');
  await expect
    .poll(async () => {
      const { x, y, width, height } = (await hint.boundingBox())!;
      await mouse.move(x + width / 2 + (step++ % 2), y + height / 2);
      return hint.evaluate((element) => getComputedStyle(element).textDecorationLine);
    })
    .toBe('underline');
  await mouse.down();
  await mouse.up();
  await keyboard.up('ControlOrMeta');
  await expect.poll(() => workbench.statusBar()).toContain('Ln 2,');
});

it('warns on opening a file whose bytes a save would destroy', async () => {
  await workbench.open('latin.conllu');
  await expect
    .poll(async () => String(await workbench.notifications()))
    .toContain('Do not save latin.conllu');
});
