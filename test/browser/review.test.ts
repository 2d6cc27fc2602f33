import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { REVIEW_FILE } from '../../src/decisions/format';
import { hasData, readData } from '../support/data';
import { sentencesOf } from '../support/sentences';
import { Workbench } from '../support/workbench';

const SAMPLE = readFileSync('media/samples/sample.conllu', 'utf8');
let workbench: Workbench;

const notified = async () => (await workbench.notifications()).join('\n');
const answer = (name: string) =>
  workbench.page.locator('.notifications-toasts').getByRole('button', { name }).click();
const source = () => workbench.panel.locator('.source').innerText();

function onDisk(name: string) {
  const path = join(workbench.folder, name);
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

const item = () => workbench.panel.locator('.item h1').innerHTML();

async function reviewAttachments() {
  await workbench.run('Treebank Lens: Review Findings');
  await workbench.panel.getByRole('button', { name: /^Attachments/ }).click();
  await workbench.panel.getByRole('button', { name: /^Attachments/, pressed: true }).waitFor();
}

/** Waits to land on another item, and gives the one that was left. */
async function press(key: string) {
  const before = await item();
  await workbench.page.keyboard.press(key);
  await expect.poll(item).not.toBe(before);
  return before;
}

beforeAll(async () => {
  const files = { 'sample.conllu': SAMPLE, '.git/HEAD': '' };
  workbench = await Workbench.start({ files, settings: { 'files.autoSave': 'off' } });
  await workbench.open('sample.conllu');
});
afterAll(() => workbench?.close());

describe('a review of the sample', () => {
  it('keeps the keys after an undo, and brings the item back', async () => {
    await reviewAttachments();
    expect(await workbench.panel.locator('.side.annotated .probability').innerText()).toMatch(/\d/);
    const first = await press('a');
    await press('ControlOrMeta+z');
    expect(await press('k')).toBe(first);
    await expect.poll(() => onDisk(REVIEW_FILE)).toMatch(/\tkeep\t/);
    await answer('Add the Line');
    await expect.poll(() => onDisk('.gitattributes')).toBe(`${REVIEW_FILE} merge=union\n`);
    await workbench.run('File: Save All Files');
    await expect.poll(() => workbench.page.locator('.tab.dirty').count()).toBe(0);
    expect(onDisk('sample.conllu')).toBe(SAMPLE);
  });

  it('is worked by keyboard, and remembers after a reload', async () => {
    await reviewAttachments();
    const [applied, skipped, kept] = [await press('a'), await press('s'), await press('k')];
    await workbench.run('File: Save All Files');
    await expect.poll(() => onDisk('sample.conllu')).not.toBe(SAMPLE);
    const withoutArcs = (text = '') => text.replace(/^((?:[^\t\n]*\t){6})[^\t]*\t[^\t]*/gm, '$1');
    expect(withoutArcs(onDisk('sample.conllu'))).toBe(withoutArcs(SAMPLE));

    await workbench.reload();
    await reviewAttachments();
    const left = new Set<string>();
    while (!left.has(await item())) left.add(await press('s'));
    expect([skipped, kept, applied].map((one) => left.has(one))).toEqual([true, false, false]);
  });
});

describe('two imports', () => {
  beforeAll(() => workbench.run('View: Close All Editors'));
  const tasks = () => workbench.panel.locator('body').innerText();
  const firstTab = () =>
    workbench.page.locator('.editor-group-container').first().locator('.tab.active');

  async function importText(text: string) {
    await workbench.run('Treebank Lens: Parse Text…');
    await workbench.page.getByPlaceholder('I saw the man').fill(text);
    await workbench.page.keyboard.press('Enter');
    await expect.poll(tasks).toContain(text);
  }

  async function saveInPanel(name: string) {
    await workbench.run('Treebank Lens: Edit Tree in Inspector');
    await workbench.panel.locator('.word-list').focus();
    await workbench.page.keyboard.press('ControlOrMeta+s');
    await expect.poll(() => onDisk(name)).toContain('# text');
    await expect.poll(() => firstTab().getAttribute('class')).not.toContain('dirty');
    expect(await firstTab().innerText()).toContain(name);
  }

  it('keep their own marks through a reload, a retyped form and a save from the panel', async () => {
    await importText('The young woman opened a window.');
    await expect.poll(tasks).toContain('7 arcs');
    await workbench.goTo(5, 3);
    await workbench.page.keyboard.type('x');
    await expect.poll(tasks).toContain('xyoung');
    await expect.poll(() => workbench.backups()).toContain('xyoung');
    await workbench.reload();
    const firstIsUnreviewed = () => expect.poll(tasks).toMatch(/7 arcs[^]*xyoung|xyoung[^]*7 arcs/);
    await firstIsUnreviewed();

    await importText('The old man read his newspaper in the garden.');
    await saveInPanel('parsed-2.conllu');
    await workbench.panel.getByRole('button', { name: /Confirm all/ }).click();
    await expect.poll(tasks).not.toContain('to review');
    await workbench.page.locator('.tab', { hasText: 'parsed.conllu' }).click();
    await firstIsUnreviewed();
    await saveInPanel('parsed.conllu');
    await expect.poll(() => onDisk(REVIEW_FILE)).toMatch(/\tunreviewed\t.*\tparsed\.conllu\t/);
    await firstIsUnreviewed();
  });
});

it.skipIf(!hasData)(
  'adapts to the treebank that its offer names, and says how accuracy changed',
  async () => {
    const name = 'UD_Uyghur-UDT/ug_udt-ud-train.conllu';
    const uyghur = sentencesOf(readData('unseen/ug_udt.train.conllu.gz')).slice(0, 60);
    mkdirSync(join(workbench.folder, dirname(name)));
    writeFileSync(join(workbench.folder, name), uyghur.map(({ source }) => source).join(''));
    await workbench.open(name);
    await expect.poll(notified).toContain('fits this treebank badly');
    await workbench.open('sample.conllu');
    await workbench.run('Notifications: Show Notifications');
    await workbench.page.getByRole('button', { name: 'Adapt to This Treebank' }).last().click();
    await expect.poll(notified, { timeout: 170_000 }).toMatch(/Adapted to UD_Uyghur.*went from/);
    const [before, after] = [...(await notified()).matchAll(/(\d+\.\d)%/g)].map((match) =>
      Number(match[1]),
    );
    expect(after).toBeGreaterThan(before + 10);
    expect(readdirSync(join(workbench.folder, dirname(name)))).toEqual([basename(name)]);

    await workbench.reload();
    await expect.poll(source).toContain('Bundled model');
    await workbench.open(name);
    await expect.poll(source).toContain('Adapted model');
    expect(await notified()).not.toContain('fits this treebank badly');
  },
);
