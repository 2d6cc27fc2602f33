import * as vscode from 'vscode';
import { firstRowOf } from '../../search/hits';
import { presentPlace, type ListedHit } from '../../service/pages/search/results';
import { command, runCommand } from '../commands';
import type { Lens } from '../lens';
import { tell } from '../messages';
import { pageEditor, SideBarView } from '../pages';
import { saveExport } from '../saving';
import { setting } from '../settings';
import { saveAsRule } from './save-rule';

/** The session outlasts the page, which is destroyed when hidden. */
export function registerSearch(lens: Lens): vscode.Disposable[] {
  let hasOpenedInspector = false;
  const view: SideBarView<'search'> = new SideBarView(lens, 'search', () => ({
    receive: (request) => session.receive(request),
  }));
  const session = lens.searchSession(view, {
    ...pageEditor(lens),
    surroundings: () => ({
      inHand: lens.cursor.file,
      excluded: setting<string[]>('search.exclude', []),
    }),
    async point(result) {
      if (!result) return lens.overlays.point(undefined);
      if (!(await pointAt(lens, result)) || hasOpenedInspector) return;
      // Once, so that a user who closes it can go on without.
      hasOpenedInspector = true;
      await runCommand('openInspector');
    },
    saveRule: (pattern) => saveAsRule(lens, pattern),
    export: exportTsv,
  });
  return [
    session,
    view.register(),
    command('search', () => view.focus().then(() => session.summon())),
  ];
}

/** Puts the cursor on a match and marks it in the tree. Says why, if it cannot. */
async function pointAt(lens: Lens, result: ListedHit): Promise<true | undefined> {
  const file = await lens.editable(result.scoped.uri);
  const placed = file && presentPlace(file, result);
  if (!placed)
    return tell(
      result.file.endsWith('.gz')
        ? 'A compressed file can be searched, but not shown.'
        : 'This sentence is no longer in its file. Search again.',
    );
  const { nodes, arcs } = result.match;
  const row = firstRowOf(placed.sentence, result.match);
  const word = row?.kind === 'word' ? Number(row.id) : null;
  await lens.cursor.moveTo(file, placed, word, { preserveFocus: true });
  lens.overlays.point({
    sentence: placed.sentence,
    words: Object.fromEntries(
      Object.entries(nodes).filter(([, id]) => id > 0 && Number.isInteger(id)),
    ),
    arcs: arcs
      .filter(({ source, target }) => Number.isInteger(source) && Number.isInteger(target))
      .map(({ source, target }) => ({ word: target, head: source })),
  });
  return true;
}

async function exportTsv(tsv: string): Promise<void> {
  const folder = vscode.workspace.workspaceFolders?.at(0)?.uri;
  const uri = await vscode.window.showSaveDialog({
    defaultUri: folder && vscode.Uri.joinPath(folder, 'matches.tsv'),
    filters: { 'Tab-separated values': ['tsv'] },
  });
  if (uri) await saveExport(uri, new TextEncoder().encode(tsv));
}
