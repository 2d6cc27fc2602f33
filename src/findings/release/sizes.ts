import type { Finding } from '../finding';
import { counted } from '../wording';
import type { Contents } from './contents';
import { PARTS, type Part } from './names';
import { rejection } from './rejection';

const SMALLEST = { sentences: 20, words: 100 };
const FULL_PART = 10_000;
const FULL_DEV = 9000;
/** A part has a least size once the treebank has more words than this. */
export const NEEDED_ABOVE = { test: 10_000, train: 20_000, dev: 30_000 };

/** The fewest words that UD accepts in a part. */
export function leastWords(part: Part, all: number, inTest: number): number {
  if (all <= NEEDED_ABOVE[part]) return 0;
  return part === 'dev' ? Math.min(Math.round((all - inTest) / 10), FULL_DEV) : FULL_PART;
}

export function sizeFaults({ sentences, words }: Contents): [Part, Finding][] {
  const all = words.train + words.dev + words.test;
  const faults = PARTS.flatMap((part): [Part, Finding][] => {
    const least = leastWords(part, all, words.test);
    const message = `A treebank of over ${counted(NEEDED_ABOVE[part], 'word')} needs a ${part} file, here of at least ${counted(least, 'word')}. It has ${words[part].toLocaleString('en')} of ${all.toLocaleString('en')}.`;
    return words[part] < least ? [[part, rejection(`${part}-size`, message)]] : [];
  });
  const refuse = (message: string): number =>
    faults.push(['test', rejection('treebank-size', message)]);
  if (all > 0 && words.test === 0) refuse('The test part has no words.');
  if (sentences < SMALLEST.sentences || all < SMALLEST.words)
    refuse(
      `A treebank needs ${SMALLEST.sentences} sentences and ${SMALLEST.words} words. This one has ${sentences} and ${all}.`,
    );
  return faults;
}
