import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ConlluDocument } from '../../src/conllu/document';
import { FileDecisions } from '../../src/decisions/file-decisions';
import { REVIEW_FILE, writeLog } from '../../src/decisions/format';
import { DecisionLog, TAGS } from '../../src/decisions/log';
import { openTreebank } from '../../src/index';
import { jsonLines, run, scratch } from '../support/cli';
import { MemoryEditor } from '../support/memory-host';
import { conllu } from '../support/sentences';

const PROJECT = 'treebank-lens.json';
const project = (values: object) => JSON.stringify({ version: 1, ...values }, null, 2);
const geese = (id = 'geese') => conllu('Geese/NOUN/2/nsubj honk/VERB/0/root', id);
const faulty = geese().replace('NOUN', 'NUON');
const VERBS = 'pattern { V [upos=VERB] }';

type Found = { file: string; line: number; code: string; severity: string };
const brief = ({ file, line, code, severity }: Found) => `${file}:${line} ${severity} ${code}`;

async function check(cwd: string, ...args: string[]) {
  const { stdout, status } = await run(['check', '--format', 'json', ...args], { cwd });
  return { status, found: JSON.parse(stdout) as Found[] };
}

it('gives the editor, the command line and the library the findings of two projects', async () => {
  const files = {
    [`UD_Goose-Pond/not-to-release/${PROJECT}`]: project({
      severity: { 'unknown-upos': 'warning', 'rule/verbs': 'info' },
      exclude: ['not-to-release/old'],
    }),
    'UD_Goose-Pond/not-to-release/treebank-lens.rules': `version 1\nrule verbs { ${VERBS} }`,
    'UD_Goose-Pond/not-to-release/old/a.conllu': faulty,
    'UD_Goose-Pond/xx_pond-ud-test.conllu': faulty,
    [`farm/${PROJECT}`]: project({ validation: { ignore: ['unknown-upos'] } }),
    'farm/b.conllu': faulty,
    'wild/c.conllu': faulty,
  };
  const cwd = scratch(files);
  const ofCommand = (await check(cwd, '.')).found.map(brief).sort();
  expect(ofCommand.filter((line) => /unknown-upos|rule/.test(line))).toEqual([
    'UD_Goose-Pond/xx_pond-ud-test.conllu:3 warning unknown-upos',
    'UD_Goose-Pond/xx_pond-ud-test.conllu:4 info rule/verbs',
    'wild/c.conllu:3 error unknown-upos',
  ]);

  const treebank = await openTreebank([cwd]);
  const ofLibrary: Found[] = await treebank.check().finally(() => treebank.close());
  expect(ofLibrary.map((found) => brief(found).slice(cwd.length + 1)).sort()).toEqual(ofCommand);

  const editor = new MemoryEditor(files);
  const ofEditor = [];
  for (const { uris } of await editor.workspace.treebanks.inWorkspace()) {
    for (const file of uris.map(editor.disk.describe)) {
      await editor.open(file);
      for (const found of await editor.diagnostics(file))
        ofEditor.push(brief({ ...found, file, line: found.line + 1 }));
    }
  }
  expect(ofEditor.sort()).toEqual(ofCommand);
});

describe('a check that streams', () => {
  const statuses = async (values: object, ...flags: string[]) => {
    const cwd = scratch({ [PROJECT]: project(values), 'xx_pond-ud-test.conllu': faulty });
    const only = async (kind: string) => {
      const { found } = await check(cwd, '.', '--only', kind, ...flags);
      return found.find(({ code }) => code === 'unknown-upos')?.severity;
    };
    return [await only('format'), await only('release')];
  };

  it('takes severities, but spares a release no error', async () => {
    expect(await statuses({ severity: { 'unknown-upos': 'info' } })).toEqual(['info', 'error']);
    for (const validation of [{ level: 1 }, { ignore: ['unknown-upos'] }])
      expect(await statuses({ validation })).toEqual([undefined, 'error']);
  });

  it('lets a flag outrank the project', async () => {
    expect(await statuses({ validation: { level: 1 } }, '--level', '2')).toEqual([
      'error',
      'error',
    ]);
    expect(
      await statuses({ severity: { 'unknown-upos': 'info' } }, '--ignore', 'unknown-upos'),
    ).toEqual([undefined, undefined]);
  });
});

it('takes thresholds from the project unless a flag is given', async () => {
  const cwd = scratch({
    [PROJECT]: project({ thresholds: { sureAbove: 1, unlikelyBelow: 0 } }),
    'a.conllu': conllu('Geese/NOUN/2/nsubj honk/VERB/0/root loudly/ADV/2/advmod', 'geese'),
  });
  const doubts = async (...flags: string[]) =>
    (await check(cwd, '.', '--only', 'model', '--hints', ...flags)).found.length;
  expect(await doubts()).toBeGreaterThan(0);
  expect(await doubts('--sure-above', '0.5')).toBe(0);
});

it('refuses a faulty project file in every way in, with its line', async () => {
  const cwd = scratch({ [PROJECT]: project({ exclud: [] }), 'a.conllu': geese() });
  for (const args of [['check'], ['analyze'], ['lexicon'], ['fix'], ['query', VERBS]]) {
    const { status, stdout, stderr } = await run([...args, 'a.conllu'], { cwd });
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(/^treebank-lens.json:3: exclud is unknown[^\n]*\n$/);
  }
  await expect(openTreebank([cwd])).rejects.toMatchObject({ name: 'InputError', line: 3 });
});

it('uses the project’s model, from the project’s folder, unless one is named', async () => {
  const cwd = scratch({
    [`own/${PROJECT}`]: project({ model: 'gone.model' }),
    'own/a.conllu': geese(),
  });
  const analyze = (...flags: string[]) => run(['analyze', 'own/a.conllu', ...flags], { cwd });
  expect((await analyze()).stderr).toContain('own/gone.model: no such file');
  expect((await analyze('--model', join(process.cwd(), 'media/bundled.model'))).status).toBe(0);
  expect((await check(cwd, '.', '--only', 'format')).status).toBe(0);
});

it('leaves excluded files alone unless they are asked for by name', async () => {
  const cwd = scratch({
    [PROJECT]: project({ exclude: ['work/drafts/**'] }),
    'a.conllu': geese(),
    'work/drafts/b.conllu': geese('b'),
  });
  const query = (path: string) => run(['query', VERBS, path], { cwd });
  const files = async (path: string) => (await query(path)).stdout.match(/^[^:\n]+/gm);
  expect(await files('.')).toEqual(['a.conllu']);
  for (const path of ['work/drafts', 'work/drafts/b.conllu'])
    expect(await files(path)).toEqual(['work/drafts/b.conllu']);
  expect(await query('work')).toMatchObject({ status: 2, stdout: '' });
});

it('counts copies alike in query and lexicon, a treebank at a time', async () => {
  const nameless = geese().replace(/# sent_id.*\n/, '');
  const cwd = scratch({
    [PROJECT]: project({ treebanks: { pond: ['north', 'south'] } }),
    'north/a.conllu': geese() + geese() + nameless + nameless,
    'south/b.conllu': geese() + geese('other'),
    'farm/c.conllu': geese(),
  });
  const json = async (...args: string[]) =>
    JSON.parse((await run([...args, '--format', 'json'], { cwd })).stdout);
  const honks = async (path: string) =>
    (await json('lexicon', path)).flatMap(({ form, count, treebank }: Record<string, string>) =>
      form === 'honk' ? [[treebank, count]] : [],
    );
  expect(await honks('.')).toEqual([
    ['pond', 4],
    ['farm', 1],
  ]);
  expect(await json('query', VERBS, '.')).toHaveLength(5);
  expect(await honks('north/a.conllu')).toEqual([[undefined, 3]]);
  expect(await json('query', VERBS, 'north/a.conllu')).toHaveLength(3);
});

it('analyzes a file in the language of its name, as the panel does', async () => {
  const text = conllu('Die/_/0/root Bank/_/1/dep in/_/1/dep Boston/_/1/dep', 'bank');
  const entropies = [];
  for (const name of ['de_news.conllu', 'af_news.conllu', 'nl_news.conllu']) {
    const [{ entropy }] = jsonLines(
      (await run(['analyze', name], { cwd: scratch({ [name]: text }) })).stdout,
    );
    const editor = new MemoryEditor({ [name]: text });
    const file = await editor.open(name);
    const analyzer = await editor.workspace.sources.analyzer(file, 'foreground');
    expect(await analyzer.run('analyze', null, file.document.sentences)).toMatchObject([
      { result: { entropy } },
    ]);
    entropies.push(entropy);
  }
  expect(new Set(entropies).size).toBeGreaterThan(1);
});

it('counts a guessed tag as none in the lexicon', async () => {
  const document = new ConlluDocument(geese() + geese('guessed').replace('VERB', 'INTJ'));
  const decisions = new FileDecisions(document, 'a.conllu');
  const marks = decisions.markUnreviewed(document.sentences[1].sentence, [2], TAGS);
  const tags = async (more: Record<string, string>) => {
    const cwd = scratch({ 'a.conllu': document.text, ...more });
    const { stdout } = await run(['lexicon', '.', '--format', 'tsv'], { cwd });
    return stdout.split('\n').flatMap((row) => (row.startsWith('honk') ? row.split('\t')[2] : []));
  };
  expect((await tags({})).sort()).toEqual(['INTJ', 'VERB']);
  const reviewed = await tags({ [REVIEW_FILE]: writeLog(new DecisionLog(marks)) });
  expect(reviewed.sort()).toEqual(['VERB', '_']);
});
