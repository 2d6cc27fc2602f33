import * as vscode from 'vscode';
import { RULE_FILE_NAME } from '../../search/rule-matches';
import type { Lens } from '../lens';
import { uriOf } from '../ranges';

/** Adds the pattern to the project's rule file, with its name and message left to be typed. */
export async function saveAsRule(lens: Lens, pattern: string): Promise<void> {
  const governed = lens.cursor.file?.uri ?? 'untitled:';
  const uri = await lens.teamFileFor(governed, RULE_FILE_NAME);
  const editor = await vscode.window.showTextDocument(uriOf({ uri }));
  const { document } = editor;
  const snippet = new vscode.SnippetString()
    .appendText('\nrule ')
    .appendPlaceholder(`rule-${(document.getText().match(/^rule\b/gm)?.length ?? 0) + 1}`)
    .appendText(' {\n  message "')
    .appendPlaceholder('What is wrong here.')
    .appendText(`"\n${pattern.trim().replace(/^/gm, '  ')}\n}\n`);
  await editor.insertSnippet(snippet, document.lineAt(document.lineCount - 1).range.end);
}
