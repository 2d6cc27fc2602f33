import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import * as vscode from 'vscode';
import { eventually, writeFile } from '../support/editor';
import { commitAll, git } from '../support/git';
import { conllu } from '../support/sentences';

const OWLS = conllu('Owls/NOON/2/nsubj hoot/VERB/0/root', 'owls');
const BATS = conllu('Bats/NOON/2/nsubj hunt/VERB/0/root', 'bats');

const configure = (name: string, value: unknown) =>
  vscode.workspace.getConfiguration().update(name, value, true);

describe('with a revision in the settings', () => {
  /** Shows a new error below an old one, in a subfolder of a linked worktree. */
  async function opened(name: string) {
    const main = commitAll(dirname(dirname((await writeFile(`${name}/d/a.conllu`, OWLS)).fsPath)));
    git(main, 'worktree', 'add', `${main}-linked`);
    const uri = await writeFile(`${name}-linked/d/a.conllu`, OWLS + BATS);
    await vscode.window.showTextDocument(uri);
    const hasErrorsOn = (lines: number[]) =>
      eventually(() => {
        const errors = vscode.languages
          .getDiagnostics(uri)
          .filter(({ severity }) => severity === 0);
        assert.deepEqual(
          errors.map(({ range }) => range.start.line),
          lines,
        );
      });
    await hasErrorsOn([7]);
    return { linked: `${main}-linked`, hasErrorsOn };
  }

  before(() => configure('treebankLens.since', 'HEAD'));
  after(async () => {
    await configure('treebankLens.since', undefined);
    await configure('git.path', undefined);
    await vscode.commands.executeCommand('workbench.action.closeAllEditors');
  });

  it('a commit in a linked worktree makes an error old', async () => {
    const { linked, hasErrorsOn } = await opened('committed');
    git(linked, 'commit', '--all', '--message', 'Bats');
    await hasErrorsOn([]);
  });

  if (process.platform !== 'win32')
    it('git is the one that git.path names', async () => {
      const program = join(mkdtempSync(join(tmpdir(), 'treebank-lens-')), 'own-git');
      const script = '#!/bin/sh\n[ "$3" = merge-base ] && touch "$0.ran"\nexec git "$@"\n';
      writeFileSync(program, script, { mode: 0o755 });
      await configure('git.path', [`${program}-missing`, program]);
      await opened('named');
      assert.ok(existsSync(`${program}.ran`));
    });
});
