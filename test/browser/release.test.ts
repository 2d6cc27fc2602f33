import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { scratch } from '../support/cli';
import { serveLanguageData } from '../support/data-server';
import { commitAll } from '../support/git';
import { README } from '../support/repository';
import { conllu } from '../support/sentences';
import { Workbench } from '../support/workbench';

const [TRAIN, TEST] = ['xx_a-ud-train.conllu', 'xx_a-ud-test.conllu'];
const owls = conllu('Owls/NOUN/2/nsubj hoot/VERB/0/root', 'owls');
const bats = (id: string) => conllu('Bats/NOUN/3/nsubj may/AUX/3/aux hunt/VERB/0/root', id);

let workbench: Workbench;
let server: Awaited<ReturnType<typeof serveLanguageData>>;

beforeAll(async () => {
  server = await serveLanguageData();
  const rules = 'version 1\nrule noun { message "No " + X.form pattern { X [upos=NOUN] } }';
  const folder = commitAll(
    scratch({
      [TRAIN]: bats('1'),
      [TEST]: owls,
      'treebank-lens.rules': rules,
      'README.md': README.replace('@', ''),
    }),
  );
  writeFileSync(join(folder, TEST), owls + bats('2'));
  const settings = {
    'treebankLens.since': 'HEAD',
    'treebankLens.validation.dataSource': server.url,
  };
  workbench = await Workbench.start({ folder, settings });
});
afterAll(async () => {
  server.close();
  await workbench?.close();
});

it('underlines only what is new, and accepts it as an exception', async () => {
  const { page } = workbench;
  const matches = async () => (await workbench.problems()).filter((row) => row.includes('rule/'));
  await workbench.open(TEST);
  await expect.poll(matches).toEqual([expect.stringContaining('No Bats')]);
  await workbench.goTo(8, 3);
  await page.keyboard.press('Control+.');
  await page
    .locator('.action-widget')
    .getByText('Accept as an exception to rule/noun')
    .hover({ force: true });
  await page.keyboard.press('Enter');
  await page.getByText('Why is the annotation right?').first().waitFor();
  await page.keyboard.press('Enter');
  await expect.poll(matches).toEqual([]);
});

it('marks a README’s faults on their lines, as it is typed', async () => {
  const marks = async () => (await workbench.problems()).filter((row) => row.includes('readme-'));
  await workbench.open('README.md');
  await expect.poll(marks).toEqual([expect.stringMatching(/Contact must be.*Ln 19/)]);
  await workbench.goTo(19, 14);
  await workbench.page.keyboard.type('@');
  await expect.poll(marks).toEqual([]);
});

it('reports on a release, with links to the download and to each finding', async () => {
  const report = async () => (await workbench.editor.innerText()).replace(/\s+/g, ' ');
  const follow = async (text: string | RegExp) => {
    const link = workbench.editor.locator('.detected-link', { hasText: text }).first();
    // The key redraws the link, which Playwright would take for a miss.
    await link.click({ modifiers: ['ControlOrMeta'], position: { x: 10, y: 5 }, force: true });
  };
  await workbench.run('Treebank Lens: Check for a Release');
  await expect.poll(report).toContain(`Download the data from ${server.url}`);
  expect(server.requests).toEqual([]);
  await follow('Download');
  await expect.poll(report).toContain('Validation: 2 errors');
  // Only the lines in view are drawn.
  await workbench.page.keyboard.press('Control+f');
  await workbench.page.keyboard.type('aux-lemma');
  await workbench.page.keyboard.press('Escape');
  await follow(/test\.conllu:9$/);
  await expect.poll(() => workbench.statusBar()).toContain('Ln 9,');
});

it('makes a repository from the treebank', async () => {
  const { page, folder } = workbench;
  await workbench.run('Treebank Lens: Make a UD Repository…');
  await page.getByPlaceholder('UD_Language-Treebank').fill('UD_Irish-Owls');
  await page.keyboard.press('Enter');
  await page.getByText('Where to make UD_Irish-Owls').waitFor();
  await page.locator('.quick-input-box input').fill(`${folder}/`);
  // The dialog ignores OK while it is still reading the folder.
  const ok = page.locator('.quick-input-widget').getByRole('button', { name: 'OK' });
  await expect
    .poll(() =>
      ok.click({ timeout: 1000 }).then(
        () => ok.isVisible(),
        () => false,
      ),
    )
    .toBe(false);
  await page.getByText('Made ga_owls-ud-test.conllu').first().waitFor();
  expect(readFileSync(join(folder, 'UD_Irish-Owls/ga_owls-ud-test.conllu'), 'utf8')).toContain(
    owls,
  );
});
