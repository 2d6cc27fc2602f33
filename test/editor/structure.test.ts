import assert from 'node:assert/strict';
import { mock } from 'node:test';
import * as vscode from 'vscode';
import { eventually, extension, openFile } from '../support/editor';
import { conllu } from '../support/sentences';

const OWLS = conllu(
  'Owls/NOUN/2/nsubj hoot/VERB/0/root frogs/NOUN/4/nsubj croak/VERB/2/parataxis',
  'a',
);
const HI = conllu('Hi/INTJ/0/root', 'a-2');

const run = (name: string) => vscode.commands.executeCommand(`treebankLens.${name}`);

async function open(name: string, text: string, firstLine: number, lastLine = firstLine) {
  const editor = await openFile(name, text);
  await eventually(() => assert.ok(extension.isActive));
  editor.selection = new vscode.Selection(firstLine, 1, lastLine, 1);
  return editor;
}

describe('editing structure', () => {
  afterEach(() => {
    mock.restoreAll();
    return vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  });

  it('splits a CRLF sentence under a fresh id, in one undo step', async () => {
    const crlf = (text: string) => text.replaceAll('\n', '\r\n');
    const { document } = await open('split.conllu', crlf(OWLS + HI), 4);
    await run('splitSentence');
    const halves =
      conllu('Owls/NOUN/2/nsubj hoot/VERB/0/root', 'a') +
      conllu('frogs/NOUN/2/nsubj croak/VERB/0/root', 'a-3');
    assert.equal(document.getText(), crlf(halves + HI));
    await vscode.commands.executeCommand('undo');
    await eventually(() => assert.equal(document.getText(), crlf(OWLS + HI)));
  });

  it('merges the selected words', async () => {
    const { document } = await open('merge.conllu', OWLS, 2, 4);
    await run('mergeWords');
    assert.match(
      document.getText(),
      /\n1\tOwls hoot frogs\t.*\t0\troot\t_\t_\n2\tcroak\t.*\t1\tparataxis/,
    );
  });

  it('checks features as they are typed, and sorts them', async () => {
    const { document } = await open('features.conllu', OWLS, 2);
    let complaint;
    mock.method(
      vscode.window,
      'showInputBox',
      async ({ validateInput }: vscode.InputBoxOptions) => {
        complaint = validateInput!('plural');
        return 'Number=Plur Case=Nom';
      },
    );
    await run('setFeatures');
    assert.match(String(complaint), /Name=Value/);
    assert.equal(document.lineAt(2).text.split('\t')[5], 'Case=Nom|Number=Plur');
  });

  it('refuses if the sentence changed while it was asking, and follows one that only moved', async () => {
    const editor = await open('stale.conllu', HI + OWLS, 6);
    const warn = mock.method(vscode.window, 'showWarningMessage', async () => {});
    const insertMeanwhile = (line: number) => {
      mock.method(vscode.window, 'showInputBox', async () => {
        await editor.edit((edit) => edit.insert(new vscode.Position(line, 0), '# note\n'));
        return 'do';
      });
      return run('insertWordAfter');
    };
    await insertMeanwhile(5);
    assert.match(String(warn.mock.calls[0].arguments[0]), /sentence has changed/);
    assert.doesNotMatch(editor.document.getText(), /\bdo\b/);

    editor.selection = new vscode.Selection(7, 1, 7, 1);
    await insertMeanwhile(0);
    assert.match(editor.document.getText(), /# text = Owls do hoot/);
  });
});
