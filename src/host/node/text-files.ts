import { streamLines } from './treebank-files';

export async function readTextFile(path: string): Promise<string> {
  const lines: string[] = [];
  for await (const line of streamLines(path)) lines.push(line);
  return lines.join('\n');
}
