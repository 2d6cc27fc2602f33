import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import * as vscode from 'vscode';
import { eventually, openFile, take, writeFile } from '../support/editor';
import { KNIFE, knifeMarginals, scoresLine } from '../support/scored-sentences';
import { conllu } from '../support/sentences';

const { executeCommand } = vscode.commands;
const KNIFE_LINE = 6;
const SLIP = conllu('The/DET/2/amod dog/NOUN/3/nsubj barked/VERB/0/root ./PUNCT/3/punct');

/** Each file is in a folder of its own, and so a treebank of its own. */
async function openWithScores(name: string, text: string, lines = [scoresLine(knifeMarginals())]) {
  await writeFile(`${name}/a.scores.jsonl`, lines.join('\n'));
  return openFile(`${name}/a.conllu`, text);
}

const marks = ({ document }: vscode.TextEditor, code: string) =>
  vscode.languages.getDiagnostics(document.uri).filter((mark) => mark.code === code);

const firstMark = (editor: vscode.TextEditor, code = 'unlikely-attachment') =>
  eventually(() => {
    const [mark] = marks(editor, code);
    assert.ok(mark, `no ${code}`);
    return mark;
  });

async function hoverAt({ document }: vscode.TextEditor, line: number) {
  const hovers = await executeCommand<vscode.Hover[]>(
    'vscode.executeHoverProvider',
    document.uri,
    new vscode.Position(line, 3),
  );
  const markdown = hovers
    .flatMap(({ contents }) => contents as vscode.MarkdownString[])
    .map(({ value }) => value)
    .join('\n');
  const links = [...markdown.matchAll(/\(command:([\w.]+)\?(\S+) /g)];
  return {
    text: markdown.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)),
    apply: () => executeCommand(links[0][1], ...JSON.parse(decodeURIComponent(links[0][2]))),
  };
}

describe('doubtful attachments', () => {
  const settings = () => vscode.workspace.getConfiguration('treebankLens');
  afterEach(() => executeCommand('workbench.action.revertAndCloseActiveEditor'));

  it('are marked on HEAD and DEPREL, and a quick fix is one undo step', async () => {
    const text = conllu(`${KNIFE}/3:nmod:with`).replaceAll('\n', '\r\n');
    const editor = await openWithScores('fix', text);
    const { range, message, severity } = await firstMark(editor);
    assert.deepEqual(
      [editor.document.getText(range), message, severity],
      [
        '3\tnmod',
        'About 1 in 5 like this get corrected: ‘knife’ is nmod of ‘bread’, where obl of ‘cut’ is expected',
        vscode.DiagnosticSeverity.Warning,
      ],
    );

    const actions = await executeCommand<vscode.CodeAction[]>(
      'vscode.executeCodeActionProvider',
      editor.document.uri,
      range,
    );
    await take(actions.find(({ title }) => title === 'Make ‘knife’ obl of ‘cut’')!);
    assert.equal(
      editor.document.getText(),
      text.replace('3\tnmod\t3:nmod:with', '2\tobl\t2:obl:with'),
    );
    await eventually(() => assert.deepEqual(marks(editor, 'unlikely-attachment'), []));
    await executeCommand('undo');
    await eventually(() => assert.equal(editor.document.getText(), text));
  });

  it('offer their fix on the verb that has one object too many, and on no other word', async () => {
    const text = conllu(KNIFE.replace('3/nmod', '2/obj'));
    const editor = await openWithScores('objects', text);
    await firstMark(editor);
    const fixesOn = async (line: number) =>
      (
        await executeCommand<vscode.CodeAction[]>(
          'vscode.executeCodeActionProvider',
          editor.document.uri,
          editor.document.lineAt(line).range,
        )
      ).filter(({ title }) => /^(Make|Keep) /.test(title));

    assert.deepEqual(await fixesOn(2), []);
    const fixes = await fixesOn(3);
    assert.deepEqual(
      fixes.map(({ title }) => title),
      ['Make ‘knife’ obl of ‘cut’'],
    );
    await take(fixes[0]);
    assert.equal(editor.document.getText(), conllu(KNIFE.replace('3/nmod', '2/obl')));
  });

  it('are marked in a PARSEME file, which opens as CoNLL-U', async () => {
    const columns = 'ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE';
    const text = `# global.columns = ${columns}\n${SLIP.replace(/^\d.*/gm, '$&\t*')}`;
    const editor = await openFile('parseme/a.cupt', text);
    assert.equal(editor.document.languageId, 'conllu');
    assert.match((await firstMark(editor)).message, /det of ‘dog’ is expected/);
  });

  it('are explained on hover, whose link applies a reading unless the sentence has changed', async () => {
    const editor = await openWithScores('hover', conllu(KNIFE));
    const stale = await hoverAt(editor, KNIFE_LINE);
    assert.match(
      stale.text,
      /knife.* is the nominal modifier .* of ‘bread’[^]*99%.*obl of ‘cut’[^]*0\.3%.*as annotated/,
    );

    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), '# newpar\n'));
    await stale.apply();
    assert.equal(editor.document.getText(), `# newpar\n${conllu(KNIFE)}`);
    await (await hoverAt(editor, KNIFE_LINE + 1)).apply();
    assert.equal(
      editor.document.getText(),
      `# newpar\n${conllu(KNIFE.replace('3/nmod', '2/obl'))}`,
    );
  });

  it('are visited in turn, round the end of the file', async () => {
    const editor = await openWithScores(
      'visit',
      conllu(KNIFE) + conllu(KNIFE, 's2'),
      Array(2).fill(scoresLine(knifeMarginals())),
    );
    await eventually(() => assert.equal(marks(editor, 'unlikely-attachment').length, 2));
    const lines = [];
    for (const direction of ['next', 'next', 'next', 'previous']) {
      await executeCommand(`treebankLens.${direction}DoubtfulAttachment`);
      lines.push(vscode.window.activeTextEditor!.selection.active.line);
    }
    assert.deepEqual(lines, [6, 14, 6, 14]);
  });

  it('follow the settings', async () => {
    const editor = await openWithScores('settings', conllu(KNIFE));
    await settings().update('attachments.unlikelySeverity', 'error', true);
    try {
      await eventually(async () =>
        assert.equal((await firstMark(editor)).severity, vscode.DiagnosticSeverity.Error),
      );
      await settings().update('attachments.unlikelyBelow', 0.001, true);
      await eventually(() => assert.deepEqual(marks(editor, 'unlikely-attachment'), []));
    } finally {
      for (const name of ['unlikelySeverity', 'unlikelyBelow'])
        await settings().update(`attachments.${name}`, undefined, true);
    }
  });

  it('give way to a message where an imported line has gone stale', async () => {
    const lines = Array(2).fill(
      scoresLine(knifeMarginals(), { forms: ['She', 'cut', 'bread', 'with', 'knife'] }),
    );
    const editor = await openWithScores('stale', conllu(KNIFE) + conllu(KNIFE, 's2'), lines);
    await editor.edit((edit) => edit.insert(new vscode.Position(10, 2), 'x'));
    assert.match(
      (await firstMark(editor, 'bad-import')).message,
      /^a.scores.jsonl, line 2: sentence 2 .* stale/,
    );
    assert.deepEqual(
      marks(editor, 'unlikely-attachment').map(({ range }) => range.start.line),
      [KNIFE_LINE],
    );
  });

  it('are found by the bundled model, which says that it skips an overlong sentence', async () => {
    const editor = await openFile(
      'model/a.conllu',
      SLIP + conllu(Array(1001).fill('w').join(' '), 's2'),
    );
    assert.match((await firstMark(editor)).message, /det of ‘dog’ is expected/);
    assert.match((await firstMark(editor, 'not-analysed')).message, /Sentence 2 .* 1001 words/);
  });

  it('are marked in an untitled document', async () => {
    const document = await vscode.workspace.openTextDocument({ language: 'conllu', content: SLIP });
    const editor = await vscode.window.showTextDocument(document);
    assert.match((await firstMark(editor)).message, /det of ‘dog’ is expected/);
  });

  it('are explained on the old side of a git diff, and marked only on the new', async () => {
    const uri = await writeFile('diffed/a.conllu', SLIP);
    const folder = vscode.Uri.joinPath(uri, '..');
    const identity = '-c user.name=test -c user.email=test@example.org -c commit.gpgsign=false';
    for (const command of ['init', 'add a.conllu', 'commit -m first'])
      execFileSync('git', `${identity} ${command}`.split(' '), {
        cwd: folder.fsPath,
        stdio: 'ignore',
      });
    const git = (await vscode.extensions.getExtension('vscode.git')!.activate()).getAPI(1);
    await git.openRepository(folder);
    await writeFile('diffed/a.conllu', SLIP.replace('amod', 'nummod'));

    await executeCommand('vscode.diff', git.toGitUri(uri, 'HEAD'), uri);
    const [old, current] = await eventually(() =>
      ['git', 'file'].map((scheme) => {
        const side = vscode.window.visibleTextEditors.find(
          ({ document }) => document.uri.scheme === scheme,
        );
        return side ?? assert.fail(`no ${scheme} side`);
      }),
    );
    assert.match((await hoverAt(old, 2)).text, /det of ‘dog’[^]*amod of ‘dog’.*as annotated/);
    assert.match((await firstMark(current)).message, /is nummod of/);
    assert.deepEqual(vscode.languages.getDiagnostics(old.document.uri), []);
  });

  it('are absent without a model, while reading goes on', async () => {
    await settings().update('model', 'missing.model', true);
    try {
      const editor = await openFile(
        'missing/a.conllu',
        conllu(KNIFE) + conllu('Go/VERB/0/root', 's2'),
      );
      assert.match(
        (await hoverAt(editor, KNIFE_LINE)).text,
        /nominal modifier[^]*missing\.model: no such file/,
      );
      const symbols = await executeCommand<vscode.DocumentSymbol[]>(
        'vscode.executeDocumentSymbolProvider',
        editor.document.uri,
      );
      const folds = await executeCommand<vscode.FoldingRange[]>(
        'vscode.executeFoldingRangeProvider',
        editor.document.uri,
      );
      assert.deepEqual(
        symbols.map(({ name }) => name),
        ['1  She cut bread with knife', '2  Go'],
      );
      assert.deepEqual(
        folds.map(({ start, end }) => [start, end]),
        [
          [1, 6],
          [9, 10],
        ],
      );
    } finally {
      await settings().update('model', undefined, true);
    }
  });
});
