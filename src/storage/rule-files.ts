import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { foldersAbove } from './folders';

export const RULE_FILE_NAME = 'treebank-lens.rules';

/** The rule file in the treebank file's folder, or in the nearest one above it in its repository. */
export async function findRuleFile(treebankFile: string): Promise<string | undefined> {
  for (const folder of foldersAbove(treebankFile)) {
    if (await exists(join(folder, RULE_FILE_NAME))) return join(folder, RULE_FILE_NAME);
    if (await exists(join(folder, '.git'))) break;
  }
  return undefined;
}

function exists(path: string): Promise<boolean> {
  return stat(path).then(
    () => true,
    () => false,
  );
}
