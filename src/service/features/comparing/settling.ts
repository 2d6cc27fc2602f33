import type { Aspect, Side } from '../../../compare/differences';
import type { PlacedSentence, Sentence } from '../../../conllu/sentence';
import type { Adjudication } from '../../state/adjudications';
import type { Spot, TreebankFile } from '../../state/treebank';
import type { Workspace } from '../../workspace';
import { describeAdjudication, disputedRows, takeConsensus, voteNotes } from './adjudicating';
import {
  describeSummary,
  differenceNotes,
  nextDifference,
  nextOpenWord,
  takeSide,
  type Direction,
  type LineNote,
  type Taken,
} from './versions';

// One set of keys serves a comparison and an adjudication. A file that has both shows the comparison.

export function shownAdjudicationOf(
  { comparisons, adjudications }: Workspace,
  file: TreebankFile,
): Adjudication | undefined {
  return comparisons.of(file) ? undefined : adjudications.of(file);
}

export function isSettling(workspace: Workspace, file: TreebankFile): boolean {
  return Boolean(workspace.comparisons.of(file) ?? workspace.adjudications.of(file));
}

export async function stopSettling(workspace: Workspace, file: TreebankFile): Promise<void> {
  if (shownAdjudicationOf(workspace, file)) await workspace.sources.choose(file, undefined);
  else workspace.comparisons.stop(file);
}

export function settle(
  workspace: Workspace,
  spot: Spot,
  side: Side,
  aspect?: Aspect,
): Promise<Taken> {
  const adjudication = shownAdjudicationOf(workspace, spot.file);
  return adjudication
    ? takeConsensus(workspace, adjudication, spot, side, aspect)
    : takeSide(workspace, spot, side, aspect);
}

export function nextToSettle(
  { comparisons, adjudications }: Workspace,
  file: TreebankFile,
  line: number,
  direction: Direction,
): Spot | undefined {
  const comparison = comparisons.of(file);
  if (comparison) return nextDifference(comparison, line, direction);
  const adjudication = adjudications.of(file);
  return nextOpenWord(file, line, direction, (placed) =>
    (adjudication?.openPolls(placed) ?? []).map(({ word }) => word),
  );
}

export async function notesToSettle(
  workspace: Workspace,
  spot: Spot,
  signal?: AbortSignal,
): Promise<LineNote[]> {
  const adjudication = shownAdjudicationOf(workspace, spot.file);
  return adjudication
    ? voteNotes(adjudication, spot.placed)
    : differenceNotes(workspace, spot, signal);
}

interface SentenceToSettle {
  readonly sentence: Sentence;
  /** Why it was not compared, or the words at issue. */
  readonly detail: string;
  readonly word: number | null;
}

/** A comparison's in the order of the file, and an adjudication's with the most disputed first. */
export async function sentencesToSettle(
  { comparisons, adjudications }: Workspace,
  file: TreebankFile,
): Promise<{ heading: string; rows: SentenceToSettle[] }> {
  const { sentences } = file.document;
  const comparison = comparisons.of(file);
  if (comparison) {
    const { summary, other, columns } = comparison;
    const rows = summary.sentences.map(({ mine, reason, differences }) => {
      const placed = sentences[mine.sentence - 1];
      const rest = differences.length === 0 ? comparison.sides.restOf(placed).join(', ') : null;
      return rowOf(placed, reason ?? rest, differences);
    });
    return { heading: describeSummary(summary, other.name, columns), rows };
  }
  const adjudication = adjudications.of(file);
  if (!adjudication) return { heading: '', rows: [] };
  const rows = (await disputedRows(adjudication)).map(({ number, reason }) => {
    const placed = sentences[number - 1];
    return rowOf(placed, reason, adjudication.openPolls(placed));
  });
  return { heading: await describeAdjudication(adjudication), rows };
}

function rowOf(
  placed: PlacedSentence,
  reason: string | null,
  open: readonly { word: number }[],
): SentenceToSettle {
  const { sentence } = placed;
  const words = [...new Set(open.map(({ word }) => word))];
  const detail = reason ?? words.map((word) => `‘${sentence.words[word - 1].form}’`).join(', ');
  return { sentence, detail, word: words.at(0) ?? null };
}
