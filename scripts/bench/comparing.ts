import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { wordCount } from '../../src/conllu/sentence';
import { costOfCommand } from '../measuring/command';
import type { Measurement } from '../measuring/measurement';
import { temporaryFolder } from '../workbench/folders';
import { wholeEwt } from './large-treebank';

const SENTENCES_IN_FILE = 25;

/** The built command on folders that hold all of English EWT, each with other changes. */
export function benchComparing(): Measurement[] {
  const sentences = wholeEwt();
  const folderWith = (change: (text: string) => string): string => {
    const folder = temporaryFolder();
    for (let start = 0; start < sentences.length; start += SENTENCES_IN_FILE) {
      const sources = sentences.slice(start, start + SENTENCES_IN_FILE).map(({ source }) => source);
      writeFileSync(join(folder, `${start}.conllu`), change(sources.join('')));
    }
    return folder;
  };
  const folders = [
    folderWith((text) => text),
    folderWith((text) => text.replaceAll('\tobl\t', '\tnmod\t').replaceAll('=Sing', '=Plur')),
    folderWith((text) => text.replaceAll('\tPROPN\t', '\tNOUN\t')),
  ];

  const two = costOfCommand(
    'compare',
    ...folders.slice(0, 2),
    '--columns=all',
    '--no-probabilities',
  );
  const three = costOfCommand('compare', ...folders);
  return [
    { name: 'Words in a folder', value: wordCount(sentences), unit: 'words' },
    { name: 'Two folders, every column', value: two.seconds, unit: 'CPU s' },
    { name: 'Its peak memory', value: two.megabytes, unit: 'MB' },
    { name: 'Three annotators', value: three.seconds, unit: 'CPU s' },
    { name: 'Its peak memory', value: three.megabytes, unit: 'MB' },
  ];
}
