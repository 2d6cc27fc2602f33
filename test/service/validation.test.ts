import { describe, expect, it } from 'vitest';
import { splitLines } from '../../src/conllu/lines';
import type { Finding } from '../../src/findings/finding';
import { OUTDATED, type Transaction } from '../../src/service/changes/transaction';
import { next } from '../../src/service/events';
import { fileFixes, formatFixes } from '../../src/service/features/validation/format-fixes';
import type { Disk } from '../../src/service/features/validation/page';
import { saveAsPlainUtf8, StoredForms } from '../../src/service/features/validation/stored-form';
import { WorkspaceCheck } from '../../src/service/features/validation/workspace-check';
import { readInPieces } from '../../src/service/pacing';
import { MemoryEditor, ROOTS } from '../support/memory-host';

function sentence(id: string | number, feats = 'Case=Nom|Number=Plur', tag = 'NOUN') {
  return `# sent_id = ${id}\n# text = Owls\n1\tOwls\towl\t${tag}\t_\t${feats}\t0\troot\t_\t_\n\n`;
}
const unsorted = (id: number) => sentence(id, 'Number=Plur|Case=Nom');
const places = (findings: readonly Finding[] = []) =>
  findings.map(({ line, code }) => `${line} ${code}`);

describe('format fixes', () => {
  const spaced = sentence(3).replaceAll('\t', '  ');
  const text = unsorted(1) + unsorted(2) + spaced;

  it('fix one problem, one kind or the whole file, each as one undo step', async () => {
    const editor = new MemoryEditor({ 'a.conllu': text });
    const { workspace } = editor;
    const file = await editor.open('a.conllu');
    const applied = async (transaction: Transaction) => {
      await workspace.changes.commit(transaction);
      const fixed = editor.text('a.conllu');
      editor.undo('a.conllu');
      expect(editor.text('a.conllu')).toBe(text);
      return fixed;
    };
    const [single, ...wider] = await formatFixes(workspace, file, [6, 6], { isEditable: true });
    expect(wider).toEqual([
      {
        title: 'Fix all ‘unsorted-features’ in this file',
        code: 'unsorted-features',
        action: 'fixFile',
      },
      { title: 'Fix all format problems in this file', action: 'fixFile' },
      {
        title: 'Silence ‘unsorted-features’ in this project',
        code: 'unsorted-features',
        action: 'silence',
      },
    ]);
    expect(await applied(single.action as Transaction)).toBe(unsorted(1) + sentence(2) + spaced);
    expect(await applied(await fileFixes(workspace, file, 'unsorted-features'))).toBe(
      sentence(1) + sentence(2) + spaced,
    );
    expect(await applied(await fileFixes(workspace, file))).toBe(
      sentence(1) + sentence(2) + sentence(3),
    );
  });

  it('are only silence in a read-only file, none on a sound line, and left out where the text has changed', async () => {
    const editor = new MemoryEditor({ 'a.conllu': text });
    const { workspace } = editor;
    const file = await editor.open('a.conllu');
    expect(await formatFixes(workspace, file, [6, 6], { isEditable: false })).toMatchObject([
      { action: 'silence' },
    ]);
    expect(await formatFixes(workspace, file, [3, 5], { isEditable: true })).toEqual([]);
    const fixes = await fileFixes(workspace, file, 'unsorted-features');
    editor.type('a.conllu', (text) => `# a note\n${text}`);
    expect(await workspace.changes.commit(fixes)).toMatchObject({
      leftOut: [{ reason: OUTDATED }],
    });
    expect(editor.text('a.conllu')).toBe(`# a note\n${unsorted(1)}${sentence(2)}${spaced}`);
  });
});

describe('what the editor hides about a file', () => {
  const text = sentence(1) + sentence(2);

  /** @param shown What an editor makes of the bytes. */
  async function inspected(bytes: Uint8Array, shown: string) {
    const editor = new MemoryEditor({ 'a.conllu': bytes });
    const forms = new StoredForms(editor.workspace);
    const file = editor.workspace.treebanks.open(editor.uri('a.conllu'), shown);
    const { danger } = await next(forms.onDidChange);
    return { editor, forms, file, danger };
  }

  it.each([
    ['a byte order mark', Buffer.from(`\uFEFF${text}`), '0 byte-order-mark'],
    ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le'), '0 byte-order-mark'],
    ['mixed line ends', Buffer.from(text.replace('= 2\n', '= 2\r\n')), '4 non-unix-newline'],
  ])('is reported until it is saved plainly: %s', async (_, bytes, place) => {
    const { editor, forms, file, danger } = await inspected(bytes, text);
    expect([places(forms.findingsIn(file)), danger]).toEqual([[place], undefined]);
    await saveAsPlainUtf8(editor.workspace, file);
    expect(editor.stored('a.conllu')).toBe(text);
    forms.outdate(file);
    await next(forms.onDidChange);
    expect(forms.findingsIn(file)).toEqual([]);
  });

  it('marks the letters that were lost, as they move and until they are retyped', async () => {
    const bytes = Buffer.from(text.replaceAll('owl', 'öwl'), 'latin1');
    const { editor, forms, file, danger } = await inspected(bytes, String(bytes));
    expect(danger?.message).toMatch(/^Saving would .* byte 0xF6/);
    expect(places(forms.findingsIn(file))).toEqual(['2 invalid-encoding', '6 invalid-encoding']);
    editor.workspace.files.setText(file, `# a note\n${String(bytes).replace('\uFFFD', 'ö')}`);
    expect(places(forms.findingsIn(file))).toEqual(['7 invalid-encoding']);
  });
});

describe.each(Object.entries(ROOTS))('a check of the workspace, with %s paths', (_, root) => {
  function checking(files: Record<string, string | Uint8Array>) {
    const editor = new MemoryEditor(files, { root });
    const disk: Disk = {
      async *blocks(uri) {
        yield* readInPieces(await editor.workspace.files.storedText(uri));
      },
      async *lines(uri) {
        yield* splitLines(editor.stored(uri)!);
      },
      reasonForPages: async () => undefined,
    };
    const check = new WorkspaceCheck(editor.workspace, disk, (_, work) =>
      work(new AbortController().signal, () => {}),
    );
    return { editor, check, listed: (path: string) => check.results.listed.get(editor.uri(path)) };
  }

  it('counts what is over the budget, and lists errors first', async () => {
    const many = Array.from({ length: 700 }, (_, id) => unsorted(id)).join('');
    const { editor, check, listed } = checking({
      'a.conllu': many + sentence('last', '_', 'NOON'),
    });
    expect((await check.start(editor.uri('a.conllu')))?.message).toMatch(/^1 file: 701 errors/);
    expect(listed('a.conllu')).toHaveLength(499);
    expect(listed('a.conllu')![0].message).toMatch(/^203 more/);
    expect(listed('a.conllu')!.map(({ code }) => code)).toContain('unknown-upos');
  });

  it('lists DEPS that only copies the tree, once for a release', async () => {
    const copied = (id: number) => sentence(id).replaceAll('\troot\t_', '\troot\t0:root');
    const { check } = checking({
      'draft.conllu': copied(1),
      'xx_a-ud-dev.conllu': copied(1),
      'xx_a-ud-test.conllu': copied(2),
    });
    expect((await check.start())?.message).toMatch(/^3 files: 2 errors/);
  });

  it('compares ids across a release only, and follows the disk', async () => {
    const { editor, check, listed } = checking({
      'draft.conllu': sentence(1),
      'picture.conllu': Uint8Array.of(1, 0, 2),
      'xx_a-ud-dev.conllu': sentence(1),
      'xx_a-ud-test.conllu': unsorted(1),
    });
    const file = await editor.open('xx_a-ud-test.conllu');
    await editor.workspace.validation.current(file);
    expect((await check.start())?.message).toMatch(/^4 files: 3 errors, 0 warnings\./);
    expect(listed('draft.conllu')).toBeUndefined();
    expect(places(listed('picture.conllu'))).toEqual(['0 unreadable-file']);
    expect(places(check.results.beyondLive(file))).toEqual(['0 non-unique-sent-id']);

    await editor.write('xx_a-ud-dev.conllu', sentence(2));
    check.changed(editor.uri('xx_a-ud-dev.conllu'));
    await next(check.results.onDidChange);
    expect(check.results.beyondLive(file)).toEqual([]);
  });
});
