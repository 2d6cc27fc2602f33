import { describe, expect, it, onTestFinished } from 'vitest';
import { readSentences } from '../../src/conllu/read';
import { checkRelease } from '../../src/service/features/release/check-release';
import { releaseReport } from '../../src/service/features/release/report';
import { serveLanguageData } from '../support/data-server';
import { MemoryEditor } from '../support/memory-host';
import { conllu } from '../support/sentences';

const [TRAIN, DEV, TEST] = ['train', 'dev', 'test'].map((part) => `xx_a-ud-${part}.conllu`);
const owls = (id = 'owls') => conllu('Owls/NOUN/2/nsubj hoot/VERB/0/root', id);
const bats = (id = 'bats') => conllu('Bats/NOUN/2/nsubj hunt/VERB/0/root', id);
const named = (text: string) => text.replace('NOUN', 'PROPN');

async function findingsIn(editor: MemoryEditor, names: string[], since?: string) {
  const files = names.map((name) => ({
    uri: editor.uri(name),
    name,
    blocks: readSentences(editor.text(name)!),
  }));
  const { findings } = await checkRelease(editor.workspace, { files }, { since });
  return findings.map(
    ({ name, line, severity, message }) => `${name}:${line + 1} ${severity} ${message}`,
  );
}

const check = (files: Record<string, string>) =>
  findingsIn(new MemoryEditor(files), Object.keys(files));

describe('a repeated sentence', () => {
  it('is graver across parts and with other annotation', async () => {
    const files = {
      [TEST]: owls('3'),
      [DEV]: named(bats('5')),
      [TRAIN]: owls('1') + owls('2') + bats('4'),
    };
    expect(await check(files)).toEqual([
      `${TEST}:1 warning This sentence repeats ${TRAIN}:1, in another part of the release.`,
      `${DEV}:3 warning This sentence repeats ${TRAIN}:11 with other annotation: UPOS of ‘Bats’ is PROPN here and NOUN there.`,
      `${TRAIN}:6 info This sentence repeats ${TRAIN}:1.`,
    ]);
  });

  it('is found though it is tokenized otherwise, and in files of any name', async () => {
    expect(await check({ 'a.conllu': owls() + conllu('Owlshoot/X/0/root') })).toEqual([
      expect.stringMatching(/^a.conllu:8 warning .* other annotation: its words/),
    ]);
  });

  it('is not a sentence’s source, or one whose text is withheld', async () => {
    const hidden = ['1', '2'].map((id) => conllu('_/X/0/root', id)).join('');
    const files = { [TRAIN]: owls(), [DEV]: hidden, [`not-to-release/${TEST}`]: owls() };
    expect(await check(files)).toEqual([]);
  });

  it('is new when its annotation begins to differ', async () => {
    const editor = new MemoryEditor({
      [TRAIN]: owls('1') + bats('2'),
      [DEV]: owls('3') + bats('4'),
    });
    editor.history.commit();
    await editor.write(DEV, bats('4') + named(owls('3')));
    const found = await findingsIn(editor, [TRAIN, DEV]);
    expect(found.map((line) => line.split(' ')[0])).toEqual([`${DEV}:1`, `${DEV}:8`]);
    expect(await findingsIn(editor, [TRAIN, DEV], 'HEAD')).toEqual([found[1]]);
  });
});

describe('a sentence of another part', () => {
  const flat = (text: string, id: string) =>
    conllu(
      text
        .split(' ')
        .map((form, at) => `${form}/X/${at ? '1/dep' : '0/root'}`)
        .join(' '),
      id,
    );
  const [learnt, short] = ['Two grey owls sat on our barn .', 'Bats hunt moths .'];
  const against = (text: string, part = TEST) => {
    const train = flat(learnt, 'a') + flat(short, 'b');
    return check({ [TRAIN]: train, [part]: (part === TRAIN ? train : '') + flat(text, 'c') });
  };

  it.each([
    ['two GREY owls , sat on our barn !', 'only capitals or punctuation differ'],
    ['Bats hunt moths', 'only capitals or punctuation differ'],
    ['Ten grey owls sat on our barn .', 'it has ‘ten’ for ‘two’'],
    ['Two grey owls sat on our roof .', 'it has ‘roof’ for ‘barn’'],
    ['Two owls sat on our barn .', 'it has nothing for ‘grey’'],
    ['Two grey owls sat on our barn again .', 'it has ‘again’ for nothing'],
    ['Then two grey owls sat on our barn .', 'it has ‘then’ for nothing'],
  ])('is near as ‘%s’', async (text, difference) => {
    expect(await against(text)).toEqual([
      expect.stringMatching(`^${TEST}:1 warning .* nearly .*: ${difference}`),
    ]);
    expect(await against(text, TRAIN)).toEqual([]);
  });

  it.each(['Ten grey owls sat on our roof .', 'Bats hunt flies .'])(
    'is not near as ‘%s’',
    async (text) => expect(await against(text)).toEqual([]),
  );

  it('is not of the same document', async () => {
    const [dusk, dawn] = ['dusk', 'dawn'].map((id) => `# newdoc id = ${id}\n`);
    expect(
      await check({
        [TRAIN]: dusk + owls(),
        [DEV]: dawn + bats(),
        [TEST]: dusk + flat(short, 'c'),
      }),
    ).toEqual([
      `${TEST}:1 warning The document ‘dusk’ is also at ${TRAIN}:1. Keep it in one part.`,
    ]);
  });

  it('has another id, in files of any name', async () => {
    expect(await check({ 'a.conllu': owls('1'), 'b.conllu': bats('1') })).toEqual([
      expect.stringMatching(/^b.conllu:1 error Choose another id/),
    ]);
  });
});

describe('a release file', () => {
  it.each([
    [
      'a cell',
      { 'a.conllu': named(owls()) + bats() },
      /train.conllu:3 warning .* a.conllu:1: UPOS/,
    ],
    ['a word', { 'a.conllu': owls().replaceAll('hoot', 'toot') + bats() }, /:4 warning .* FORM/],
    ['a deleted sentence', { 'a.conllu': owls() }, /train.conllu:6 warning No source/],
    [
      'a new sentence',
      { 'a.conllu': owls() + bats() + owls('2') },
      /^a.conllu:11 warning No release/,
    ],
    [
      'an old draft',
      { 'a.conllu': owls() + bats(), 'b.conllu': named(owls()) },
      /:3 info .* agrees/,
    ],
  ])('differs from its sources by %s', async (_, sources, finding) => {
    expect(await check({ ...sources, [TRAIN]: owls() + bats() })).toEqual([
      expect.stringMatching(finding),
    ]);
  });

  it('has no source in a file that only numbers its sentences alike', async () => {
    expect(await check({ 'a.conllu': bats('1'), [TRAIN]: owls('1') })).toEqual([]);
  });

  it('is held to UD even if it is not parsed, unlike a draft', async () => {
    const unparsed = conllu('Owls/NOUN hoot/VERB');
    const found = await check({ 'a.conllu': unparsed, [TRAIN]: unparsed });
    expect(new Set(found.map((line) => line.replace(/:\d+ (\w+).*/, ' $1')))).toEqual(
      new Set([`${TRAIN} error`]),
    );
  });
});

it('reports unsaved text with counts, and reaches level 5 once the data is asked for', async () => {
  const server = await serveLanguageData();
  onTestFinished(server.close);
  const editor = new MemoryEditor(
    { [TRAIN]: owls(), [DEV]: bats(), [TEST]: Uint8Array.of(0xff) },
    { settings: { dataSource: server.url } },
  );
  await editor.open(DEV);
  editor.type(DEV, () => conllu('Bats/NOUN/3/nsubj may/AUX/3/aux hunt/VERB/0/root'));
  const [members] = await editor.workspace.treebanks.inWorkspace();
  const report = async () => (await releaseReport(editor.workspace, members)).lines;
  const text = async () => (await report()).map((line) => line.text.replace(/ +/g, ' '));

  expect(await text()).toEqual(
    expect.arrayContaining([
      expect.stringContaining(`${TEST}:1 UD cannot read this`),
      'Validation: nothing found.',
      'Checked at level 3 of 5.',
      `Download the data from ${server.url}`,
      'Size train dev test all',
      'tokens 2 3 0 5',
      'Tags (3) train dev test all',
      'nsubj 1 1 0 2',
    ]),
  );
  expect(server.requests).toEqual([]);

  await editor.workspace.validation.download();
  expect(await text()).toContainEqual(expect.stringContaining('less than a day ago'));
  expect((await report()).find((line) => line.text.includes('may'))?.link).toEqual({
    length: `${DEV}:4`.length,
    target: { uri: editor.uri(DEV), line: 3 },
  });
  expect((await editor.diagnostics(DEV)).map(({ code }) => code)).toContain('aux-lemma');
});
