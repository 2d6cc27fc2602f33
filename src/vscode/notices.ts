import type * as vscode from 'vscode';
import { addUnionMerge, lacksUnionMerge } from '../service/features/union-merge';
import type { Lens } from './lens';
import { complain, tell } from './messages';

/** Tells the user what the service has to say of its own accord. */
export function registerNotices(lens: Lens): vscode.Disposable[] {
  const { host } = lens;
  return [
    lens.onDidFailToAnalyse((reason) =>
      complain(`${reason} Trees are still drawn and the format is still checked.`, {
        'Try Again': lens.reloadSources,
      }),
    ),
    lens.onDidFailToValidate(({ message }) =>
      complain(`Levels 4 and 5 are not checked: ${message}`),
    ),
    lens.onDidFailToRecord((error) =>
      complain(`Review decisions can be neither read nor saved: ${(error as Error).message}`, {
        'Try Again': lens.reloadDecisions,
      }),
    ),
    lens.onDidCreateReviewFile(async (uri) => {
      const message = `Review decisions are kept in ${host.files.describe(uri)}. A line in .gitattributes lets git merge two people’s without conflicts.`;
      if (await lacksUnionMerge(host.files, uri))
        tell(message, { 'Add the Line': () => addUnionMerge(host.files, uri) });
    }),
  ];
}
