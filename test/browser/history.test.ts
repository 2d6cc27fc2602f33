import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { conllu } from '../support/sentences';
import { Workbench } from '../support/workbench';

const cut = (tag: string, arc: string, last = 'advmod') =>
  conllu(`Cut/VERB/0/root old/${tag}/3/amod bread/NOUN/${arc} now/ADV/1/${last}`, 'cut');
const DRAFT = conllu('Owls/NOUN hoot/VERB');
const FILES = {
  'draft/draft.conllu': DRAFT,
  'versions/mine.conllu': cut('ADJ', '1/obj'),
  'versions/theirs.conllu': cut('NOUN', '1/iobj', 'obl'),
};

let workbench: Workbench;
beforeAll(async () => {
  workbench = await Workbench.start({
    files: FILES,
    settings: { 'files.autoSave': 'afterDelay', 'files.autoSaveDelay': 50 },
  });
});
afterAll(() => workbench?.close());

const read = (name: string) => readFileSync(join(workbench.folder, name), 'utf8');
const saved = (name: string) => expect.poll(() => read(name));

/** With no pause between the keys. */
async function press(...keys: string[]) {
  for (const key of keys) await workbench.page.keyboard.press(key);
}

it('undoes typing, a confirmation and a command from the text, in their order', async () => {
  const name = 'draft/draft.conllu';
  await workbench.open(name);
  await workbench.goTo(3);
  await workbench.run('Treebank Lens: Complete Sentence');
  await saved(name).toContain('nsubj');
  const filled = read(name);
  await saved('treebank-lens-review.tsv').toContain('\tunreviewed\t');
  const guessed = read('treebank-lens-review.tsv');
  await workbench.goTo(2);
  await press('End', '!');
  await workbench.run('Treebank Lens: Confirm Sentence');
  await saved('treebank-lens-review.tsv').toContain('\tconfirmed\t');
  await workbench.goTo(1);
  await press('End', 'x');

  await press('ControlOrMeta+z', 'ControlOrMeta+z');
  await saved('treebank-lens-review.tsv').toBe(guessed);
  await saved(name).toBe(filled.replace('Owls hoot', 'Owls hoot!'));
  await press(...Array(5).fill('ControlOrMeta+z'));
  await saved(name).toBe(DRAFT);
  await press('ControlOrMeta+Shift+z');
  await saved(name).toBe(filled);
  await saved('treebank-lens-review.tsv').toBe(guessed);
});

it('settles differences in the order of the keys, and undoes a choice that changed no text', async () => {
  const name = 'versions/mine.conllu';
  await workbench.open('versions/theirs.conllu');
  await workbench.open(name);
  await workbench.run('Treebank Lens: Compare with File…');
  await workbench.pick('theirs.conllu');
  await expect
    .poll(() => workbench.notifications())
    .toContainEqual(expect.stringContaining('differ'));
  await workbench.goTo(4);
  await press('Alt+y', 'Alt+m', 'Alt+y');
  await saved(name).toBe(cut('NOUN', '1/obj', 'obl'));
  await press('ControlOrMeta+z', 'ControlOrMeta+z');
  await saved(name).toBe(cut('NOUN', '1/obj'));
  await workbench.goTo(4);
  await press('Alt+j', 'Alt+y');
  await saved(name).toBe(cut('NOUN', '1/iobj'));
});
