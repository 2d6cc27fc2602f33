import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mock } from 'node:test';
import * as vscode from 'vscode';
import { eventually, extension, openFile, writeFile } from '../support/editor';
import { conllu } from '../support/sentences';

const MINE =
  conllu('Owls/NOUN/2/nsubj hoot/VERB/0/root', 'a') +
  conllu('cut/VERB/0/root it/PRON/1/obj now/ADV/2/advmod', 'b');
const THEIRS =
  conllu('Owls/NOUN/0/root hoot/VERB/1/acl', 'a') +
  conllu('cut/VERB/0/root it/PRON/1/iobj now/ADV/1/advmod', 'b');

const run = (name: string, ...args: unknown[]) =>
  vscode.commands.executeCommand(`treebankLens.${name}`, ...args);

async function open(name: string, text: string) {
  const editor = await openFile(name, text);
  await eventually(() => assert.ok(extension.isActive));
  return editor;
}

describe('comparing', () => {
  let messages: string[];
  beforeEach(() => {
    messages = [];
    for (const method of [
      'showInformationMessage',
      'showWarningMessage',
      'showErrorMessage',
    ] as const)
      mock.method(vscode.window, method, async (message: string) => void messages.push(message));
  });
  afterEach(() => {
    mock.restoreAll();
    return vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  });
  const said = (pattern: RegExp) => assert.match(messages.splice(0).join('\n'), pattern);

  it('goes from difference to difference, taking either side', async () => {
    const editor = await open('sides/mine.conllu', MINE);
    await run('compareWithFile', await writeFile('sides/theirs.conllu', THEIRS));
    said(/differ from theirs.conllu: 2 of 2. UAS 40.0, LAS 20.0/);

    await run('nextDifference');
    assert.equal(editor.selection.active.line, 2);
    await run('takeTheirs');
    said(/To keep a tree, this also made ‘hoot’ acl of ‘Owls’/);
    await run('nextDifference');
    await run('keepMine');
    assert.equal(editor.selection.active.line, 9);
    await run('takeTheirs');
    said(/No difference is left/);
    assert.equal(editor.document.getText(), THEIRS.replace('iobj', 'obj'));

    await vscode.commands.executeCommand('undo');
    await vscode.commands.executeCommand('undo');
    await eventually(() => assert.equal(editor.document.getText(), MINE));
    await run('stopComparing');
    await run('nextDifference');
    said(/Compare this file/);
  });

  it('follows edits of the other file', async () => {
    const editor = await open('follow/mine.conllu', MINE);
    const other = await writeFile('follow/theirs.conllu', MINE);
    await run('compareWithFile', other);
    const edit = new vscode.WorkspaceEdit();
    edit.replace(other, new vscode.Range(0, 0, 99, 0), MINE.replace('obj', 'iobj'));
    await vscode.workspace.applyEdit(edit);
    await eventually(async () => {
      await run('nextDifference');
      assert.equal(editor.selection.active.line, 8);
    });
    await vscode.workspace.save(other);
  });

  it('compares with git HEAD, and says why when it cannot', async () => {
    const editor = await open('versioned/t.conllu', THEIRS);
    const cwd = vscode.Uri.joinPath(editor.document.uri, '..').fsPath;
    const git = (command: string) =>
      execFileSync(
        'git',
        `-c user.name=test -c user.email=test@example.org -c commit.gpgsign=false ${command}`.split(
          ' ',
        ),
        { cwd, stdio: 'ignore' },
      );
    const compare = async (pattern: RegExp) => {
      await run('compareWithHead');
      said(pattern);
    };
    await compare(/not in a git repository/);
    git('init');
    await compare(/git knows no revision ‘HEAD’/);
    git('commit --allow-empty -m first');
    await compare(/t.conllu: this file is not in HEAD/);
    git('add t.conllu');
    git('commit -m second');
    await editor.edit((edit) => edit.replace(new vscode.Range(0, 0, 99, 0), MINE));
    await compare(/differ from HEAD: 2 of 2/);

    editor.selection = new vscode.Selection(5, 0, 5, 0);
    await run('takeTheirSentence');
    assert.ok(editor.document.getText().endsWith(THEIRS.slice(THEIRS.indexOf('# sent_id = b'))));
  });
});
