import * as vscode from 'vscode';
import { asLabel } from '../../service/escape-markdown';
import { whyQuiet } from '../../service/state/learned';
import { report } from '../history';
import type { Lens } from '../lens';
import { tell } from '../messages';

/** Lists the constructions that have gone quiet, so that some can be underlined again. */
export async function showQuietConstructions(lens: Lens): Promise<void> {
  const choices = lens.quietConstructions().map((construction) => ({
    construction,
    label: asLabel(construction.name),
    description: asLabel(
      `${whyQuiet(construction.keeps)} in ${construction.treebank.members.name}`,
    ),
  }));
  if (choices.length === 0) return tell('No construction has gone quiet.');
  const picked = await vscode.window.showQuickPick(choices, {
    canPickMany: true,
    placeHolder: 'Tick the constructions to underline again, then press Enter',
  });
  if (picked) report(await lens.bringBack(picked.map(({ construction }) => construction)));
}
