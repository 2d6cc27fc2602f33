import type * as vscode from 'vscode';
import { addUnionMerge, lacksUnionMerge } from '../service/features/union-merge';
import type { Lens } from './lens';
import { complain, tell } from './messages';

/** Tells the user what the service has to say of its own accord. */
export function registerNotices({ sources, validation, reviews, host }: Lens): vscode.Disposable[] {
  return [
    sources.onDidFail((reason) =>
      complain(`${reason} Trees are still drawn and the format is still checked.`, {
        'Try Again': () => sources.reload(),
      }),
    ),
    validation.onDidFail(({ message }) => complain(`Levels 4 and 5 are not checked: ${message}`)),
    reviews.onDidFail((error) =>
      complain(`Review decisions can be neither read nor saved: ${(error as Error).message}`, {
        'Try Again': () => reviews.refresh(),
      }),
    ),
    reviews.onDidCreateFile(async (uri) => {
      const message = `Review decisions are kept in ${host.files.describe(uri)}. A line in .gitattributes lets git merge two people’s without conflicts.`;
      if (await lacksUnionMerge(host.files, uri))
        tell(message, { 'Add the Line': () => addUnionMerge(host.files, uri) });
    }),
  ];
}
