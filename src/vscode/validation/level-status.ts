import type * as vscode from 'vscode';
import { asLabel } from '../../service/escape-markdown';
import { languageStatus } from '../language-status';
import type { Lens } from '../lens';

/** Says how far the file in hand was checked, so that a clean file is not taken for a releasable one. */
export function registerLevelStatus({
  cursor,
  lastValidation,
  onDidValidate,
}: Lens): vscode.Disposable[] {
  const item = languageStatus('validation', 'UD Validation Level');
  item.text = 'UD';
  const update = (): void => {
    const coverage = cursor.file && lastValidation(cursor.file)?.coverage;
    const detail = coverage ? asLabel(coverage.description) : 'Checking…';
    if (detail === item.detail) return;
    item.text = coverage ? `UD level ${coverage.level}` : 'UD';
    item.detail = detail;
    item.busy = !coverage;
  };
  return [item, cursor.onDidMove(update), onDidValidate(update)];
}
