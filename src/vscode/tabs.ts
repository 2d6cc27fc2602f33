import * as vscode from 'vscode';
import { isTreebankFile } from '../conllu/treebanks';
import { Delayed } from '../service/pacing';

const { tabGroups } = vscode.window;

/** The tabs that show a text, in all groups. A restored one has no document until it is shown. */
export function textTabs(): { tab: vscode.Tab; uri: vscode.Uri }[] {
  return tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .flatMap((tab) =>
      tab.input instanceof vscode.TabInputText ? { tab, uri: tab.input.uri } : [],
    );
}

/** Where a text neither hides the inspector nor is hidden by it. */
export function textColumn(wanted = vscode.ViewColumn.One): vscode.ViewColumn {
  const isInspector = ({ input }: vscode.Tab): boolean =>
    input instanceof vscode.TabInputWebview && input.viewType.endsWith('treebankLens.inspector');
  const free = tabGroups.all.flatMap(({ tabs, viewColumn }) =>
    tabs.some(isInspector) ? [] : viewColumn,
  );
  return free.includes(wanted) ? wanted : (free.at(0) ?? vscode.ViewColumn.Beside);
}

/**
 * After a reload, a remote window adds its server's name to the tab of an unsaved import. It then takes
 * the backup for another document's, and opens that too, behind the active tab. A save would go by
 * the cursor of that second tab.
 */
export function closeDoubledTabs(): vscode.Disposable[] {
  const restoredImports = (): ReturnType<typeof textTabs> =>
    textTabs().filter(
      ({ uri }) => uri.scheme === 'untitled' && uri.authority && isTreebankFile(uri.path),
    );
  // A tab that the user opens is inactive too, but only for a moment.
  const closing = new Delayed(300, () => {
    const imports = restoredImports();
    for (const { tab, uri } of imports) {
      const hasTwin = imports.some(
        (other) => other.tab !== tab && String(other.uri) === String(uri),
      );
      if (hasTwin && tab.group.isActive && !tab.isActive) void tabGroups.close(tab, true);
    }
  });
  closing.soon();
  return [
    closing,
    tabGroups.onDidChangeTabs(({ opened }) => {
      if (restoredImports().some(({ tab }) => opened.includes(tab))) closing.afterPause();
    }),
  ];
}
