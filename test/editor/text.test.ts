import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { eventually, openFile, writeFile, take } from '../support/editor';

const run = (name: string, ...args: unknown[]) =>
  vscode.commands.executeCommand(`treebankLens.${name}`, ...args);

const newDocument = () =>
  vscode.window.visibleTextEditors.find(({ document }) => document.isUntitled)?.document;

const row = (...cells: (string | number)[]) => `${[...cells, '_', '_'].join('\t')}\n`;
const sold = (id: string, the: string, house: string[]) =>
  `# sent_id = ${id}\n# text = She sold the house\n` +
  row(1, 'She', 'she', 'PRON', '_', '_', 2, 'nsubj') +
  row(2, 'sold', 'sell', 'VERB', '_', 'Tense=Past', 0, 'root') +
  row(3, 'the', 'the', the, '_', '_', 4, 'det') +
  row(4, 'house', house[0], house[1], '_', house[2], 2, 'obj') +
  '\n';
const HOUSE = ['house', 'NOUN', 'Number=Sing'];

async function lineOfNextUnreviewed(document: vscode.TextDocument) {
  const editor = await vscode.window.showTextDocument(document, vscode.ViewColumn.One);
  editor.selection = new vscode.Selection(0, 0, 0, 0);
  await run('nextUnreviewedSentence');
  return editor.selection.active.line;
}

describe('plain text', () => {
  afterEach(async () => {
    for (const { document } of vscode.window.visibleTextEditors) {
      await vscode.window.showTextDocument(document, vscode.ViewColumn.One);
      await vscode.commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
    }
    await vscode.commands.executeCommand('workbench.action.closeAllEditors');
  });

  it('parses typed text into a document that awaits review', async () => {
    await run('parseText', 'She sold the house.');
    const document = newDocument()!;
    assert.equal(document.languageId, 'conllu');
    assert.match(document.getText(), /^2\tsold\tsell\tVERB\t.*\t0\troot\t/m);
    assert.equal(await lineOfNextUnreviewed(document), 3);
  });

  it('parses the selection of any editor', async () => {
    const editor = await openFile('text/letter.md', 'Dear all,\nWe like it. Goodbye.\n');
    editor.selection = new vscode.Selection(1, 0, 1, 11);
    await run('parseSelection');
    assert.deepEqual(
      newDocument()
        ?.getText()
        .match(/^# text.*/gm),
      ['# text = We like it.'],
    );
  });

  it('imports a text file', async () => {
    const uri = await writeFile('text/story.txt', '\ufeffIt rains.\r\n\r\nWe like\r\nit.\r\n');
    await run('importTextFile', uri);
    assert.deepEqual(
      newDocument()
        ?.getText()
        .match(/^# text.*/gm),
      ['# text = It rains.', '# text = We like it.'],
    );
  });

  it('fills missing tags as one undo step, to be confirmed', async () => {
    const text = sold('filled', 'DET', ['_', '_', '_']);
    const { document } = await openFile('filled/t.conllu', text);
    await run('fillMissingTags');
    assert.equal(document.getText(), sold('filled', 'DET', HOUSE));
    assert.equal(await lineOfNextUnreviewed(document), 5);
    await run('confirmSentence');
    assert.equal(await lineOfNextUnreviewed(document), 0);
    await vscode.commands.executeCommand('undo');
    await eventually(() => assert.equal(document.getText(), text));
  });

  it('keeps a corrected lemma on a guessed word when tags are filled again', async () => {
    const editor = await openFile('refilled/t.conllu', sold('refilled', 'DET', ['_', '_', '_']));
    await run('fillMissingTags');
    await editor.edit((edit) => edit.replace(new vscode.Range(5, 8, 5, 13), 'home'));
    await run('fillMissingTags');
    assert.equal(editor.document.getText(), sold('refilled', 'DET', HOUSE.with(0, 'home')));
  });

  it('marks an unlikely tag on its cell, offers the likely one, and lets it be kept', async () => {
    const { document } = await openFile('tagged/t.conllu', sold('tagged', 'VERB', HOUSE));
    const marks = () =>
      vscode.languages.getDiagnostics(document.uri).filter(({ code }) => code === 'unlikely-tag');
    await eventually(() =>
      assert.deepEqual(
        marks().map(({ range }) => document.getText(range)),
        ['VERB'],
      ),
    );
    const actions = await vscode.commands.executeCommand<vscode.CodeAction[]>(
      'vscode.executeCodeActionProvider',
      document.uri,
      marks()[0].range,
    );
    const doubted = document.getText();
    await take(actions.find(({ title }) => title === 'Tag ‘the’ as DET')!);
    assert.equal(document.getText(), doubted.replace('the\tVERB', 'the\tDET'));
    await run('undo');
    assert.equal(document.getText(), doubted);
    await eventually(() => assert.equal(marks().length, 1));
    await run('keepTag', 4);
    await eventually(() => assert.deepEqual(marks(), []));
  });
});
