import type * as vscode from 'vscode';
import type { Lens } from '../lens';
import { registerBrowsing } from './browsing';
import { diskOf } from './disk';
import { registerLevelStatus } from './level-status';
import { registerQuickFixes } from './quick-fixes';
import { registerReleaseCheck } from './release';
import { registerStoredForms } from './stored-form';
import { registerWorkspaceCheck } from './workspace-check';

export function registerValidation(lens: Lens): vscode.Disposable[] {
  const [forms, disk] = [lens.storedForms(), diskOf(lens)];
  return [
    ...registerStoredForms(lens, forms),
    ...registerQuickFixes(lens, forms),
    ...registerLevelStatus(lens),
    ...registerWorkspaceCheck(lens, disk),
    ...registerReleaseCheck(lens, disk),
    ...registerBrowsing(lens.host.files, disk),
  ];
}
