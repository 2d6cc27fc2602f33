import * as vscode from 'vscode';

/** Writes where the value in force comes from, or else for the user. */
export function updateSetting(
  name: string,
  value: unknown,
  { inWorkspace = false } = {},
): Thenable<void> {
  const settings = vscode.workspace.getConfiguration('treebankLens');
  const isInWorkspace = inWorkspace || settings.inspect(name)?.workspaceValue !== undefined;
  return settings.update(name, value, !isInWorkspace);
}
