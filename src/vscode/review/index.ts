import * as vscode from 'vscode';
import type { ReviewScope } from '../../protocol/review-messages';
import type { ScreenEditor } from '../../service/pages/screen/editor';
import type { ReviewScreen } from '../../service/pages/screen/screen';
import { command, runCommand } from '../commands';
import { openWord } from '../documents';
import type { Lens } from '../lens';
import { pageEditor, Tab } from '../pages';
import { showQuietConstructions } from './quiet-constructions';

/** A review lasts while its tab is open, and starts again after a reload. */
export function registerReview(lens: Lens): vscode.Disposable[] {
  let screen: ReviewScreen | undefined;
  const tab: Tab<'review'> = new Tab(
    lens,
    'review',
    () => (screen = lens.reviewScreen(tab, editor)),
  );
  const editor: ScreenEditor = {
    ...pageEditor(lens),
    inHand: () => lens.cursor.file,
    saveRule: async (file, rule) => lens.host.files.describe(await lens.addRule(file, rule)),
    adapt: ({ uri }) => void openWord(lens, uri, 0).then(() => runCommand('adapt')),
  };
  return [
    Tab.restoring('review', async () => tab),
    command('review', (scope?: ReviewScope) => {
      // It takes the keyboard at once, so that no key meant for it is typed into a file.
      const viewColumn = vscode.window.activeTextEditor?.viewColumn ?? vscode.ViewColumn.One;
      tab.open('Review', { viewColumn, retainContextWhenHidden: true });
      return screen?.start({
        treebank: scope?.treebank,
        code: scope?.code,
        isOverview: scope?.isOverview,
      });
    }),
    command('showQuietPatterns', () => showQuietConstructions(lens)),
  ];
}
