import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { REVIEW_FILE } from '../../src/decisions/format';
import { RULE_FILE_NAME } from '../../src/search/rule-matches';
import { annotated, FAULTS, faulty, SOUND } from '../support/column-faults';
import { scoresLine } from '../support/scored-sentences';
import { conllu, sentencesOf } from '../support/sentences';
import { Workbench } from '../support/workbench';

const when = (verb: string, relation: string) =>
  annotated(`when/when/ADV/WRB/_/2/${relation} ${verb}/${verb}/VERB/VB/_/0/root`, verb);
const rain = (id: string, relation: string) =>
  annotated(
    `It/it/PRON/PRP/_/2/${relation} rains/rain/VERB/VBZ/_/0/root here/here/ADV/RB/_/2/advmod now/now/ADV/RB/_/2/advmod`,
    id,
  );
const CODES = Object.keys(FAULTS) as (keyof typeof FAULTS)[];
const TEXT = [
  ...SOUND,
  ...CODES.map(faulty),
  ...['go', 'run', 'sit', 'eat', 'nap'].map((verb) => when(verb, 'mark')),
  rain('first', 'expl'),
  rain('second', 'expl'),
  rain('odd', 'nsubj'),
].join('');
/** A parser that doubts only ‘when’, so that nothing here depends on the bundled weights. */
const SCORES = sentencesOf(TEXT).map(({ words }) =>
  scoresLine(
    words.map(({ form, head, deprel }) => {
      if (form === 'when') return { '2 advmod': 0.999, '2 mark': 0.001 };
      return form === 'It' ? { '2 expl': 0.5, '2 nsubj': 0.5 } : { [`${head} ${deprel}`]: 1 };
    }),
  ),
);

let workbench: Workbench;
beforeAll(async () => {
  workbench = await Workbench.start({
    files: { 'a.conllu': TEXT, 'a.scores.jsonl': SCORES.join('\n') },
    viewport: { width: 1280, height: 800 },
  });
});
afterAll(() => workbench?.close());

const part = (selector: string) =>
  expect.poll(async () =>
    (await workbench.panel.locator(selector).allInnerTexts()).join(' ').replace(/\s+/g, ' '),
  );
const onDisk = (name: string) =>
  expect.poll(() => {
    const path = join(workbench.folder, name);
    return existsSync(path) ? readFileSync(path, 'utf8') : '';
  });
const hasFocus = (element: Element) => element.ownerDocument.hasFocus();
async function press(...keys: string[]) {
  for (const key of keys) await workbench.page.keyboard.press(key);
}

it('is worked by keyboard through every kind, a repeated correction, an undo and a reload', async () => {
  await workbench.run('Treebank Lens: Review Findings');
  await part('.kinds').toBe(
    'All 13 Attachments 5 Subtypes 1 UPOS 2 Features 2 Lemmas 1 XPOS 1 Repeats 1',
  );

  await press('Home');
  await part('.row[aria-selected=true] .name').toContain(
    '‘when’ is mark, where advmod is expected',
  );
  await press('c');
  await part('.kinds').toMatch(/^All 8 Subtypes/);
  await press('ControlOrMeta+z', 'a');
  await part('.offer h1').toContain('5 words');
  await press('Escape', 'Enter');
  await part('nav > [aria-pressed=true]').toMatch(/^‘when’ is mark.* 5$/);

  await press('1');
  await part('.side .reading').toMatch(/^mark of .* advmod of /);
  await press('a');
  await part('.outcome').toContain('Change 4 more like it');
  await press('f');
  await part('.offer h1').toContain('4 more words like it');
  await press('t');
  await part('.action:disabled').toContain('Change 0 words');
  await press('Enter', 't', 'ArrowDown', 'Space', 'r');
  await part('.rule code').toContain('-[mark]->');
  const spared = await workbench.panel.locator('.unticked .marked').innerText();
  await press('Enter');
  await part('.outcome').toContain(`Changed 3 words. The rule is saved in ${RULE_FILE_NAME}.`);
  await onDisk(RULE_FILE_NAME).toContain('-[mark]->');
  await press('ControlOrMeta+z');
  await part('.kinds').toContain('Attachments 4');
  await press('ControlOrMeta+Shift+z');
  await part('.kinds').toContain('Attachments 1');
  await part('.item h1').toContain(spared.trim());

  // Typed ahead: each key must wait for the item that the one before it leads to.
  await press('n', ...'idiom', 'Enter', '2', 'a', '3', 'a', '4', 'a', '5');
  await part('.where').toContain('unlikely-lemma');
  await part('.side.suggested').toMatch(/mouse.*\d+ times elsewhere.*Her mice saw/);
  await press('e', 'Enter', ...'mouse', 'Enter', '7', 'a', '0');
  await part('.kinds').toBe('All 1 XPOS 1');
  await part('.progress').toBe('9 corrected · 1 kept');
  await press('ControlOrMeta+s');
  const mended = TEXT.replace(/(when\t.*\t)mark(.*\n2\t(\w+))/g, (row, before, after, verb) =>
    spared.includes(verb) ? row : `${before}advmod${after}`,
  )
    .replace('\tnmod\t', '\tnmod:poss\t')
    .replace('see\tNOUN', 'see\tVERB')
    .replace('VBD\t_', 'VBD\tTense=Past')
    .replace('mice\tmice', 'mice\tmouse')
    .replace('PRP\t_\t2\tnsubj', 'PRP\t_\t2\texpl');
  await onDisk('a.conllu').toBe(mended);
  await onDisk(REVIEW_FILE).toMatch(/\tkeep\t.*idiom/);

  await workbench.reload();
  await part('.kinds').toBe('All 1 XPOS 1');
  await workbench.run('Treebank Lens: Review Findings');
  await expect.poll(() => workbench.panel.locator('body').evaluate(hasFocus)).toBe(true);
  await press('a');
  await part('.outcome').toContain('NN → NNS');
  await part('.message h1').toBe('Nothing is left to review');
  await press('ControlOrMeta+s');
  await onDisk('a.conllu').toBe(mended.replace('\tNN\t', '\tNNS\t'));
});

it('shows in the side bar that a construction has gone quiet, and brings it back', async () => {
  const nouns = ['wall', 'age', 'floor', 'bridge', 'path', 'step'];
  // The budget leaves out findings that tie at its limit.
  const doubts = nouns.map((_, index) =>
    scoresLine([
      { '4 det': 1 },
      { '4 amod': 1 },
      { '4 compound': 0.999, '4 nmod': 1e-4 * (index + 1) },
      { '0 root': 1 },
    ]),
  );
  const folder = join(workbench.folder, 'stones');
  mkdirSync(folder);
  writeFileSync(join(folder, 'b.scores.jsonl'), doubts.join('\n'));
  writeFileSync(
    join(folder, 'b.conllu'),
    nouns
      .map((noun) =>
        conllu(`the/DET/4/det old/ADJ/4/amod stone/NOUN/4/nmod ${noun}/NOUN/0/root`, noun),
      )
      .join(''),
  );
  const { page } = workbench;
  const row = (text: string | RegExp) =>
    page.locator('.sidebar .monaco-list-row', { hasText: text });
  await workbench.run('View: Close All Editors');
  await workbench.open('stones/b.conllu');
  await workbench.run('Treebank Lens: Focus on Treebank View');
  expect(
    await page
      .locator('.activitybar')
      .getByRole('tab', { name: /Treebank/ })
      .count(),
  ).toBe(1);
  // So that the review is the only page on show.
  await page.getByRole('button', { name: 'Search Section' }).click();
  await row('Attachments').click();
  await part('.kinds [aria-pressed=true]').toBe('Attachments 6');
  await expect.poll(() => workbench.panel.locator('body').evaluate(hasFocus)).toBe(true);
  await press('k', 'f', 'Space', 'Enter');
  await part('.outcome').toMatch(/Kept 4 words.*no more underlines/);
  await row('Attachments').waitFor({ state: 'detached' });

  await row('1 quiet construction').click();
  await workbench.pick('NOUN is nmod, where compound is expected');
  await press('Enter');
  await row(/Attachments\s*1 underlined/).waitFor();
});
