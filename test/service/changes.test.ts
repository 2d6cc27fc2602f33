import { gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { setCells } from '../../src/conllu/edits';
import type { StructureOperation } from '../../src/conllu/structure/operations';
import { ARC, TAGS } from '../../src/decisions/decision';
import { REVIEW_FILE } from '../../src/decisions/format';
import { applyOperation } from '../../src/service/changes/operations';
import { changeOf } from '../../src/service/changes/transaction';
import { fillArcs, markAllUnreviewed } from '../../src/service/features/fill-in';
import { keepWord } from '../../src/service/features/keeping';
import { Review } from '../../src/service/features/review/review';
import { annotated, clause, faulty, SOUND } from '../support/column-faults';
import { MemoryEditor } from '../support/memory-host';
import { conllu } from '../support/sentences';

const OWLS = conllu('Old/ADJ/2/amod owls/NOUN/3/nsubj hoot/VERB/0/root', 'owls');
const BATS = conllu('Bats/NOUN/2/nsubj fly/VERB/0/root', 'bats');
const MICE = SOUND.join('') + faulty('unlikely-lemma');
const MENDED = MICE.replace('\tmice\tmice\t', '\tmice\tmouse\t');

/** Without a model. */
function idle(files: Record<string, string | Uint8Array>) {
  const editor = new MemoryEditor(files);
  editor.workers.gate = new Promise(() => {});
  const spot = (path: string, number = 1, word: number | null = null) => {
    const file = editor.file(path);
    return { file, placed: file.document.sentences[number - 1], word };
  };
  return {
    editor,
    spot,
    operate: (path: string, operation: StructureOperation, number = 1) =>
      applyOperation(editor.workspace, spot(path, number), operation),
    guesses: (path: string, columns = ARC) =>
      editor
        .file(path)
        .sentences.map((one) =>
          editor.workspace.reviews.of(editor.file(path)).unreviewed(one, columns).join(''),
        ),
    async draft(path: string, text?: string) {
      await markAllUnreviewed(editor.workspace, await editor.open(path, text));
    },
    async review(codes = ['unlikely-xpos']) {
      const { workspace } = editor;
      editor.workers.gate = undefined;
      return Review.start(workspace, await workspace.treebanks.inWorkspace(), { codes });
    },
  };
}

const lemma = (value: string, node = '1') =>
  ({ kind: 'setCell', node, column: 'lemma', value }) as const;

describe('undo', () => {
  it.each([['a.conllu'], [undefined]])(
    'takes back a confirmation before the edit, with the focus in %s',
    async (focus) => {
      const { editor, draft, operate, guesses } = idle({ 'a.conllu': OWLS });
      await draft('a.conllu');
      await operate('a.conllu', lemma('elder'));
      const edited = editor.text('a.conllu');
      await editor.confirm(editor.file('a.conllu'), editor.file('a.conllu').sentences[0]);
      expect(guesses('a.conllu')).toEqual(['']);
      expect(await editor.press('undo', focus)).toMatchObject({
        notes: ['Undone: confirming sentence 1.'],
      });
      expect([editor.text('a.conllu'), guesses('a.conllu')]).toEqual([edited, ['123']]);
      await editor.press('undo', focus);
      expect(editor.text('a.conllu')).toBe(OWLS);
    },
  );

  it('goes through typing and transactions in their order, and leaves another file’s typing to it', async () => {
    const { editor, operate } = idle({ 'a.conllu': OWLS, 'b.conllu': BATS });
    for (const path of ['a.conllu', 'b.conllu']) await editor.open(path);
    editor.type('a.conllu', (text) => text.replace('amod', 'nmod'));
    const typed = editor.text('a.conllu');
    await operate('a.conllu', lemma('elder'));
    editor.type('b.conllu', (text) => text.replace('nsubj', 'obj'));
    await editor.press('undo', 'a.conllu');
    expect([editor.text('a.conllu'), editor.text('b.conllu')]).toEqual([
      typed,
      BATS.replace('nsubj', 'obj'),
    ]);
    await editor.press('undo');
    await editor.press('undo');
    expect([editor.text('a.conllu'), editor.text('b.conllu')]).toEqual([OWLS, BATS]);
  });

  it('that is refused changes nothing, and does not reach past the action', async () => {
    const { editor, review } = idle({
      'a.conllu': SOUND.join('') + faulty('unlikely-xpos') + faulty('unlikely-subtype'),
    });
    const running = await review(['unlikely-xpos', 'unlikely-subtype']);
    const [first, second] = await running.queue();
    await running.keep([first]);
    await running.apply([second]);
    await editor.workspace.reviews.idle();
    const [applied, decisions] = [editor.stored('a.conllu')!, editor.stored(REVIEW_FILE)];
    const theirs = applied.replace(
      second.placed.sentence.source.split('\n')[1],
      '# text = Another',
    );
    await editor.write('a.conllu', theirs);
    for (let tries = 0; tries < 2; tries++)
      expect(await editor.press('undo')).toMatchObject({
        refusal: expect.stringMatching(/^Cannot undo the change of .* has changed/),
      });
    expect([
      editor.stored('a.conllu'),
      editor.stored(REVIEW_FILE),
      running.decisions.length,
    ]).toEqual([theirs, decisions, 2]);
    await editor.write('a.conllu', applied);
    await editor.press('undo');
    expect(await running.queue()).toMatchObject([{ key: second.key }]);
  });

  it('forgets what was closed unsaved, and goes on with what is left', async () => {
    const { editor, operate } = idle({ 'a.conllu': OWLS, 'b.conllu': BATS });
    for (const path of ['a.conllu', 'b.conllu']) await editor.open(path);
    await operate('a.conllu', lemma('elder'));
    await operate('b.conllu', lemma('bat'));
    editor.close('b.conllu');
    await editor.press('undo', 'a.conllu');
    expect([editor.text('a.conllu'), editor.stored('b.conllu')]).toEqual([OWLS, BATS]);
  });

  it('by the editor’s own command keeps guesses marked, whichever way it goes', async () => {
    const { editor, guesses } = idle({ 'a.conllu': conllu('Bats/NOUN fly/VERB') });
    editor.workers.gate = undefined;
    const file = await editor.open('a.conllu');
    await fillArcs(editor.workspace, file, file.document.sentences);
    await editor.press('undo');
    expect([editor.stored(REVIEW_FILE), guesses('a.conllu')]).toEqual([undefined, ['']]);
    editor.undo('a.conllu');
    expect([editor.text('a.conllu'), guesses('a.conllu')]).toEqual([
      expect.stringContaining('nsubj'),
      ['12'],
    ]);
  });

  it('takes back the record of a typed correction with it', async () => {
    const { editor, review } = idle({ 'a.conllu': MICE });
    const running = await review(['unlikely-lemma']);
    await editor.open('a.conllu');
    editor.type('a.conllu', () => MENDED);
    await running.queue();
    await editor.workspace.reviews.idle();
    expect(editor.stored(REVIEW_FILE)).toContain('\tapplied\t');
    await editor.press('undo', 'a.conllu');
    expect([editor.text('a.conllu'), editor.stored(REVIEW_FILE)]).toEqual([MICE, undefined]);
  });
});

describe('a commit', () => {
  it.each(['on disk', 'in the editor'])('refuses a file that is read-only %s', async (where) => {
    const { editor, operate } = idle({ 'a.conllu': OWLS });
    await editor.open('a.conllu');
    (where === 'on disk' ? editor.disk.readOnly : editor.locked).add(editor.uri('a.conllu'));
    expect(await operate('a.conllu', lemma('elder'))).toEqual({
      refusal: 'The file is read-only.',
    });
    expect([editor.text('a.conllu'), editor.workspace.changes.last]).toEqual([OWLS, undefined]);
  });

  it.each([
    ['upos', 'NUON', 'is not a universal tag'],
    ['feats', 'Sing', 'as Name=Value'],
    ['deprel', 'nsujb', 'is not a universal relation'],
    ['xpos', 'N N', 'cannot have a space'],
    ['head', '9', 'HEAD must be 0 or another'],
  ])('refuses %s %s', async (column, value, reason) => {
    const { editor, spot } = idle({ 'a.conllu': OWLS });
    const [sentence] = (await editor.open('a.conllu')).sentences;
    const change = changeOf(
      spot('a.conllu'),
      setCells(sentence, sentence.words[0], { [column]: value }),
    );
    expect(await editor.workspace.changes.commitOne('it', change)).toEqual({
      refusal: expect.stringContaining(reason),
    });
    expect(editor.text('a.conllu')).toBe(OWLS);
  });

  it('takes the labels of the file’s own scheme', async () => {
    const sud = conllu('Bats/NOUN/2/subj eat/VERB/0/root moths/NOUN/2/comp:obj');
    const { editor, spot } = idle({ 'a.conllu': sud });
    const [sentence] = (await editor.open('a.conllu')).sentences;
    await editor.workspace.changes.commitOne(
      'it',
      changeOf(spot('a.conllu'), setCells(sentence, sentence.words[2], { deprel: 'mod' })),
    );
    expect(editor.text('a.conllu')).toBe(sud.replace('comp:obj', 'mod'));
  });

  it('refuses a decision that could not be kept, and the change with it', async () => {
    const { editor, review } = idle({ 'a.conllu': MICE });
    const running = await review(['unlikely-lemma']);
    editor.disk.readOnly.add(editor.uri(REVIEW_FILE));
    expect(await running.apply(await running.queue(1))).toEqual({
      refusal: expect.stringContaining('Decisions cannot be saved'),
    });
    expect(editor.stored('a.conllu')).toBe(MICE);
  });

  it('takes back the files that it has written if a later one fails', async () => {
    const { editor, review } = idle({ 'a.conllu': MICE, 'b.conllu': faulty('unlikely-lemma') });
    const running = await review(['unlikely-lemma']);
    editor.disk.beforeWrite = (uri) => {
      if (uri.endsWith('b.conllu')) throw new Error('The disk is full.');
    };
    expect(await running.apply(await running.queue(1))).toEqual({ refusal: 'The disk is full.' });
    expect([editor.stored('a.conllu'), editor.file('b.conllu').document.text]).toEqual([
      MICE,
      faulty('unlikely-lemma'),
    ]);
  });

  const mixed = (text: string) => text.replace('\n', '\r\n').replace(/\n$/, '\r');
  it.each<[string, string, (text: string) => Uint8Array]>([
    ['mixed line ends', 'a.conllu', (text) => Buffer.from(mixed(text))],
    ['a byte order mark', 'a.conllu', (text) => Buffer.from(`\uFEFF${text}`)],
    ['UTF-16', 'a.conllu', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['compression', 'a.conllu.gz', (text) => gzipSync(text)],
  ])('keeps every other byte of a closed file with %s', async (_, path, store) => {
    const { editor, review } = idle({ [path]: store(MICE) });
    const plain = (bytes: Uint8Array) =>
      path.endsWith('.gz') ? gunzipSync(bytes) : Buffer.from(bytes);
    const running = await review(['unlikely-lemma']);
    await running.apply(await running.queue(1));
    expect(plain(await editor.disk.read(editor.uri(path)))).toEqual(plain(store(MENDED)));
    await editor.press('undo');
    expect(plain(await editor.disk.read(editor.uri(path)))).toEqual(plain(store(MICE)));
  });

  it('names an open file whose mixed line ends the editor would change', async () => {
    const { editor, review } = idle({ 'a.conllu': mixed(MICE) });
    await editor.open('a.conllu');
    const running = await review(['unlikely-lemma']);
    expect(await running.apply(await running.queue(1))).toEqual({
      refusal: expect.stringContaining('a.conllu has mixed line ends'),
    });
  });
});

describe('a copy of a sentence', () => {
  const copy = `# newdoc\n${faulty('unlikely-lemma')}`;

  it('is corrected with it in a review, and not asked about again', async () => {
    const { editor, review } = idle({ 'a.conllu': MICE, 'b.conllu': copy });
    const running = await review(['unlikely-lemma']);
    await running.apply(await running.queue(1));
    expect([
      editor.stored('a.conllu'),
      editor.stored('b.conllu'),
      (await running.queue()).filter(({ word }) => word === 2),
    ]).toEqual([MENDED, copy.replace('\tmice\tmice\t', '\tmice\tmouse\t'), []]);
  });

  it('stays as it is when the other is edited in its own file, as an annotator’s must', async () => {
    const { editor, operate } = idle({ 'anna.conllu': OWLS, 'ben.conllu': OWLS });
    await editor.open('anna.conllu');
    await operate('anna.conllu', lemma('elder'));
    expect(editor.stored('ben.conllu')).toBe(OWLS);
  });

  it.each([[['a', 'b']], [['b', 'a']]])(
    'has marks of its own, whichever of %j is confirmed first',
    async ([first, second]) => {
      const { editor, draft, guesses } = idle({});
      for (const [name, text] of [
        ['a', OWLS + BATS],
        ['b', OWLS],
      ]) {
        await draft(`untitled:${name}.conllu`, text);
        await editor.saveAs(`untitled:${name}.conllu`, `${name}.conllu`);
      }
      const file = editor.file(`${first}.conllu`);
      await editor.confirm(file, file.sentences[0]);
      await draft('untitled:c.conllu', OWLS + BATS);
      await editor.saveAs('untitled:c.conllu', 'c.conllu');
      await editor.reload();
      expect([first, second, 'c'].map((name) => guesses(`${name}.conllu`)[0])).toEqual([
        '',
        '123',
        '123',
      ]);
    },
  );
});

it('makes a guessed tag the user’s when it is set, even to the same', async () => {
  const { draft, operate, guesses } = idle({ 'a.conllu': OWLS });
  await draft('a.conllu');
  await operate('a.conllu', { kind: 'setCell', node: '1', column: 'upos', value: 'PROPN' });
  await operate('a.conllu', { kind: 'setCell', node: '2', column: 'upos', value: 'NOUN' });
  expect([guesses('a.conllu', TAGS), guesses('a.conllu')]).toEqual([['3'], ['123']]);
});

it('carries a kept word’s decision along when the words are numbered anew', async () => {
  const { editor, operate, spot } = idle({ 'a.conllu': OWLS });
  const file = await editor.open('a.conllu');
  await keepWord(
    editor.workspace,
    { ...spot('a.conllu'), word: 2 },
    { code: 'unlikely-attachment', columns: ARC },
  );
  await operate('a.conllu', { kind: 'deleteWord', word: 1 });
  expect(editor.workspace.reviews.of(file).answersIn(file.sentences[0])).toMatchObject([
    { word: 1, decision: { status: 'keep', before: ['2', 'nsubj'] } },
  ]);
});

it('leaves a finding open when another column is corrected', async () => {
  const { editor, review } = idle({ 'a.conllu': MICE });
  const running = await review(['unlikely-lemma']);
  const [item] = await running.queue();
  await running.correct(item, { xpos: 'NNPS' });
  expect([editor.stored(REVIEW_FILE), await running.queue()]).toMatchObject([
    undefined,
    [{ key: item.key }],
  ]);
});

describe('the counts', () => {
  const wrong = (count: number) =>
    Array.from({ length: count }, (_, n) =>
      annotated(clause(`Bo${n}`).replace('NNS', 'NN'), `d${n}`).replaceAll('\tmouse\t', '\tmice\t'),
    ).join('');

  it('are of what people stand behind', async () => {
    const { editor, draft, review } = idle({
      'a.conllu': SOUND.slice(0, 3).join(''),
      'b.conllu': wrong(40),
    });
    const running = await review(['unlikely-lemma']);
    const doubted = async () =>
      (await running.queue()).flatMap(({ file, evidence }) =>
        evidence?.notes.some((note) => note.startsWith('The treebank has')) ? file.name : [],
      );
    expect(await doubted()).toContain('a.conllu');
    await draft('b.conllu');
    expect(await doubted()).toEqual([]);
    const file = editor.file('b.conllu');
    expect(editor.workspace.judgements.verdictsOf(file).judged).toBe(12);
    for (const sentence of file.sentences) await editor.confirm(file, sentence);
    expect(await doubted()).toContain('a.conllu');
  });

  it('are followed by the findings of other sentences, far out of view', async () => {
    const on = (n: number, label: string) =>
      conllu(`Sit/VERB/0/root/0:root on/ADP/3/case/3:case mat${n}/NOUN/1/obl/1:${label}`, `m${n}`);
    const text = Array.from({ length: 120 }, (_, n) => on(n, n === 0 ? 'obl:upon' : 'obl:on')).join(
      '',
    );
    const { editor } = idle({ 'a.conllu': text });
    const file = await editor.open('a.conllu');
    const mismatches = async () => {
      await file.treebank.conventions.counted();
      return editor.workspace.findings
        .underlined(file)
        .flatMap(({ code, sentence }) => (code === 'deps-mismatch' ? sentence : []));
    };
    expect(await mismatches()).toEqual([1]);
    for (let n = 0; n < 100; n++)
      editor.type('a.conllu', (text) => text.replace('obl:on', 'obl:upon'));
    expect(await mismatches()).toEqual([]);
  });
});

describe('review files', () => {
  const keeping = async (files: Record<string, string>, path: string) => {
    const { editor, spot } = idle({ ...files, [path]: OWLS });
    const file = await editor.open(path);
    const keep = async (word: number) => {
      await keepWord(
        editor.workspace,
        { ...spot(path), word },
        { code: 'unlikely-attachment', columns: ARC },
      );
      await editor.workspace.reviews.idle();
    };
    const kept = () =>
      editor.workspace.reviews
        .of(file)
        .answersIn(file.sentences[0])
        .map(({ word }) => word)
        .sort();
    const written = () =>
      [...editor.disk.stored.keys()]
        .filter((uri) => uri.endsWith(REVIEW_FILE))
        .map(editor.disk.describe);
    return { editor, keep, kept, written };
  };

  it.each([
    [{ 'repo/.git': '' }, 'repo/data/a.conllu', 'repo/'],
    [{}, 'UD_Owl-Test/xx_test-ud-test.conllu', 'UD_Owl-Test/not-to-release/'],
    [{}, 'UD_Owl-Test/not-to-release/drafts/a.conllu', 'UD_Owl-Test/not-to-release/'],
    [{ 'clone/.git': '' }, 'clone/xx_test-ud-test.conllu', 'clone/not-to-release/'],
    [{}, 'loose/a.conllu', ''],
  ])('with %j, of %s, go to ‘%s’', async (files, path, folder) => {
    const { keep, written } = await keeping(files, path);
    await keep(1);
    expect(written()).toEqual([folder + REVIEW_FILE]);
  });

  it.each([
    ['above the repository', { 'repo/.git': '' }, 'repo/a.conllu', 'repo/'],
    ['behind a nearer one', { [`repo/${REVIEW_FILE}`]: '' }, 'repo/a.conllu', 'repo/'],
  ])('keep their effect %s, and get no more lines', async (_, later, path, folder) => {
    const first = await keeping({}, path);
    await first.keep(1);
    const earlier = first.editor.stored(REVIEW_FILE)!;
    const { editor, keep, kept } = await keeping({ ...later, [REVIEW_FILE]: earlier }, path);
    await keep(2);
    expect([kept(), editor.stored(REVIEW_FILE)]).toEqual([[1, 2], earlier]);
    expect(editor.stored(folder + REVIEW_FILE)).toContain('\towls\tkeep\t2:');
  });

  it.each(['', 'not-to-release/'])(
    'of a UD repository keep their effect in ‘%s’',
    async (folder) => {
      const first = await keeping({}, 'xx_test-ud-test.conllu');
      await first.keep(1);
      const files = { [`UD_Owl-Test/${folder}${REVIEW_FILE}`]: first.editor.stored(REVIEW_FILE)! };
      expect((await keeping(files, 'UD_Owl-Test/xx_test-ud-test.conllu')).kept()).toEqual([1]);
    },
  );
});

it('changes very many sentences of a closed file at once, and takes them back', async () => {
  const sources = Array.from({ length: 120 }, (_, id) =>
    conllu('Wrens/NOUN/2/nsubj sing/VERB/0/root', `w${id}`).replaceAll('\n', '\r\n'),
  );
  // Some stay, some go, and some become longer.
  const rewritten = sources.map((one, at) => [one, '', `# checked\r\n${one}`][at % 3]);
  const { editor } = idle({ 'a.conllu': sources.join('') });
  const { changes, host } = editor.workspace;
  const uri = editor.uri('a.conllu');
  const stored = async () => new TextDecoder().decode(await host.files.read(uri));
  await changes.commit({
    title: 'thinning',
    scope: 'listed',
    changes: sources.map((before, at) => ({ uri, line: 5 * at, before, after: rewritten[at] })),
  });
  expect(await stored()).toBe(rewritten.join(''));
  await changes.undo();
  expect(await stored()).toBe(sources.join(''));
});
