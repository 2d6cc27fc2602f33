import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { loadLanguageData } from '../../src/storage/language-data';
import { codesOf, sentence, validate } from '../conllu/samples';
import { nodeFileSystem } from '../../src/host/node/file-system';
import { uriOfPath } from '../../src/host/uri';

let folder: string;
const write = (name: string, content: unknown) =>
  writeFileSync(join(folder, name), JSON.stringify(content));

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'language-data-'));
  const permitted = { permitted: 1 };
  write('deprels.json', {
    deprels: {
      xx: { root: permitted, obl: permitted, 'obl:arg': permitted, clf: { permitted: 0 } },
      yy: { 'nsubj:pass': permitted, 'nsubj:cop': { permitted: 0 }, csubj: permitted },
    },
  });
  write('edeprels.json', { edeprels: { xx: { at: { extends: ['obl'] } } } });
  write('feats.json', {
    features: { yy: { Tone: { permitted: 1, lvalues: ['Low'], byupos: { X: { Low: 1 } } } } },
  });
  write('tospace.json', { expressions: { xx: { '\\w+\\-\\d \\d': {} } } });
  const auxiliaries = {
    xx: {
      be: { functions: [{ function: 'cop.AUX' }] },
      it: { functions: [{ function: 'cop.PRON' }] },
      this: { functions: [{ function: 'cop.PRON' }, { function: 'Tense=Pres' }] },
      can: { functions: [{ function: 'Mood=Pot' }] },
    },
  };
  writeFileSync(join(folder, 'data.json.gz'), gzipSync(JSON.stringify({ auxiliaries })));
});
afterEach(() => rmSync(folder, { recursive: true }));

it('reads plain and gzipped tables', async () => {
  const rules = (await loadLanguageData(nodeFileSystem, uriOfPath(folder))).get('xx')!;
  expect([...rules.relations]).toEqual(['root', 'obl', 'obl:arg']);
  expect([...rules.enhancedRelations]).toEqual(
    expect.arrayContaining(['ref', 'obl:at', 'obl:arg:at']),
  );
  expect([[...rules.auxiliaries], [...rules.copulas]]).toEqual([
    ['be', 'this', 'can'],
    ['be', 'it', 'this'],
  ]);
  expect(['žó-٣ 4', 'žó-3 45'].map((word) => rules.wordsWithSpaces[0].test(word))).toEqual([
    true,
    false,
  ]);
});

const load = () => loadLanguageData(nodeFileSystem, uriOfPath(folder));

it('lets each permitted subject, and no other, add xsubj', async () => {
  const labels = [...(await load()).get('yy')!.enhancedRelations];
  expect(labels.filter((label) => label.endsWith(':xsubj'))).toEqual([
    'nsubj:pass:xsubj',
    'csubj:xsubj',
  ]);
});

it.each([
  ['(?P<n>[0-9]+) (?P=n)', '12 12', '12 13'],
  ['(?i)de la', 'De La', 'de le'],
  ['\\Aa{,2} b\\Z', 'aa b', 'aaa b'],
  ['{a} [^]\\d](?#note)', '{a} x', '{a} ]'],
  ['\\p{Greek}+ \\p{L}\\W\\D', 'αβ é-x', 'αβ éñx'],
  ['\\[\\w+ [\\w\\-]+]', '[हिंदी a-b]', 'हिंदी a-b'],
])('reads %s as Python does', async (pattern, matched, other) => {
  write('tospace.json', { expressions: { xx: { [pattern]: {} } } });
  const [regex] = (await load()).get('xx')!.wordsWithSpaces;
  expect([regex.test(matched), regex.test(other)]).toEqual([true, false]);
});

it('names a pattern that it cannot run only where a word may need it', async () => {
  write('tospace.json', { expressions: { xx: { 'a++ b': {}, 'c d': {} } } });
  const options = { languageData: await load(), language: 'xx' };
  expect(codesOf(sentence('1 c·d X 0 root'), options)).toEqual([]);
  expect(validate(sentence('1 a·b X 0 root'), options).violations).toMatchObject([
    { code: 'invalid-word-with-space', message: expect.stringContaining('‘a++ b’') },
  ]);
});

it('judges the features of a code-switched word by its own language', async () => {
  const options = {
    languageData: await loadLanguageData(nodeFileSystem, uriOfPath(folder)),
    language: 'xx',
  };
  expect(codesOf(sentence('1 a X 0 root feats:Tone=Low'), options)).toEqual(['feature-unknown']);
  expect(codesOf(sentence('1 a X 0 root feats:Tone=Low misc:Lang=yy'), options)).toEqual([]);
});

it.each([
  ['no feats.json here', () => rmSync(join(folder, 'feats.json'))],
  ['feats.json: this is not JSON', () => writeFileSync(join(folder, 'feats.json'), '{')],
  [
    'unexpected data at deprels.xx.root',
    () => write('deprels.json', { deprels: { xx: { root: 1 } } }),
  ],
])('says: %s', async (message, damage) => {
  damage();
  await expect(loadLanguageData(nodeFileSystem, uriOfPath(folder))).rejects.toThrow(message);
});
