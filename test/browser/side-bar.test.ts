import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { Workbench } from '../support/workbench';

let workbench: Workbench;
const view = () => workbench.page.getByRole('tree', { name: 'Treebank' });

beforeAll(async () => {
  const files = { 'tea.conllu': readFileSync('media/samples/sample.conllu') };
  workbench = await Workbench.start({ files });
});
afterAll(() => workbench?.close());

it('gives the search more than half of the side bar', async () => {
  await workbench.run('Treebank Lens: Search and Replace in Trees');
  await workbench.panel.getByText('Pattern', { exact: true }).waitFor();
  const search = workbench.page.locator('iframe.webview.ready:visible');
  await expect.poll(async () => (await search.boundingBox())?.height).toBeGreaterThan(450);
});

it('shows the treebank beside its review, and opens a file for a row that needs one', async () => {
  await workbench.run('Treebank Lens: Review Findings');
  await expect.poll(() => view().innerText()).toMatch(/^Adapt the model[^]*Attachments/);
  await view()
    .getByText(/\d words/)
    .click();
  await workbench.page.getByPlaceholder('The files of treebank').waitFor();
});
