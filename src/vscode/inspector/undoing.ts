import * as vscode from 'vscode';

const GROUP_NAMES = ['First', 'Second', 'Third', 'Fourth', 'Fifth', 'Sixth', 'Seventh', 'Eighth'];

/**
 * VS Code undoes in whatever has the focus, and has no call to undo in a given document. The window is
 * told in one message to go to the text, undo and come back, so that no key can land in the text between.
 */
export async function undoBesidePanel(
  uri: vscode.Uri,
  panel: vscode.TabGroup,
  command: 'undo' | 'redo',
): Promise<void> {
  const shown = vscode.window.visibleTextEditors.find(
    ({ document }) => document.uri.toString() === uri.toString(),
  );
  const isFirst = panel.viewColumn === vscode.ViewColumn.One;
  const editor = await vscode.window.showTextDocument(uri, {
    viewColumn: shown?.viewColumn ?? (isFirst ? vscode.ViewColumn.Beside : vscode.ViewColumn.One),
    preserveFocus: true,
  });
  await vscode.commands.executeCommand('runCommands', {
    commands: [focusCommand(editor), command, focusCommand(panel)],
  });
}

function focusCommand({ viewColumn = 1 }: { viewColumn?: number }): string {
  return `workbench.action.focus${GROUP_NAMES[viewColumn - 1] ?? 'Last'}EditorGroup`;
}
