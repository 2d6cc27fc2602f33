import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { foldersAbove } from './folders';
import { streamLines } from './treebank-files';

export const RULE_FILE_NAME = 'treebank-lens.rules';

/** The rule file in the treebank file's folder, or in the nearest one above it in its repository. */
export async function findRuleFile(treebankFile: string): Promise<string | undefined> {
  for (const folder of foldersAbove(treebankFile)) {
    if (await exists(join(folder, RULE_FILE_NAME))) return join(folder, RULE_FILE_NAME);
    if (await exists(join(folder, '.git'))) break;
  }
  return undefined;
}

export async function readTextFile(path: string): Promise<string> {
  return (await linesOf(path)).join('\n');
}

/** One word a line. Blank lines are left out. */
export async function readWordList(path: string): Promise<string[]> {
  return (await linesOf(path)).map((line) => line.trim()).filter((word) => word !== '');
}

async function linesOf(path: string): Promise<string[]> {
  const lines: string[] = [];
  for await (const line of streamLines(path)) lines.push(line);
  return lines;
}

function exists(path: string): Promise<boolean> {
  return stat(path).then(
    () => true,
    () => false,
  );
}
