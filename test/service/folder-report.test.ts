import { expect, it } from 'vitest';
import { folderReport } from '../../src/service/features/comparing/folder-report';
import { MemoryEditor, ROOTS } from '../support/memory-host';
import { conllu } from '../support/sentences';

const cut = (deprel: string) => conllu(`cut/VERB/0/root it/PRON/1/${deprel}`, 'cut');
const HI = conllu('Hi/INTJ/0/root', 'hi');

it.each(Object.values(ROOTS))(
  'reports unsaved changes since a revision, across a rename, in %s',
  async (root) => {
    const editor = new MemoryEditor({ 'a b.conllu': cut('obj'), 'same.conllu': HI }, { root });
    editor.history.commit('v1');
    await editor.rename('a b.conllu', 'sub/c.conllu');
    await editor.open('sub/c.conllu');
    editor.type('sub/c.conllu', () => cut('obl'));

    const lines = await folderReport(editor.workspace, editor.root, {
      revision: 'v1',
    });
    expect(lines.slice(0, 4).map(({ text }) => text)).toEqual([
      'Changes from v1 to work',
      '',
      '1 relation: 1 × obj → obl',
      '1 sentence in another file',
    ]);
    const target = { mine: editor.uri('sub/c.conllu'), theirs: editor.uri('a b.conllu') };
    expect(lines.filter(({ link }) => link)).toEqual([
      { text: 'sub/c.conllu (was a b.conllu): 1 sentence', link: { length: 12, target } },
    ]);
  },
);

it('compares two folders, and says why when it cannot', async () => {
  const editor = new MemoryEditor({ 'old/a.conllu': HI, 'new/a.conllu': HI + cut('obj') });
  const report = (other: Parameters<typeof folderReport>[2]) =>
    folderReport(editor.workspace, editor.uri('new'), other);
  expect(await report({ folder: editor.uri('old') })).toContainEqual({ text: '1 sentence added' });
  await expect(report({ folder: editor.uri('none') })).rejects.toThrow(
    'none: this folder has no .conllu files',
  );
  await expect(report({ revision: 'v9' })).rejects.toThrow('git knows no revision ‘v9’');
});

it.each([
  ['', 'old', '1 relation: 1 × obj → obl'],
  ['old', '', '1 relation: 1 × obl → obj'],
])(
  'counts no file for both of ‘%s’ and ‘%s’, nor one that the project excludes',
  async (mine, theirs, change) => {
    const editor = new MemoryEditor({
      'a.conllu': cut('obl'),
      'old/a.conllu': cut('obj') + HI,
      'b.conllu': HI,
      'drafts/c.conllu': conllu('Ho', 'ho'),
      'treebank-lens.json': '{ "version": 1, "exclude": ["drafts/**"] }',
    });
    const uri = (name: string) => (name ? editor.uri(name) : editor.root);
    const lines = await folderReport(editor.workspace, uri(mine), { folder: uri(theirs) });
    expect(lines.slice(2, 5).map(({ text }) => text)).toEqual([
      change,
      '1 sentence in another file',
      '',
    ]);
  },
);
