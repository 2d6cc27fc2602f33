import { describe, expect, it } from 'vitest';
import { checkTreebank } from '../../src/service/features/check';
import { WorkspaceCheck } from '../../src/service/features/validation/workspace-check';
import { readInPieces } from '../../src/service/pacing';
import { Baseline } from '../../src/service/since/baseline';
import { NewFindings } from '../../src/service/since/new-findings';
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

  it('in an unchanged sentence, whose id a new one has taken', async () => {
    expect(
      await inOneFile(BATS, OWLS.replace('NOON', 'NOUN').replace('= owls', '= bats') + BATS),
    ).toEqual(['a.conllu:7 non-unique-sent-id']);
  });

  it('if the file could not be read before', async () => {
    expect(await inOneFile(Uint8Array.of(0xff), OWLS)).toEqual(['a.conllu:3 unknown-upos']);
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
    const fresh = new NewFindings(editor.workspace);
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
    const { editor, fresh, shown } = await opened('HEAD');
    expect(await shown()).toEqual([]);
    editor.type('a.conllu', () => BATS.replace('VERB', 'NOUN') + OWLS.replace('ADV', 'ADD'));
    expect(await shown()).toEqual(['11 unknown-upos', '4 rule/tag']);

    await editor.write('treebank-lens.rules', rulesFor('NOON'));
    expect(await shown()).toEqual(['11 unknown-upos']);

    await editor.save('a.conllu');
    editor.history.commit();
    fresh.reread();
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

  it('shows everything, and says why, if the revision is unknown', async () => {
    const { fresh, file, shown } = await opened('mian');
    expect(await shown()).toContain('3 unknown-upos');
    expect(fresh.failureOf(file)?.cause).toContain('mian');
  });
});
