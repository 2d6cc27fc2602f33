import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually, extension, openFile } from '../support/editor';

const word = (id: number, form: string, misc = '_') =>
  [id, form, '_', 'X', '_', '_', id - 1, id === 1 ? 'root' : 'dep', '_', misc].join('\t');

describe('the CoNLL-U language', () => {
  afterEach(() => vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor'));

  it('activates the extension when a treebank is opened, and not before', async () => {
    await openFile('notes.txt', 'Not a treebank.\n');
    assert.equal(extension.isActive, false);

    const { document } = await openFile('first.conllu', `${word(1, 'Hello')}\n\n`);
    assert.equal(document.languageId, 'conllu');
    await eventually(() => assert.ok(extension.isActive));
  });

  it('types a tab with the Tab key, even where lines start with spaces', async () => {
    const editor = await openFile('tabs.conllu', '1\n  a\n    b\n  c\n');
    editor.selection = new vscode.Selection(0, 1, 0, 1);
    await vscode.commands.executeCommand('tab');
    await eventually(() => assert.equal(editor.document.lineAt(0).text, '1\t'));
  });

  it('saves every byte, whatever the user trims in other languages', async () => {
    const files = vscode.workspace.getConfiguration('files');
    const trimming = ['trimTrailingWhitespace', 'trimFinalNewlines'];
    const setTrimming = async (value?: boolean) => {
      for (const name of trimming)
        await files.update(name, value, vscode.ConfigurationTarget.Global);
    };
    const text = `# text = a\u2028b \n${word(1, 'a\u2028b', 'Note=space ')}\n\n`;
    const editor = await openFile('bytes.conllu', text);
    await setTrimming(true);
    try {
      await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), '# sent_id = 1\n'));
      await editor.document.save();
    } finally {
      await setTrimming(undefined);
    }
    const saved = await vscode.workspace.fs.readFile(editor.document.uri);
    assert.equal(new TextDecoder().decode(saved), `# sent_id = 1\n${text}`);
  });
});
