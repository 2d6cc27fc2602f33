import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import * as vscode from 'vscode';
import { eventually, writeFile, take } from '../support/editor';

const { executeCommand } = vscode.commands;
const HEADER = '# global.columns = FORM ID LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC\n';
/** Not the validator's. Every file here repeats one sentence, so a planted fault is also inconsistent. */
const DOUBTS = /-attachment$|^inconsistent-annotation$/;

function sentence(id: string | number, feats = 'Case=Nom|Number=Plur', tag = 'NOUN') {
  return `# sent_id = ${id}\n# text = Owls\n1\tOwls\towl\t${tag}\t_\t${feats}\t0\troot\t_\t_\n\n`;
}
const unsorted = (id: number) => sentence(id, 'Number=Plur|Case=Nom');

async function write(name: string, content: string | Uint8Array) {
  const uri = await writeFile(`validation/${name}`, '');
  await vscode.workspace.fs.writeFile(uri, Buffer.from(content));
  return uri;
}

async function open(name: string, content: string | Uint8Array) {
  return (await vscode.window.showTextDocument(await write(name, content))).document;
}

function problems(uri: vscode.Uri) {
  return vscode.languages
    .getDiagnostics(uri)
    .map(({ code, range, message }) => ({
      code: String(typeof code === 'object' ? code.value : code),
      line: range.start.line,
      message,
    }))
    .filter(({ code }) => !DOUBTS.test(code));
}

function expectProblems(uri: vscode.Uri, expected: string[]) {
  return eventually(() =>
    assert.deepEqual(
      problems(uri).map(({ line, code }) => `${line} ${code}`),
      expected,
    ),
  );
}

async function applyAction(
  { uri }: vscode.TextDocument,
  line: number,
  title: RegExp,
  kind?: string,
) {
  const action = await eventually(async () => {
    const range = new vscode.Range(line, 0, line, 0);
    const actions = await executeCommand<vscode.CodeAction[]>(
      'vscode.executeCodeActionProvider',
      uri,
      range,
      kind,
    );
    return actions.find((action) => title.test(action.title)) ?? assert.fail(`No ${title}`);
  });
  await take(action);
}

async function expectOneUndoStep(document: vscode.TextDocument, fixed: string, original: string) {
  await eventually(() => assert.equal(document.getText(), fixed));
  await executeCommand('undo');
  await eventually(() => assert.equal(document.getText(), original));
}

const bytesOf = async (uri: vscode.Uri) => Buffer.from(await vscode.workspace.fs.readFile(uri));

describe('quick fixes', () => {
  const spaced = sentence(3).replaceAll('\t', '  ');
  const text = unsorted(1) + unsorted(2) + spaced;
  const clean = sentence(1) + sentence(2) + sentence(3);

  it('changes CR LF to LF in an undo step of its own', async () => {
    const [windows, cleanWindows] = [text, clean].map((lines) => lines.replaceAll('\n', '\r\n'));
    const document = await open('windows.conllu', windows);
    await applyAction(document, 0, /LF/);
    await expectOneUndoStep(document, text, windows);
    await executeCommand('treebankLens.fixFile', document.uri);
    await expectOneUndoStep(document, clean, cleanWindows);
    await expectOneUndoStep(document, cleanWindows, windows);
    await executeCommand('redo');
    await executeCommand('redo');
    await eventually(() => assert.equal(document.getText(), clean));
  });

  it('fixes one problem, one kind or the whole file, each as one undo step', async () => {
    const document = await open('fixes.conllu', text);
    await applyAction(document, 6, /^Sort/);
    await expectOneUndoStep(document, unsorted(1) + sentence(2) + spaced, text);
    await applyAction(document, 6, /^Fix all ‘unsorted-features’/);
    await expectOneUndoStep(document, sentence(1) + sentence(2) + spaced, text);
    await applyAction(document, 0, /^Fix all/, 'source.fixAll');
    await expectOneUndoStep(document, clean, text);
  });

  it('silences a code in the project file, and follows that file', async () => {
    const document = await open('silence.conllu', unsorted(1));
    const uri = vscode.Uri.joinPath(
      vscode.workspace.workspaceFolders![0].uri,
      'treebank-lens.json',
    );
    await expectProblems(document.uri, ['2 unsorted-features']);
    try {
      await applyAction(document, 2, /^Silence/);
      await expectProblems(document.uri, []);

      const { document: project } = await vscode.window.showTextDocument(uri);
      const typed = async (text: string) => {
        const edit = new vscode.WorkspaceEdit();
        edit.insert(uri, new vscode.Position(1, 0), text);
        await vscode.workspace.applyEdit(edit);
      };
      await typed('  "exclude": [ "old" ],\n');
      await executeCommand('treebankLens.silenceCode', 'missing-text', String(document.uri));
      assert.ok(project.isDirty);
      assert.match(project.getText(), /\[ "old" \][^]*"unsorted-features",\s+"missing-text"/);

      await typed('  "colour": 1,\n');
      await project.save();
      await expectProblems(document.uri, ['2 unsorted-features']);
      const own = vscode.languages.getDiagnostics(uri).filter(({ code }) => code === 'project');
      assert.deepEqual(
        own.map(({ range }) => range.start.line),
        [1],
      );
    } finally {
      await executeCommand('workbench.action.revertAndCloseActiveEditor');
      await vscode.workspace.fs.delete(uri);
    }
    await eventually(() =>
      assert.ok(vscode.languages.getDiagnostics(uri).every(({ code }) => code !== 'project')),
    );
  });
});

describe('what the editor hides about a file', () => {
  const text = sentence(1) + sentence(2);
  for (const [name, bytes, line, code] of [
    ['bom', Buffer.from(`\uFEFF${text}`), 0, 'byte-order-mark'],
    ['utf-16', Buffer.from(`\uFEFF${text}`, 'utf16le'), 0, 'byte-order-mark'],
  ] as const) {
    it(`is reported, and stays fixed through the next save: ${name}`, async () => {
      const document = await open(`${name}.conllu`, bytes);
      await expectProblems(document.uri, [`${line} ${code}`]);
      await applyAction(document, line, /^Save/);
      assert.equal(String(await bytesOf(document.uri)), text);
      await expectProblems(document.uri, []);

      await vscode.window.activeTextEditor!.edit((edit) =>
        edit.insert(new vscode.Position(0, 0), '# ö\n'),
      );
      assert.ok(await document.save());
      assert.equal(String(await bytesOf(document.uri)), `# ö\n${text}`);
    });
  }

  it('marks bytes that are not UTF-8, but not a U+FFFD that the file really has', async () => {
    const latin = await open('latin.conllu', Buffer.from(text.replace('owl', 'öwl'), 'latin1'));
    await expectProblems(latin.uri, ['2 invalid-encoding']);
    assert.match(problems(latin.uri)[0].message, /^Saving would .* byte 0xF6/);
    const honest = await open('honest.conllu', unsorted(1).replace('owl', '\uFFFDwl'));
    await expectProblems(honest.uri, ['2 unsorted-features']);
  });
});

describe('Check Workspace', () => {
  after(() => executeCommand('treebankLens.clearCheck'));

  it('lists closed files, ids across a release, and nothing twice for an open file', async () => {
    const dev = await write('release/xx_a-ud-dev.conllu', unsorted(1));
    const binary = await write('release/picture.conllu', Buffer.from([1, 0, 2]));
    const test = await open('release/xx_a-ud-test.conllu', unsorted(1));
    assert.match(await executeCommand('treebankLens.checkWorkspace'), /Checked at level 3 of 5/);
    await expectProblems(dev, ['2 unsorted-features']);
    await expectProblems(binary, ['0 unreadable-file']);
    await expectProblems(test.uri, ['2 unsorted-features', '0 non-unique-sent-id']);
  });

  it('shows a compressed file in pages, with its real line numbers', async () => {
    const padded = (id: number) =>
      '# note\n'.repeat(997) + sentence(id, '_', id === 21 ? 'NOON' : 'NOUN');
    const rows = Array.from({ length: 23 }, (_, id) => padded(id)).join('');
    const text = HEADER + rows.replaceAll('1\tOwls', 'Owls\t1');
    const line = text.split('\n').findIndex((row) => row.includes('NOON')) + 1;
    const uri = await write('packed.conllu.gz', gzipSync(text));
    await executeCommand('treebankLens.checkFile', uri);
    const [page] = await eventually(
      () =>
        vscode.languages
          .getDiagnostics()
          .find(([found, all]) => found.path.includes('packed') && all.length > 0) ?? assert.fail(),
    );
    const [listed] = problems(page);
    assert.ok(listed.message.startsWith(`Line ${line}: `), listed.message);

    await executeCommand('treebankLens.browseFromDisk', uri, line);
    const { document, selection } = vscode.window.activeTextEditor!;
    assert.deepEqual([String(document.uri), document.languageId], [String(page), 'conllu']);
    assert.equal(selection.active.line, listed.line);
    assert.match(document.lineAt(listed.line).text, /NOON/);
    await executeCommand('treebankLens.clearCheck');
    await eventually(() => assert.deepEqual(problems(page), [listed]));

    await executeCommand('treebankLens.previousPage');
    const first = vscode.window.activeTextEditor!.document.getText();
    assert.equal(first + document.getText().slice(HEADER.length), text);
  });
});
