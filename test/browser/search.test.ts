import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { conllu } from '../support/sentences';
import { Workbench } from '../support/workbench';

const NAMES = Array.from({ length: 12 }, (_, index) => `sources/doc-${10 + index}.conllu`);
const sentences = NAMES.map((_, index) =>
  conllu(`She/PRON/2/nsubj ${index % 3 ? 'saw' : 'cut'}/VERB/0/root =1+1/NOUN/2/obj`, `s${index}`),
);
const FILES: Record<string, string> = {
  ...Object.fromEntries(NAMES.map((name, index) => [name, sentences[index]])),
  [NAMES[3]]: `\uFEFF${sentences[3].replaceAll('\n', '\r\n')}`,
  [NAMES[4]]: sentences[4].trimEnd(),
  [NAMES[5]]: sentences[5].replace('\n', '\r\n'),
  'sources/long.conllu': conllu(`${'a'.repeat(60)}/X/0/root`, 'long'),
  'xx_test-ud-train.conllu': conllu('Released/X/0/root', 'released'),
};
const UNTICKED = NAMES[2];
const REPLACED = Object.fromEntries(
  Object.entries(FILES).map(([name, text]) => [
    name,
    NAMES.includes(name) && name !== UNTICKED
      ? text.replace('_\t2\tobj', 'Case=Acc\t2\tobj')
      : text,
  ]),
);

let workbench: Workbench;
/** The first webview to be opened. Once it has been hidden, nothing else tells it from the inspector. */
const view = () =>
  workbench.page
    .locator('iframe.webview.ready')
    .first()
    .contentFrame()
    .frameLocator('#active-frame');
const status = () => view().getByRole('status').first().innerText();
const onDisk = () =>
  Object.fromEntries(
    Object.keys(FILES).map((name) => [name, readFileSync(join(workbench.folder, name), 'utf8')]),
  );

async function search(pattern: string, { keys = '', commands = '' } = {}) {
  await view().getByLabel('Pattern').fill(pattern);
  await view().getByLabel('Count by').fill(keys);
  await view().getByLabel('Replace', { exact: true }).fill(commands);
  await view().getByLabel('Pattern').press('Control+Enter');
}

async function replaceObjects() {
  await search('pattern { V -[obj]-> O }', { commands: 'O.Case = Acc' });
  await view().getByLabel(`Include ${UNTICKED}`).click();
  await view().getByText('Replace 11 matches').waitFor();
  await view().getByText('Replace 11 matches').click();
  await expect.poll(status).toContain('Changed 11 sentences in 11 files.');
  await expect.poll(onDisk).toEqual(REPLACED);
}

beforeAll(async () => {
  workbench = await Workbench.start({
    files: FILES,
    settings: {
      'treebankLens.search.timeLimit': 1,
      'files.autoSave': 'afterDelay',
      'files.autoSaveDelay': 50,
    },
  });
  await workbench.open(NAMES[1]);
  await workbench.open(NAMES[0]);
  await workbench.run('Treebank Lens: Search and Replace in Trees');
  await view().getByLabel('Workspace').check();
});
afterAll(() => workbench?.close());

it('replaces a feature in open and closed files, and one undo restores every byte', async () => {
  await replaceObjects();
  for (const [key, files] of [
    ['z', FILES],
    ['Shift+z', REPLACED],
  ] as const) {
    await workbench.page.keyboard.press(`Control+${key}`);
    await expect.poll(onDisk).toEqual(files);
  }

  await workbench.goTo(1);
  await workbench.page.keyboard.press('Control+Z');
  await expect
    .poll(async () => (await workbench.run('File: Save All Files'), onDisk()))
    .toEqual(FILES);
});

it('never writes a replacement that the form no longer says, though the view was hidden', async () => {
  await search('pattern { V -[obj]-> O }', { commands: 'O.Case = Old' });
  await view().getByText('Replace 12 matches').waitFor();
  await workbench.run('View: Show Explorer');
  await workbench.page.locator('iframe.webview').waitFor({ state: 'detached' });
  await workbench.run('Treebank Lens: Search and Replace in Trees');
  await view().getByLabel('Replace', { exact: true }).fill('O.Case = New');
  await view().getByText('Replace 12 matches').dispatchEvent('click');
  await view().getByText('Preview again').click();
  await view().locator('ins', { hasText: 'Case=New' }).first().waitFor();
  await view().getByText('Replace 12 matches').click();
  await expect.poll(() => onDisk()[NAMES[0]]).toContain('Case=New');
  await view().getByRole('button', { name: 'Undo' }).click();
  await expect.poll(status).toMatch(/^Undone/);
  await expect.poll(onDisk).toEqual(FILES);
});

it('points at a syntax error, and stops a pattern that runs away', async () => {
  await search('pattern { V -[obj]-> }');
  await expect.poll(() => view().getByRole('alert').innerText()).toContain('Line 1, column 22');
  await search('pattern { X [form=/(a*)*b/] }');
  await view().getByText('long.conllu:1: The pattern was stopped').waitFor();
});

it('counts by key, exports the chosen group, and shows a match', async () => {
  await search('pattern { V -[obj]-> O }', { keys: 'V.lemma' });
  await expect.poll(status).toBe('12 matches in 12 files');
  await view().getByRole('button', { name: 'cut 4' }).click();
  await expect.poll(() => view().locator('.preview-row').count()).toBe(4);

  await view().getByText('Export TSV').click();
  await workbench.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
  const exported = () =>
    readFileSync(join(workbench.folder, 'matches.tsv'), 'utf8').match(/\t'=1\+1\t/g);
  await expect.poll(exported).toHaveLength(4);

  await view().locator('.preview-row > button').last().click();
  await workbench.page.locator('.tab.active', { hasText: 'doc-19.conllu' }).waitFor();
  await expect.poll(() => workbench.statusBar()).toContain('Ln 4,');
});

it('searches the parser’s trees', async () => {
  await view().getByLabel('Look in').selectOption('parses');
  await search('pattern { V -[nsubj|nsubj:never]-> S }');
  await view().getByText('never predicts the relation nsubj:never').waitFor();
  await expect
    .poll(() => view().locator('.preview-row').first().innerText())
    .toMatch(/\d% annotated/);
});

it('marks the project’s rules as they change, and turns off one that runs away', async () => {
  const write = (rules: string) =>
    writeFileSync(join(workbench.folder, 'treebank-lens.rules'), `version 1\n${rules}`);
  const problems = async () => (await workbench.problems()).join('\n');
  await workbench.run('View: Close All Editors');
  await workbench.open('sources/long.conllu');
  write('rule broken { pattern { X -> } }');
  await expect.poll(problems).toMatch(/Expected .* a name/);
  write(
    'rule slow { pattern { X [form=/(a*)*b/] } }\nrule tagged { message "Tag it." pattern { X [upos=X] } }',
  );
  await expect.poll(problems).toMatch(/The rule slow was stopped/);
  await expect.poll(problems).toMatch(/Tag it\./);
});
