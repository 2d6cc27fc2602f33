import * as vscode from 'vscode';
import { asLabel } from '../../service/escape-markdown';
import { report } from '../history';
import type { Lens } from '../lens';
import { tell } from '../messages';

/** Lists the patterns that have gone quiet, so that some can be underlined again. */
export async function showQuietPatterns(lens: Lens): Promise<void> {
  const choices = lens.quietPatterns().map((pattern) => ({
    pattern,
    label: asLabel(pattern.family),
    description: asLabel(`kept ${pattern.keeps.length} times in ${pattern.treebank.members.name}`),
  }));
  if (choices.length === 0) return tell('No pattern has gone quiet.');
  const picked = await vscode.window.showQuickPick(choices, {
    canPickMany: true,
    placeHolder: 'Tick the patterns to underline again, then press Enter',
  });
  if (picked) report(await lens.bringBack(picked.map(({ pattern }) => pattern)));
}
