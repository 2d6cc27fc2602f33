import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { REVIEW_FILE } from '../../src/decisions/format';
import { ARC } from '../../src/decisions/log';
import { applyOperation } from '../../src/service/changes/operations';
import { markAllUnreviewed } from '../../src/service/features/fill-in';
import { addUnionMerge, lacksUnionMerge } from '../../src/service/features/union-merge';
import { InputError } from '../../src/storage/input-error';
import { MemoryEditor, ROOTS } from '../support/memory-host';
import { conllu } from '../support/sentences';

const clause = (subject: string, verb: string) =>
  `The/DET/2/det ${subject}/NOUN/3/nsubj ${verb}/VERB/0/root`;
/** As every import numbers them. */
const numbered = (...sentences: string[]) =>
  sentences.map((words, index) => conllu(words, String(index + 1))).join('');
const WOMAN = numbered(clause('woman', 'left'));
const MAN = numbered(clause('man', 'read'));

function idleEditor(files: Record<string, string> = {}, root?: string) {
  const editor = new MemoryEditor(files, { root });
  // Marks need no model.
  editor.workers.gate = new Promise(() => {});
  return editor;
}

async function imported(editor: MemoryEditor, name: string, text: string) {
  const file = await editor.open(name, text);
  await editor.workspace.reviews.startAfresh(file);
  await markAllUnreviewed(editor.workspace, file);
  return file;
}

async function unreviewed(editor: MemoryEditor, path: string) {
  const file = await editor.open(path);
  return file.sentences.map((sentence) =>
    editor.workspace.reviews.awaitingReview(file, sentence).join(''),
  );
}

describe.each(Object.entries(ROOTS))('unreviewed marks, with %s paths', (_, root) => {
  it('stay in one import when another with the same ids is confirmed', async () => {
    const editor = idleEditor({}, root);
    for (const [name, text] of [
      ['a', WOMAN],
      ['b', MAN],
    ]) {
      await imported(editor, 'untitled:Untitled-1', text);
      await editor.saveAs('untitled:Untitled-1', `${name}.conllu`);
    }
    await editor.confirm(editor.file('b.conllu'), editor.file('b.conllu').sentences[0]);
    await editor.reload();
    expect([await unreviewed(editor, 'a.conllu'), await unreviewed(editor, 'b.conllu')]).toEqual([
      ['123'],
      [''],
    ]);
  });

  it('survive a reload before the first save, and typing over a form', async () => {
    const editor = idleEditor({}, root);
    await imported(editor, 'untitled:Untitled-1', WOMAN);
    editor.type('untitled:Untitled-1', (text) => text.replace('\twoman\t', '\tlady\t'));
    await editor.reload();
    expect(await unreviewed(editor, 'untitled:Untitled-1')).toEqual(['123']);
    await editor.saveAs('untitled:Untitled-1', 'new/a.conllu');
    await editor.reload();
    expect(await unreviewed(editor, 'new/a.conllu')).toEqual(['123']);
  });

  it('survive a remote window, which restores a document under its server’s name', async () => {
    const editor = idleEditor({}, root);
    const [before, after] = ['untitled:/parsed.conllu', 'untitled://server/parsed.conllu'];
    await imported(editor, before, WOMAN);
    editor.close(before);
    await editor.reload();
    await editor.open(after, WOMAN);
    expect(await unreviewed(editor, after)).toEqual(['123']);
  });

  it('follow a folder to where another review file governs', async () => {
    const editor = idleEditor({ 'drafts/a.conllu': WOMAN, [`team/${REVIEW_FILE}`]: '' }, root);
    await imported(editor, 'drafts/a.conllu', WOMAN);
    await editor.rename('drafts', 'team/mine');
    await editor.reload();
    expect(await unreviewed(editor, 'team/mine/a.conllu')).toEqual(['123']);
  });
});

describe('unreviewed marks', () => {
  it('go with a sentence that is pasted into another treebank', async () => {
    const editor = idleEditor({ 'gold/a.conllu': conllu(clause('cat', 'slept'), 'g1') });
    await editor.open('gold/a.conllu');
    await imported(editor, 'untitled:Untitled-1', WOMAN);
    editor.type('untitled:Untitled-1', () => '');
    editor.type('gold/a.conllu', (text) => text + WOMAN);
    editor.close('untitled:Untitled-1');
    await expect.poll(() => editor.stored(REVIEW_FILE)).toContain('unreviewed');
    await editor.reload();
    expect(await unreviewed(editor, 'gold/a.conllu')).toEqual(['', '123']);
  });

  it('do not reach the same sentence of another treebank', async () => {
    const editor = idleEditor({ 'gold/a.conllu': WOMAN, 'guessed/a.conllu': WOMAN });
    await editor.open('gold/a.conllu');
    await imported(editor, 'guessed/a.conllu', WOMAN);
    expect(await unreviewed(editor, 'gold/a.conllu')).toEqual(['']);
  });

  it('are renumbered with their words, and come back on undo', async () => {
    const editor = idleEditor({ 'a.conllu': WOMAN });
    const file = await imported(editor, 'a.conllu', WOMAN);
    await editor.confirm(file, file.sentences[0], 2);
    expect(
      await applyOperation(
        editor.workspace,
        { file, placed: file.document.sentences[0] },
        {
          kind: 'deleteWord',
          word: 1,
        },
      ),
    ).toHaveProperty('notes');
    expect(await unreviewed(editor, 'a.conllu')).toEqual(['2']);
    editor.undo('a.conllu');
    expect(await unreviewed(editor, 'a.conllu')).toEqual(['13']);
  });
});

describe('the review file', () => {
  async function colleaguesFile() {
    const editor = idleEditor({ 'b.conllu': MAN });
    await imported(editor, 'b.conllu', MAN);
    return editor.stored(REVIEW_FILE)!;
  }

  it('keeps what a colleague wrote between our reading and our writing', async () => {
    const [theirs, editor] = [
      await colleaguesFile(),
      idleEditor({ 'a.conllu': WOMAN, 'b.conllu': MAN }),
    ];
    editor.disk.beforeWrite = (uri) => editor.stored(uri) || editor.disk.put(uri, theirs);
    await imported(editor, 'a.conllu', WOMAN);
    await editor.reload();
    expect([await unreviewed(editor, 'a.conllu'), await unreviewed(editor, 'b.conllu')]).toEqual([
      ['123'],
      ['123'],
    ]);
  });

  it.each(['full', 'damaged'])(
    'is left whole when %s, and gets the decisions once it is mended',
    async (fault) => {
      const before = fault === 'full' ? '' : '<<<<<<< HEAD\n';
      const editor = idleEditor({ 'a.conllu': WOMAN, [REVIEW_FILE]: before });
      const failures: string[] = [];
      editor.workspace.reviews.onDidFail((error) => failures.push((error as Error).message));
      editor.disk.beforeWrite = (uri) => {
        throw new InputError(uri, 'the disk is full');
      };
      await imported(editor, 'a.conllu', WOMAN);
      expect([editor.stored(REVIEW_FILE), failures.at(-1)]).toEqual([
        before,
        expect.stringMatching(/full|:1: .*conflict/),
      ]);

      editor.disk.beforeWrite = undefined;
      await editor.write(REVIEW_FILE, '');
      await editor.reload();
      expect(await unreviewed(editor, 'a.conllu')).toEqual(['123']);
    },
  );

  it('is offered a union merge in a repository, once', async () => {
    const editor = idleEditor({ '.gitattributes': '* text=auto' });
    const uri = editor.uri(REVIEW_FILE);
    expect(await lacksUnionMerge(editor.disk, uri)).toBe(false);
    editor.disk.put(editor.uri('.git'), '');
    expect(await lacksUnionMerge(editor.disk, uri)).toBe(true);
    await addUnionMerge(editor.disk, uri);
    expect(editor.stored('.gitattributes')).toBe(`* text=auto\n${REVIEW_FILE} merge=union\n`);
    expect(await lacksUnionMerge(editor.disk, uri)).toBe(false);
  });
});

// The oracle is a plain list of what each document should hold. The imports are as alike as can be:
// the same ids, the same trees, and all but one word the same.
describe('random work on several files', () => {
  interface Expected {
    path: string;
    sentences: { forms: string[]; relations: string[]; guessed: Set<number>; kept: Set<number> }[];
  }
  const KINDS = [
    'import',
    'retype',
    'relabel',
    'confirm',
    'keep',
    'save',
    'rename',
    'move outside',
    'reload',
  ] as const;
  const textOf = ({ sentences }: Expected) =>
    sentences
      .map(({ forms, relations }, index) => {
        const rows = forms.map((form, word) =>
          [word + 1, form, '_', 'X', '_', '_', [2, 3, 0][word], relations[word], '_', '_'].join(
            '\t',
          ),
        );
        return `# sent_id = ${index + 1}\n${rows.join('\n')}\n\n`;
      })
      .join('');

  it('never changes another sentence’s marks or bytes', async () => {
    const step = fc.tuple(
      fc.constantFrom(...KINDS),
      fc.nat(9),
      fc.nat(1),
      fc.integer({ min: 1, max: 3 }),
    );
    const work = fc.asyncProperty(
      fc.constantFrom(...Object.values(ROOTS)),
      fc.array(step, { minLength: 8, maxLength: 25 }),
      async (root, steps) => {
        const editor = idleEditor({}, root);
        const documents: Expected[] = [];
        let serial = 0;
        for (const [kind, pick, index, word] of [['import', 0, 0, 1] as const, ...steps]) {
          const chosen = documents[pick % documents.length];
          const file = chosen && editor.file(chosen.path);
          const [expected, sentence] = [chosen?.sentences[index], file?.sentences[index]];
          const fresh = `${['', 'one/', 'two/'][word - 1]}f${++serial}.conllu`;
          const isUntitled = chosen?.path.startsWith('untitled:');

          if (kind === 'import') {
            const name = [1, 2, 3]
              .map((n) => `untitled:Untitled-${n}`)
              .find((name) => documents.every(({ path }) => path !== name));
            if (!name) continue;
            const sentences = ['sleeps', 'eats'].map((verb) => ({
              forms: ['The', `cat${serial}`, verb],
              relations: ['det', 'nsubj', 'root'],
              guessed: new Set([1, 2, 3]),
              kept: new Set<number>(),
            }));
            documents.push({ path: name, sentences });
            await imported(editor, name, textOf(documents.at(-1)!));
          } else if (kind === 'retype') {
            expected.forms[1] = `dog${serial}`;
            expected.kept.delete(2);
            editor.type(chosen.path, () => textOf(chosen));
          } else if (kind === 'relabel') {
            expected.relations[word - 1] = `dep:n${serial}`;
            for (const marks of [expected.guessed, expected.kept]) marks.delete(word);
            editor.type(chosen.path, () => textOf(chosen));
          } else if (kind === 'confirm') {
            if (!expected.kept.has(word)) expected.guessed.delete(word);
            await editor.confirm(file, sentence, word);
          } else if (kind === 'keep') {
            // A guess that was kept is a guess again if the decision lapses.
            expected.kept.add(word);
            await editor.record(file, (decisions) =>
              decisions.decide(sentence, word, { status: 'keep', columns: ARC }),
            );
          } else if (kind === 'reload') {
            await editor.reload();
          } else if (isUntitled) {
            await editor.saveAs(chosen.path, fresh);
            chosen.path = fresh;
          } else {
            await editor.save(chosen.path);
            if (kind !== 'save')
              await editor.rename(chosen.path, fresh, { isSeen: kind === 'rename' });
            if (kind !== 'save') chosen.path = fresh;
          }

          for (const document of documents) {
            const present = editor.file(document.path);
            const decisions = editor.workspace.reviews.of(present);
            expect(editor.text(document.path)).toBe(textOf(document));
            expect(
              present.sentences.map((sentence) => [
                decisions.unreviewed(sentence, ARC),
                [1, 2, 3].filter((word) => decisions.isSettled(sentence, word, ARC)),
              ]),
            ).toEqual(
              document.sentences.map(({ guessed, kept }) => [
                [...guessed].filter((word) => !kept.has(word)),
                [...new Set([...guessed, ...kept])].sort(),
              ]),
            );
          }
        }
        await editor.workspace.close();
      },
    );
    await fc.assert(work, { seed: 13, numRuns: 100 });
  });
});
