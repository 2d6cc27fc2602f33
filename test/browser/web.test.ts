import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { REVIEW_FILE } from '../../src/decisions/format';
import { loadModel } from '../../src/host/node/model-files';
import type { Inspection } from '../../src/inference/inspection';
import { DEFAULT_SETTINGS } from '../../src/inference/scored-sentence';
import type { ToPanel } from '../../src/protocol/messages';
import { analysisPool, Analyzer, unplaced } from '../../src/workers/analyzer';
import { modelSource } from '../../src/workers/source';
import { serveLanguageData } from '../support/data-server';
import { sentencesOf } from '../support/sentences';
import { installation } from '../support/tiny-model';
import { ON_WEB_HOST, Workbench } from '../support/workbench';

// The web worker extension host reaches the folder only through the editor, as `vscode-remote:`.

const SENTENCES = sentencesOf(readFileSync('media/samples/sample.conllu', 'utf8')).slice(0, 20);
const TEXT = SENTENCES.map(({ source }) => source).join('');
const lineOf = (start: string) => TEXT.split('\n').findIndex((row) => row.startsWith(start)) + 1;

let workbench: Workbench;
let server: Awaited<ReturnType<typeof serveLanguageData>>;
const problems = async () => (await workbench.problems()).join('\n');
const notified = async () => (await workbench.notifications()).join('\n');

function onDisk(name: string) {
  const path = join(workbench.folder, name);
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

beforeAll(async () => {
  server = await serveLanguageData();
  workbench = await Workbench.start({
    files: { 'sample.conllu': TEXT },
    settings: {
      ...ON_WEB_HOST,
      'treebankLens.search.timeLimit': 1,
      'treebankLens.validation.dataSource': server.url,
    },
  });
  await workbench.open('sample.conllu');
});
afterAll(async () => {
  server.close();
  await workbench?.close();
});

it('underlines and explains, with the parser in a web worker that has no shared memory', async () => {
  await workbench.editor.locator('.squiggly-warning').first().waitFor();
  await workbench.hover(lineOf('5\twith'), 3, /knife/);
  const parser = workbench.page
    .workers()
    .map((worker) =>
      worker.evaluate(() => (self.name.includes('lens-analysis') ? typeof SharedArrayBuffer : [])),
    );
  expect(new Set((await Promise.all(parser)).flat())).toEqual(new Set(['undefined']));
});

it('draws a tree, whose marginals are those of Node', async () => {
  await workbench.run('Treebank Lens: Open Inspector');
  await workbench.panel.locator('.status[aria-busy=false]').waitFor();
  await workbench.panel.getByRole('tab', { name: 'Marginals' }).click();
  const body = workbench.panel.locator('body');
  await body.evaluate((element) =>
    addEventListener('message', ({ data }: MessageEvent<ToPanel[]>) => {
      for (const message of data)
        if (message.type === 'analysis' && message.analysis.status === 'done')
          element.dataset.arcs = JSON.stringify(message.analysis.inspection.exact?.arcs);
    }),
  );
  await workbench.goTo(lineOf('2\twatched'));

  const pool = analysisPool(installation, 1);
  const model = await loadModel(installation.bundledModel);
  const [outcome] = await new Analyzer(pool, modelSource(model), DEFAULT_SETTINGS)
    .run('inspect', null, unplaced([SENTENCES[2]]))
    .finally(() => pool.stop());
  const { arcs } = (outcome as { result: Inspection }).result.exact!;
  expect(arcs.length).toBeGreaterThan(SENTENCES[2].wordCount);
  const onWeb = async () => JSON.parse((await body.getAttribute('data-arcs')) ?? '[]');
  await expect.poll(onWeb).toMatchObject(
    arcs.map(({ head, word, probability }) => ({
      head,
      word,
      probability: expect.closeTo(probability, 4),
    })),
  );
});

it('fixes one attachment, and keeps another in the review file', async () => {
  await workbench.panel.getByRole('tab', { name: 'Tree' }).click();
  await workbench.goTo(lineOf('5\twith'));
  await expect.poll(() => workbench.panel.locator('body').innerText()).toContain('She cut');
  await workbench.panel
    .getByRole('button', { name: /^Apply/ })
    .first()
    .click();
  await workbench.page.locator('.tab.dirty').waitFor();
  await workbench.run('File: Save All Files');
  await expect.poll(() => onDisk('sample.conllu')).toBe(TEXT.replace('4\tcase', '7\tcase'));
  await workbench.run('View: Close All Editors');

  await workbench.run('Treebank Lens: Review Findings');
  await workbench.panel.getByRole('button', { name: /^All/ }).click();
  await workbench.panel.locator('.side .reading').first().waitFor();
  await workbench.page.keyboard.press('k');
  await expect.poll(() => onDisk(REVIEW_FILE)).toMatch(/\tkeep\t/);
  await workbench.run('View: Close All Editors');
  await workbench.open('sample.conllu');
});

it('searches, and goes on after a pattern that runs away', async () => {
  await workbench.run('Treebank Lens: Search and Replace in Trees');
  const view = workbench.page
    .locator('iframe.webview.ready:visible')
    .last()
    .contentFrame()
    .frameLocator('#active-frame');
  const search = async (pattern: string) => {
    await view.getByLabel('Pattern').fill(pattern);
    await view.getByLabel('Pattern').press('Control+Enter');
  };
  await search('pattern { X [form=/((((((((.*)*)*)*)*)*)*)*)*!!/] }');
  await view.getByText('a pattern took over 1 s on one sentence').waitFor();
  await search('pattern { V -[obl]-> N; N [form=knife] }');
  await expect.poll(() => view.getByRole('status').innerText()).toMatch(/^1 match/);
});

it('validates, and applies the project’s rules', async () => {
  writeFileSync(
    join(workbench.folder, 'treebank-lens.rules'),
    'version 1\nrule kettle { message "No kettles." pattern { X [form=kettle] } }',
  );
  await workbench.goTo(lineOf('1\tShe'));
  await workbench.page.keyboard.type('9');
  await expect.poll(problems).toMatch(/No kettles/);
  await expect.poll(problems).toMatch(/91/);
  await workbench.run('File: Revert File');
  await workbench.run('View: Toggle Panel Visibility');
});

it('says that git is out of reach', async () => {
  await workbench.run('Treebank Lens: Compare with Git HEAD');
  await expect.poll(notified).toContain('git cannot be run');
});

it('checks a release, and keeps the validator’s data in the browser', async () => {
  await workbench.run('Treebank Lens: Check for a Release');
  // The key redraws the link, which Playwright would take for a miss.
  await workbench.editor
    .locator('.detected-link', { hasText: 'Download' })
    .click({ modifiers: ['ControlOrMeta'], position: { x: 10, y: 5 }, force: true });
  await expect.poll(() => workbench.editor.innerText()).toMatch(/was\sdownloaded\son/);
  await workbench.open('sample.conllu');
});

it('adapts to 20 sentences, and has the model after a reload', { timeout: 600_000 }, async () => {
  await workbench.run('Treebank Lens: Adapt to This Treebank');
  await expect.poll(notified, { timeout: 480_000 }).toMatch(/Adapted to .*went from/);
  await workbench.reload();
  await workbench.run('View: Show Explorer');
  await workbench.run('Treebank Lens: Open Inspector');
  await expect
    .poll(() => workbench.panel.locator('.source').innerText())
    .toContain('Adapted model');
});
