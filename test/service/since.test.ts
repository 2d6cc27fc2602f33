import { describe, expect, it } from 'vitest';
import { checkTreebank } from '../../src/service/features/check';
import { WorkspaceCheck } from '../../src/service/features/validation/workspace-check';
import { readInPieces } from '../../src/service/pacing';
import { Baseline } from '../../src/service/since/baseline';
import { validating } from '../../src/service/validator';
import { MemoryEditor } from '../support/memory-host';
import { conllu } from '../support/sentences';

const OWLS = conllu('Owls/NOON/2/nsubj hoot/VERB/0/root softly/ADV/2/advmod', 'owls');
const BATS = conllu('Bats/NOUN/2/nsubj hunt/VERB/0/root moths/NOUN/2/obj', 'bats');
const FOXES = conllu('Foxes/NOUN/2/nsubj bark/VERB/0/root loudly/ADJ/2/advmodd', 'foxes');
const BAD_BATS = BATS.replace('NOUN', 'NOON');
type Files = Record<string, string | Uint8Array>;

/** The findings that are new when files become others, as `file:line code`. */
async function brought(before: Files, after: Files, kinds = ['format'], top?: number) {
  const editor = new MemoryEditor(before);
  editor.history.commit();
  for (const path of Object.keys(before))
    if (!(path in after)) editor.disk.stored.delete(editor.uri(path));
  for (const [path, text] of Object.entries(after))
    if (text !== before[path]) editor.disk.put(editor.uri(path), text);

  const { workspace } = editor;
  const found: string[] = [];
  for (const members of await workspace.treebanks.inWorkspace()) {
    const baseline = await Baseline.read(workspace.host, 'HEAD', members.uris, validating({}));
    const { treebank } = await workspace.treebanks.hold(members);
    const checked = await checkTreebank(workspace, treebank, { kinds, baseline, top });
    for (const { file, line, code } of [...checked.findings, ...checked.top])
      found.push(`${file.name}:${line + 1} ${code}`);
  }
  return found;
}

const inOneFile = (before: string | Uint8Array, after: string, kinds?: string[], top?: number) =>
  brought({ 'a.conllu': before }, { 'a.conllu': after }, kinds, top);

describe('an old finding stays old', () => {
  it.each([
    ['when sentences move', OWLS + BATS + FOXES, FOXES + BATS + OWLS],
    ['when its sentence gets another id', OWLS, OWLS.replace('= owls', '= night')],
    ['when another word is annotated anew', OWLS, OWLS.replace('softly\tADV', 'soft\tADV')],
    ['when its word is retyped', OWLS, OWLS.replaceAll('Owls', 'Fowls')],
    [
      'when a word comes before it',
      OWLS,
      conllu('Old/ADJ/2/amod Owls/NOON/3/nsubj hoot/VERB/0/root softly/ADV/3/advmod', 'owls'),
    ],
    [
      'when its sentence is split off',
      conllu('Bats/NOUN/2/nsubj hunt/VERB/0/root Owls/NOON/4/nsubj hoot/VERB/2/parataxis', 'a'),
      conllu('Bats/NOUN/2/nsubj hunt/VERB/0/root', 'a') +
        conllu('Owls/NOON/2/nsubj hoot/VERB/0/root', 'b'),
    ],
    [
      'when it is about the whole file, and moves to a new first sentence',
      OWLS.replaceAll('\n', '\r\n'),
      (BATS + OWLS).replaceAll('\n', '\r\n'),
    ],
    [
      'when two sentences with one id change places',
      OWLS + BATS.replace('= bats', '= owls'),
      BATS.replace('= bats', '= owls') + OWLS,
    ],
  ])('%s', async (_, before, after) => {
    expect(await inOneFile('', after)).not.toEqual([]);
    expect(await inOneFile(before, after)).toEqual([]);
  });

  it('when files are renamed, and sentences pass between them', async () => {
    const before = { 'old/a.conllu': OWLS + FOXES, 'b.conllu': BATS };
    expect(await brought(before, { 'new/c.conllu': OWLS, 'b.conllu': FOXES + BAD_BATS })).toEqual([
      'b.conllu:9 unknown-upos',
    ]);
  });
});

describe('an old finding comes along', () => {
  it.each([
    ['from a file with another ending', { 'a.txt': OWLS }, { 'a.conllu': OWLS }],
    [
      'from a file whose name another has taken',
      { 'd/a.conllu': OWLS },
      { 'd/a.conllu': BATS, 'e/a.conllu': OWLS },
    ],
    [
      'from a file whose mended version has taken its name',
      { 'd/a.conllu': BAD_BATS },
      { 'd/a.conllu': BATS, 'e/a.conllu': BAD_BATS },
    ],
    [
      'with its sentence, from another treebank',
      { 'd/a.conllu': OWLS + FOXES, 'e/b.conllu': BATS },
      { 'd/a.conllu': FOXES, 'e/b.conllu': BATS + OWLS },
    ],
  ])('%s', async (_, before, after) => {
    expect(await brought({}, after)).not.toEqual([]);
    expect(await brought(before, after)).toEqual([]);
  });
});

describe('an id that two sentences have is the fault of the one that took it', () => {
  const named = (form: string, id = 'x') => conllu(`${form}/INTJ/0/root`, id);
  const [HI, HO, HA] = [named('Hi'), named('Ho'), named('Ha')];
  const parallel = (text: string) => text.replace('\n', '\n# parallel_id = tales/1\n');

  it.each([
    ['a new one above', HI, HO + HI, [1]],
    ['a new one below', HI, HI + HO, [5]],
    ['two new ones above', HI, HO + HA + HI, [1, 5]],
    ['an old one above', named('Ho', 'y') + HI, HO + HI, [1]],
    ['a new one above an old clash', HI + HO, HA + HI + HO, [1]],
    ['an old one that joins an old clash', HI + HO + named('Ha', 'y'), HI + HO + HA, [9]],
    ['a new one in the place of one that clashed', HI + HO, HA + HO, [1]],
    ['neither, if they shared another', (HI + HO).replaceAll('= x', '= y'), HI + HO, []],
  ])('%s', async (_, before, after, lines) => {
    expect((await inOneFile(before, after)).sort()).toEqual(
      lines.map((line) => `a.conllu:${line} non-unique-sent-id`),
    );
  });

  it('in another part of the release', async () => {
    const [dev, test] = ['en_x-ud-dev.conllu', 'en_x-ud-test.conllu'];
    expect(await brought({ [dev]: BATS, [test]: HI }, { [dev]: BATS + HO, [test]: HI })).toEqual([
      `${dev}:7 non-unique-sent-id`,
    ]);
  });

  it('and so is a parallel id', async () => {
    expect(await inOneFile(parallel(HI), parallel(named('Ho', 'y')) + parallel(HI))).toEqual([
      'a.conllu:2 non-unique-parallel-id',
    ]);
  });

  it('in the editor too, which names the other', async () => {
    const editor = new MemoryEditor({ 'a.conllu': HI }, { settings: { since: 'HEAD' } });
    editor.history.commit();
    const file = await editor.open('a.conllu');
    editor.type('a.conllu', () => BATS + HO + HI);
    await editor.diagnostics('a.conllu');
    await editor.workspace.newFindings.update(file);
    expect(
      editor.workspace.newFindings.diagnostics(file)!.filter(({ level }) => level),
    ).toMatchObject([{ line: 6, sentence: 2, message: expect.stringContaining('a.conllu:11') }]);
  });
});

describe('a finding is new', () => {
  it('beside an old one of its kind', async () => {
    expect(await inOneFile(OWLS, OWLS.replace('VERB', 'NOON'))).toEqual([
      'a.conllu:4 unknown-upos',
    ]);
  });

  it('though one like it was mended, in a sentence with the same words', async () => {
    const [good, bad] = [BATS, BAD_BATS].map((text) => text.replace('= bats', '= twin'));
    expect(await inOneFile(BAD_BATS + good, BATS + bad)).toEqual(['a.conllu:9 unknown-upos']);
  });

  it('if its cell is wrong in another way', async () => {
    expect(await inOneFile(OWLS, OWLS.replace('NOON', 'MOON'))).toEqual([
      'a.conllu:3 unknown-upos',
    ]);
  });

  it('in a copy, whose original is still there', async () => {
    const after = { 'a.conllu': OWLS, 'b.conllu': OWLS + BATS };
    expect(await brought({ 'b.conllu': OWLS }, after)).toEqual(['a.conllu:3 unknown-upos']);
  });

  it('though another treebank has mended the same in its version of the sentence', async () => {
    const before = { 'ann/a.conllu': BATS, 'bo/a.conllu': BAD_BATS + FOXES };
    expect(await brought(before, { 'ann/a.conllu': BAD_BATS, 'bo/a.conllu': BATS })).toEqual([
      'a.conllu:3 unknown-upos',
    ]);
  });

  it('if the file could not be read before', async () => {
    expect(await inOneFile(Uint8Array.of(0xff), OWLS)).toEqual(['a.conllu:3 unknown-upos']);
  });
});

describe('a file that was UD', () => {
  const UD = BATS + conllu('Old/ADJ/2/amod toads/NOUN/3/nsubj sleep/VERB/0/root', 'toads');
  const LOWERED = UD.replace(/\t[A-Z]{3,}\t/g, (tag) => tag.toLowerCase());
  const SWAPPED = UD.replace(/\t([A-Z]{3,})\t_/g, (_, tag) => `\t${tag.slice(0, 2)}\t${tag}`);

  it.each([
    ['with tags in lower case', { 'a.conllu': LOWERED }],
    ['with UPOS and XPOS swapped', { 'a.conllu': SWAPPED }],
    ['under another name', { 'b.conllu': SWAPPED }],
  ])('is still UD %s', async (_, after) => {
    expect(await brought({}, after)).toEqual([]);
    const found = await brought({ 'a.conllu': UD }, after);
    expect(found.filter((one) => one.endsWith('upos'))).toHaveLength(6);
  });

  it('is not one that had no tree yet, or for which a scheme is declared', async () => {
    const bare = UD.replace(/\t\d\t\w+\t_\t_$/gm, '\t_\t_\t_\t_');
    expect(await inOneFile(bare, LOWERED)).toEqual([]);
    const project = '{ "version": 1, "validation": { "scheme": "other-labels" } }';
    const after = { 'a.conllu': LOWERED, 'treebank-lens.json': project };
    expect(await brought({ 'a.conllu': UD }, after)).toEqual([]);
  });

  it('is still UD in the editor, while the revision is set', async () => {
    const editor = new MemoryEditor({ 'a.conllu': UD }, { settings: { since: 'HEAD' } });
    const { newFindings, settings } = editor.workspace;
    editor.history.commit();
    await editor.write('a.conllu', LOWERED);
    const file = await editor.open('a.conllu');
    const errors = async () => {
      await editor.diagnostics('a.conllu');
      await newFindings.update(file);
      return newFindings.diagnostics(file)!.filter(({ severity }) => severity === 'error');
    };
    expect(await errors()).toHaveLength(6);
    settings.update({ since: undefined });
    expect(await errors()).toEqual([]);
  });
});

it('holds the former text to the present rules', async () => {
  const rules = 'version 1\nrule no-noun { pattern { X [upos=NOUN] } }';
  const after = FOXES + BATS.replace('VERB', 'NOUN');
  expect(
    await brought(
      { 'a.conllu': BATS + FOXES },
      { 'a.conllu': after, 'treebank-lens.rules': rules },
      ['rules'],
    ),
  ).toEqual(['a.conllu:10 rule/no-noun']);
});

it('has the model judge what a changed sentence was', async () => {
  const words = 'The/DET/2/det dog/NOUN/3/nsubj chased/VERB/0/root the/DET/5/det cat/NOUN/3/obj';
  const one = conllu(words.replace('The/DET/2/det', 'The/DET/5/det'));
  const two = one.replace('3\tobj', '3\tadvmod');
  const [first, second] = ['a.conllu:3 unlikely-attachment', 'a.conllu:7 unlikely-attachment'];
  expect((await inOneFile('', two, ['model'])).sort()).toEqual([first, second]);
  expect(await inOneFile(one, two, ['model'])).toEqual([second]);
  expect(await inOneFile(one, two, ['model'], 5)).toEqual([second]);
});

describe('the editor', () => {
  const rulesFor = (tag: string) => `version 1\nrule tag { pattern { X [upos=${tag}] } }`;

  async function opened(since: string) {
    const files = { 'a.conllu': OWLS + BATS, 'treebank-lens.rules': rulesFor('NOUN') };
    const editor = new MemoryEditor(files, { settings: { since } });
    editor.history.commit();
    const fresh = editor.workspace.newFindings;
    const file = await editor.open('a.conllu');
    const shown = async () => {
      await editor.diagnostics('a.conllu');
      await fresh.update(file);
      const found = fresh.diagnostics(file)!.filter(({ code }) => /^(rule|unknown)/.test(code));
      return found.map(({ line, code }) => `${line + 1} ${code}`).sort();
    };
    return { editor, fresh, file, shown };
  }

  it('underlines what is typed, until it is committed', async () => {
    const { editor, shown } = await opened('HEAD');
    expect(await shown()).toEqual([]);
    editor.type('a.conllu', () => BATS.replace('VERB', 'NOUN') + OWLS.replace('ADV', 'ADD'));
    expect(await shown()).toEqual(['11 unknown-upos', '4 rule/tag']);

    await editor.write('treebank-lens.rules', rulesFor('NOON'));
    expect(await shown()).toEqual(['11 unknown-upos']);

    await editor.save('a.conllu');
    editor.history.commit();
    expect(await shown()).toEqual([]);
    editor.workspace.settings.update({ since: undefined });
    expect(await shown()).toEqual(['11 unknown-upos', '9 rule/tag', '9 unknown-upos']);
  });

  it('leaves old findings out of a check of the workspace', async () => {
    const { editor } = await opened('HEAD');
    const { workspace } = editor;
    await editor.write('b.conllu', BAD_BATS);
    editor.type('a.conllu', () => BATS + OWLS);
    const disk = {
      async *blocks(uri: string) {
        yield* readInPieces(editor.stored(uri)!);
      },
      async *lines() {},
      reasonForPages: async () => undefined,
    };
    const check = new WorkspaceCheck(workspace, disk, (_, work) =>
      work(new AbortController().signal, () => {}),
    );
    expect((await check.start())?.message).toMatch(/^2 files: 1 error, .* new since HEAD/);
    expect([...check.results.listed.keys()]).toEqual([editor.uri('b.conllu')]);
  });

  it('hides old findings as soon as the folder is trusted', async () => {
    const { editor, shown } = await opened('HEAD');
    const { host, settings } = editor.workspace;
    settings.update({ isTrusted: false });
    Object.assign(host, { history: undefined });
    expect(await shown()).toContain('3 unknown-upos');
    Object.assign(host, { history: editor.history });
    settings.update({ isTrusted: true });
    expect(await shown()).toEqual([]);
  });

  it('shows everything, and says why, if the revision is unknown', async () => {
    const { fresh, file, shown } = await opened('mian');
    expect(await shown()).toContain('3 unknown-upos');
    expect(fresh.failureOf(file)?.cause).toContain('mian');
  });
});
