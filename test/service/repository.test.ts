import { gzipSync } from 'node:zlib';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { readRepositoryName } from '../../src/findings/release/names';
import { leastWords } from '../../src/findings/release/sizes';
import { splitIntoParts } from '../../src/findings/release/split';
import { newRepository } from '../../src/service/features/release/new-repository';
import { releaseReport } from '../../src/service/features/release/report';
import { checkReadme } from '../../src/service/features/release/repository';
import { seededRandom } from '../../src/trees/random';
import { MemoryEditor } from '../support/memory-host';
import { prose, README, REPOSITORY } from '../support/repository';
import { conllu } from '../support/sentences';

type Files = Record<string, string | Uint8Array | undefined>;

const ROOT = 'UD_English-Owls';
const [TRAIN, DEV, TEST] = ['train', 'dev', 'test'].map((part) => `en_owls-ud-${part}.conllu`);
const PROJECT = 'not-to-release/treebank-lens.json';
const DATA = REPOSITORY['en_owls-ud-test.conllu'];
const project = (values: object) => ({ [PROJECT]: JSON.stringify({ version: 1, ...values }) });
const readme = (old: string | RegExp, text: string) => ({ 'README.md': README.replace(old, text) });
const parallel = (corpus: string) => ({ [TEST]: `# parallel_id = ${corpus}/1\n${DATA}` });
const sized = (train: number, dev: number, test: number) => ({
  [TRAIN]: train ? prose('a', train, 50) : undefined,
  [DEV]: dev ? prose('b', dev, 50) : undefined,
  [TEST]: prose('c', test, 50),
});

function editorOf(files: Files, root = ROOT) {
  const entries = Object.entries<Files[string]>({ ...REPOSITORY, ...files });
  return new MemoryEditor(
    Object.fromEntries(
      entries.flatMap(([name, text]) => (text === undefined ? [] : [[`${root}/${name}`, text]])),
    ),
  );
}

async function checked({ workspace }: MemoryEditor) {
  const members = (await workspace.treebanks.inWorkspace()).find(({ name }) => name !== 'drafts');
  return (await releaseReport(workspace, members!)).checked;
}

/** Every finding but the one on CONTRIBUTING.md, whose prescribed text is not ours to hold. */
async function faults(files: Files, root = ROOT) {
  const { findings } = await checked(editorOf(files, root));
  return findings
    .filter(({ code }) => code !== 'contributing-text')
    .map(
      ({ name, line, severity, code }) =>
        `${name.slice(root.length + 1)}:${line + 1} ${severity} ${code}`,
    );
}

describe('a repository', () => {
  it.each<[string, Files]>([
    ['the fewest files', {}],
    ['README.txt', { 'README.md': undefined, 'README.txt': README }],
    [
      'tolerated files',
      { 'stats.xml': '', '.gitignore': '', '.travis.yml': '', 'not-to-release/a.py': '' },
    ],
    ['10,000 words, few in test', sized(9950, 0, 50)],
    ['20,000 words and no train', sized(0, 0, 20_000)],
    ['30,000 words and no dev', sized(20_000, 0, 10_000)],
    ['a tenth in dev', sized(18_900, 2100, 10_000)],
    ['a corpus that it names', { ...parallel('pud'), ...readme('Parallel: no', 'Parallel: pud') }],
    ['a parallel id and ‘no’', parallel('pud')],
    ['a key given again', readme(/^/, 'Genre: owls\n')],
    ['other capitals in headings', readme(/# Summary([^]*)Changelog/, '#SUMMARY$1Change Log')],
  ])('passes with %s', async (_, files) => expect(await faults(files)).toEqual([]));

  it.each<[string, Files, ...string[]]>([
    ['no README', { 'README.md': undefined }, 'README.md:1 error missing-file'],
    ['two', { 'README.txt': README }, 'README.txt:1 error extra-file'],
    ['no licence', { 'LICENSE.txt': undefined }, 'LICENSE.txt:1 error missing-file'],
    ['no CONTRIBUTING', { 'CONTRIBUTING.md': undefined }, 'CONTRIBUTING.md:1 error missing-file'],
    ['a CR', { 'LICENSE.txt': 'Share\nit.\r\n' }, 'LICENSE.txt:2 error file-form'],
    ['CR LF', readme(/\n/g, '\r\n'), 'README.md:1 error file-form'],
    ['rules at the root', { 'treebank-lens.rules': '' }, 'treebank-lens.rules:1 error extra-file'],
    ['dev without train', { [DEV]: prose('d', 5) }, `${TRAIN}:1 error missing-file`],
    ['an empty test', { [TRAIN]: DATA, [TEST]: '' }, `${TEST}:1 error treebank-size`],
    ['19 sentences', { [TEST]: prose('t', 114, 6) }, `${TEST}:1 error treebank-size`],
    ['99 words', { [TEST]: prose('t', 99) }, `${TEST}:1 error treebank-size`],
    ['a small test', sized(2, 0, 9999), `${TEST}:1 error test-size`],
    ['no train', sized(0, 0, 20_001), `${TRAIN}:1 error train-size`],
    ['a small dev', sized(18_901, 2099, 10_000), `${DEV}:1 error dev-size`],
    ['a byte order mark', { [TEST]: `\uFEFF${DATA}` }, `${TEST}:1 error file-form`],
    ['UTF-16', { [TEST]: Buffer.from(`\uFEFF${DATA}`, 'utf16le') }, `${TEST}:1 error file-form`],
    ['gzip under a plain name', { [TEST]: gzipSync(DATA) }, `${TEST}:1 error file-form`],
    ['Latin-1', { [TRAIN]: Buffer.from('\n# é\n', 'latin1') }, `${TRAIN}:2 error file-form`],
    ['no summary', readme('# Summary', '## Summary'), 'README.md:1 error readme-section'],
    ['a mark before it', readme(/^/, '\uFEFF'), 'README.md:1 error readme-section'],
    ['a short one', readme(/Calls.*/, 'o'.repeat(36)), 'README.md:1 error readme-section'],
    ['a long one', readme(/Calls.*/, 'o'.repeat(498)), 'README.md:1 error readme-section'],
    [
      'the template’s',
      readme('nights', 'see [release checklist]'),
      'README.md:1 error readme-section',
    ],
    ['no changelog', readme('Changelog', 'History'), 'README.md:19 error readme-section'],
    ['no contact', readme('Contact', 'contact'), 'README.md:19 error readme-metadata'],
    [
      'lemmas that it denies',
      readme('manual native', 'not available'),
      'README.md:12 error readme-metadata',
    ],
    [
      'a corpus that it lacks',
      readme('Parallel: no', 'Parallel: pud'),
      'README.md:10 error readme-metadata',
    ],
    [
      'a corpus that it does not name',
      {
        ...parallel('hk'),
        [TRAIN]: `# parallel_id = pud/1\n${prose('p', 5)}`,
        ...readme('Parallel: no', 'Parallel: pud'),
      },
      'README.md:10 error readme-metadata',
    ],
  ])('fails with %s', async (_, files, ...wanted) => expect(await faults(files)).toEqual(wanted));

  it.each([
    'Data available since: 2.18',
    'License: CC BY-SA',
    'Includes text: some',
    'Parallel: no pud',
    'Genre: news, wiki',
    'Lemmas: manual',
    'UPOS:',
    'XPOS: none',
    'Features: Automatic',
    'Relations: by hand',
    'Contributors: ',
    'Contributing: there',
    'Contact: Tawny',
  ])('fails on the line ‘%s’', async (line) => {
    const key = line.split(':')[0];
    const number = README.split('\n').findIndex((one) => one.startsWith(key)) + 1;
    expect(await faults(readme(new RegExp(`${key}:.*`), line))).toEqual([
      `README.md:${number} error readme-metadata`,
    ]);
  });

  it.each(['fr_owls-ud-test.conllu', 'en_bats-ud-test.conllu', `${TEST}.gz`])(
    'does not take %s for its test file',
    async (name) => {
      expect(await faults({ [TEST]: undefined, [name]: DATA })).toEqual([
        `${TEST}:1 error missing-file`,
        `${name}:1 error extra-file`,
        `${TEST}:1 error treebank-size`,
      ]);
    },
  );

  it.each(['owls', 'UD_English', 'UD_English-Owls2', 'UD_English-Owls-dev'])(
    'may not be named %s',
    async (root) => expect(await faults({}, root)).toContain('README.md:1 error repository-name'),
  );

  it('knows a language by today’s code', () => {
    const names = ['UD_Hebrew-A', 'UD_Scottish_Gaelic-A', 'UD_Ga-A'];
    expect(names.map((name) => readRepositoryName(name)?.language)).toEqual([
      'he',
      'gd',
      undefined,
    ]);
  });

  it('has its train file in pieces only where UD allows that', async () => {
    const files = (code: string) => ({
      [TEST]: undefined,
      [`${code}-ud-test.conllu`]: DATA,
      [`${code}-ud-train-a.conllu`]: prose('a', 5),
    });
    expect(await faults(files('ru_taiga'), 'UD_Russian-Taiga')).toEqual([]);
    expect(await faults(files('ru_owls'), 'UD_Russian-Owls')).toEqual([
      expect.stringContaining('extra-file'),
    ]);
  });

  it('knows CONTRIBUTING.md by its digest, and names what it did not test', async () => {
    expect((await checked(editorOf({}))).verdict[0]).toMatch(/^Not ready: 1 error/);
    const digest = Buffer.from(
      '042512241e1d9db521e7ca59f727b9a37c4b5bad12067d29ee29a3cc5606580b',
      'hex',
    );
    const spy = vi.spyOn(crypto.subtle, 'digest').mockResolvedValue(new Uint8Array(digest).buffer);
    onTestFinished(() => spy.mockRestore());
    expect((await checked(editorOf({}))).verdict.join('\n')).toMatch(
      /^No error .* Not tested:\n.*UD’s list\n.*past releases\n.*documentation\n.*above level 3.*$/,
    );
  });

  it('is spared by its project file nothing but a size rule', async () => {
    const files = { ...sized(0, 0, 20_001), [DEV]: conllu('Hoo/OWL/0/root'), notes: '' };
    const all = await faults(files);
    expect(all.map((line) => line.split(' ')[2])).toEqual([
      'missing-file',
      'extra-file',
      'train-size',
      'unknown-upos',
    ]);
    for (const severity of ['off', 'warning']) {
      const quiet = project({
        severity: Object.fromEntries(all.map((line) => [line.split(' ')[2], severity])),
        validation: { level: 1, ignore: ['unknown-upos'] },
        exclude: [DEV],
      });
      expect(await faults({ ...files, ...quiet })).toEqual(all);
    }
    const waiving = { ...files, ...project({ release: { waive: ['train-size'] } }) };
    expect(await faults(waiving)).toEqual(all.toSpliced(2, 1));
    expect((await checked(editorOf(waiving))).verdict).toContain(
      '- train-size, which the project file waives',
    );
  });
});

it('warns of sizes in a folder that is no repository', async () => {
  const { findings, verdict } = await checked(new MemoryEditor({ [TEST]: prose('t', 20_001, 50) }));
  expect(findings).toMatchObject([{ code: 'train-size', severity: 'warning' }]);
  expect(verdict[1]).toContain('no UD repository');
});

it('marks the README of a repository alone', async () => {
  const editor = editorOf({});
  const marks = (path: string) =>
    checkReadme(editor.workspace, editor.uri(path), README.replace('4.0', '5'));
  expect(await marks(`${ROOT}/README.md`)).toMatchObject([{ line: 7 }]);
  expect(await marks(`${ROOT}/not-to-release/README.md`)).toBeUndefined();
  expect(await marks('README.md')).toBeUndefined();
});

describe('a new repository', () => {
  const documents = (id: string, ...sizes: number[]) =>
    sizes
      .map((words, at) => `# newdoc id = ${id}${at}\n${prose(`${id}${at}s`, words, 50)}`)
      .join('');
  async function make(drafts: Record<string, string>, others = {}, root = ROOT) {
    const sources = Object.entries(drafts).map(([name, text]) => [`drafts/${name}`, text]);
    const editor = new MemoryEditor({ ...Object.fromEntries(sources), ...others });
    const said = await newRepository(
      editor.workspace,
      editor.uri(root),
      sources.map(([path]) => editor.uri(path)),
    );
    return { editor, said, stored: (name: string) => editor.stored(`${root}/${name}`) };
  }

  it('is all test while it is small, in plain text, and asks for the rest', async () => {
    const [a, b] = [prose('a', 50), prose('b', 50)];
    const { editor, said, stored } = await make({
      'a.conllu': `\uFEFF${a.trimEnd()}`,
      'b.conllu': b.replaceAll('\n', '\r\n'),
    });
    expect([stored(TEST), stored(TRAIN)]).toEqual([a + b, undefined]);
    expect(said.join(' ')).toMatch(/Fill in README.md. Add LICENSE.txt.* Add CONTRIBUTING.md/);
    expect(new Set((await checked(editor)).findings.map(({ code }) => code))).toEqual(
      new Set(['missing-file', 'readme-section', 'readme-metadata']),
    );
  });

  it('keeps documents whole, and a clone’s own files', async () => {
    const drafts = {
      'a.conllu': documents('a', 7000, 3000, 2000),
      'b.conllu': documents('b', 19_000),
    };
    const { stored } = await make(drafts, { [`${ROOT}/README.md`]: 'Mine' });
    expect([TRAIN, DEV, TEST, 'README.md'].map(stored)).toEqual([
      documents('a', 7000, 3000),
      documents('a', 7000, 3000, 2000).slice(documents('a', 7000, 3000).length),
      drafts['b.conllu'],
      'Mine',
    ]);
  });

  it('cuts only a file that marks no documents', async () => {
    const { said } = await make({ 'a.conllu': prose('a', 21_000, 50) });
    expect(said.join(' ')).toMatch(/train.conllu, with 11,000 .* 10,000 words. Files without/);
    await expect(make({ 'a.conllu': documents('a', 21_000) })).rejects.toThrow('whole documents');
  });

  it('refuses a wrong name, an unknown language and a folder with data', async () => {
    const drafts = { 'a.conllu': DATA };
    await expect(make(drafts, {}, 'owls')).rejects.toThrow('UD names');
    await expect(make(drafts, {}, 'UD_Owlish-A')).rejects.toThrow('ISO code');
    await expect(make(drafts, { [`${ROOT}/${DEV}`]: '' })).rejects.toThrow('already');
  });

  it('refuses to lose a comment that stands apart', async () => {
    const drafts = { 'a.conllu': `${conllu('Hush/X/0/root')}# newdoc id = late\n\n${DATA}` };
    const said = make(drafts).then((made) => made.said);
    await expect(said).rejects.toThrow('a.conllu:5: this block has no words');
  });

  it('says when a file may join the document before it', async () => {
    const drafts = { 'a.conllu': documents('a', 100), 'b.conllu': prose('b', 100) };
    expect((await make(drafts)).said.join(' ')).toContain('start without ‘# newdoc’');
  });

  it('finds a split of few documents whenever there is one', () => {
    const random = seededRandom(3);
    const parts = ['train', 'dev', 'test'] as const;
    for (let round = 0; round < 500; round++) {
      const runs = Array.from({ length: 2 + (round % 5) }, () => ({
        words: Math.ceil(random() ** 2 * 25_000),
      }));
      const all = runs.reduce((sum, { words }) => sum + words, 0);
      const fits = (partAt: (at: number) => string | undefined) => {
        const size = (part: string) =>
          runs.reduce((sum, { words }, at) => sum + (partAt(at) === part ? words : 0), 0);
        return parts.every((part) => size(part) >= leastWords(part, all, size('test')));
      };
      const exists = Array.from({ length: 3 ** runs.length }).some((_, way) =>
        fits((at) => parts[Math.floor(way / 3 ** at) % 3]),
      );
      const split = splitIntoParts(runs.map((run) => [run]));
      expect(split && fits((at) => split.get(runs[at])), JSON.stringify(runs)).toBe(
        exists || undefined,
      );
    }
  });
});
