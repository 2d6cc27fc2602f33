import type * as vscode from 'vscode';
import type { TreebankMembers } from '../service/state/treebank';
import { command } from './commands';
import type { Lens } from './lens';
import { pageEditor, Tab } from './pages';
import { pickTreebank } from './picking';

/** A treebank has at most one tab, which comes back after a reload. */
export function registerLexicon(lens: Lens): vscode.Disposable[] {
  const tabs = new Map<string, Tab<'lexicon'>>();

  function tabOf(members: TreebankMembers): Tab<'lexicon'> {
    const known = tabs.get(members.key);
    if (known?.isOpen) return known;
    const tab: Tab<'lexicon'> = new Tab(lens, 'lexicon', () =>
      lens.lexiconBrowser(tab, pageEditor(lens), members),
    );
    tabs.set(members.key, tab);
    return tab;
  }

  return [
    command('showLexicon', async () => {
      const members = await pickTreebank(lens, 'Whose lexicon?');
      if (members)
        tabOf(members).open(`Lexicon: ${members.name}`, { retainContextWhenHidden: true });
    }),
    Tab.restoring('lexicon', async ({ treebank }) => {
      const members = (await lens.treebanksInWorkspace(lens.cursor.file)).find(
        ({ key }) => key === treebank,
      );
      return members && tabOf(members);
    }),
  ];
}
