import { duplicateKey } from '../conllu/identity';
import { hashText } from '../trees/random';
import type { Comparison, ComparisonSummary, SummaryOptions } from './comparison';
import type { Side } from './differences';
import { keysOf, type FiledSentence } from './matching';

/** A file with sentences that are not the same on the other side. */
export interface ChangedFile {
  /** Null for a file that only they have. */
  readonly mine: string | null;
  /** The file that has the most of its sentences, whatever its name. Null for a file that is only mine. */
  readonly theirs: string | null;
  /** Those that differ, could not be compared, or are on one side only. */
  readonly sentences: number;
}

export interface FolderSummary extends ComparisonSummary {
  readonly files: readonly ChangedFile[];
}

/** A release file repeats its sources, so what an earlier file shows just the same counts once. */
export function summariseFolders(comparison: Comparison, options: SummaryOptions): FolderSummary {
  const summary = comparison.summary({ ...options, ...duplicatesIn(comparison) });
  return { ...summary, files: changedFiles(comparison) };
}

function duplicatesIn(comparison: Comparison): Pick<SummaryOptions, 'repeats' | 'copies'> {
  const [repeats, copies] = [new Set<FiledSentence>(), new Set<FiledSentence>()];
  const firstFiles = new Map<string, string | undefined>();
  const noteChange = (placed: FiledSentence, key: string): void => {
    if (!firstFiles.has(key)) firstFiles.set(key, placed.file);
    if (firstFiles.get(key) !== placed.file) repeats.add(placed);
  };
  const hasId = ({ sentence }: FiledSentence): boolean => keysOf(sentence).id !== undefined;
  // The rows themselves would take as much room again as both sides.
  const rowsOf = ({ sentence }: FiledSentence): number => hashText(duplicateKey(sentence));
  /** By the rows that a matched sentence has on either side. */
  const pairs = new Map<number, Record<Side, FiledSentence>>();
  for (const mine of comparison.mine.filter(hasId)) {
    const theirs = comparison.partnerOf(mine);
    if (!theirs) continue;
    const keys = [mine, theirs].map(rowsOf);
    noteChange(mine, [...keys, JSON.stringify(comparison.linesOf(mine))].join('\0'));
    for (const key of keys) pairs.set(key, { mine, theirs });
  }
  const unmatched = {
    mine: comparison.mine.filter((own) => !comparison.partnerOf(own)),
    theirs: comparison.onlyTheirs(),
  };
  for (const side of ['mine', 'theirs'] as const) {
    for (const placed of unmatched[side].filter(hasId)) {
      const key = rowsOf(placed);
      const original = pairs.get(key)?.[side];
      if (original && original.file !== placed.file) copies.add(placed);
      else noteChange(placed, `${side}\0${key}`);
    }
  }
  return { repeats, copies };
}

function changedFiles(comparison: Comparison): ChangedFile[] {
  const mine = new Map<string, { sentences: number; origins: Map<string, number> }>();
  for (const placed of comparison.mine) {
    const { file = '' } = placed;
    const tally = mine.get(file) ?? { sentences: 0, origins: new Map<string, number>() };
    mine.set(file, tally);
    if (comparison.statusOf(placed) !== 'same') tally.sentences++;
    countIn(tally.origins, comparison.partnerOf(placed)?.file);
  }
  const left = new Map<string, number>();
  for (const { file } of comparison.onlyTheirs()) countIn(left, file);

  const files = [...mine].map(([file, { sentences, origins }]): ChangedFile => {
    const commonest = [...origins].sort((a, b) => b[1] - a[1]).at(0)?.[0];
    const theirs = commonest ?? (left.has(file) ? file : null);
    const gone = left.get(theirs ?? '') ?? 0;
    left.delete(theirs ?? '');
    return { mine: file, theirs, sentences: sentences + gone };
  });
  return [
    ...files.filter(({ sentences }) => sentences > 0),
    ...[...left].map(([theirs, sentences]) => ({ mine: null, theirs, sentences })),
  ];
}

function countIn(counts: Map<string, number>, file: string | undefined): void {
  if (file !== undefined) counts.set(file, (counts.get(file) ?? 0) + 1);
}
