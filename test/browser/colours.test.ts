import { afterAll, beforeAll, expect, it } from 'vitest';
import { Workbench } from '../support/workbench';

const cells = ['17', 'form', 'lemma', 'UPOS', 'XPOS', 'Feats', '42', 'deprel', 'deps', 'Misc'];
let workbench: Workbench;

beforeAll(async () => {
  workbench = await Workbench.start({ files: { 'a.conllu': `${cells.join('\t')}\n\n` } });
  await workbench.open('a.conllu');
});
afterAll(() => workbench?.close());

function colourOf(cell: string) {
  return workbench.editor
    .locator('.view-line span span', { hasText: cell })
    .first()
    .evaluate((span) => getComputedStyle(span).color);
}

it.each(['dark', 'light', 'contrast', 'contrastLight'] as const)(
  'gives each column its own colour in the %s theme',
  async (theme) => {
    await workbench.setTheme(theme);
    await expect.poll(async () => new Set(await Promise.all(cells.map(colourOf))).size).toBe(10);
  },
);
