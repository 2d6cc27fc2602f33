import * as vscode from 'vscode';
import { seededRandom, shuffled } from '../../trees/random';
import type { Treebank } from './treebank';
import { readTreebankFile } from './treebank-discovery';

// One small file says too little about fit and conventions, so a bounded sample of its treebank is read too.
const SAMPLE_WORDS = 20_000;
const MOST_SAMPLE_FILES = 300;
const LARGEST_SAMPLE_FILE_BYTES = 2_000_000;

export async function readSample(treebank: Treebank): Promise<void> {
  const inMemory = new Set([...treebank.files].map(({ uri }) => uri.toString()));
  let words = [...treebank.files].reduce((sum, file) => sum + file.wordCount, 0);
  for (const uri of shuffled(treebank.members.uris, seededRandom(0)).slice(0, MOST_SAMPLE_FILES)) {
    if (words >= SAMPLE_WORDS) return;
    if (inMemory.has(uri.toString())) continue;
    try {
      if (
        (await vscode.workspace.fs.stat(uri)).size > LARGEST_SAMPLE_FILE_BYTES ||
        uri.path.endsWith('.gz')
      )
        continue;
      const file = await readTreebankFile(uri);
      treebank.add(file);
      words += file.wordCount;
    } catch {
      // The sample does without it. The fault is reported if the file is opened or checked.
    }
  }
}
