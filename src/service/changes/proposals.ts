import { proposalOf, type Correction, type Proposal } from '../../findings/proposal';
import type { LabelledArc } from '../../inference/labelled-marginals';
import { breaksTree, repairedWithoutModel } from '../../inference/repair';
import type { Spot } from '../state/treebank';
import type { Workspace } from '../workspace';
/**
 * The arcs that must move with a wanted one for the sentence to stay a tree, as the parser would have them.
 * @param spared Words to leave as they are, if that can be done.
 */
export async function forcedArcs(
  { inspections, settings }: Workspace,
  spot: Omit<Spot, 'word'>,
  wanted: LabelledArc,
  { spared = [], signal }: { spared?: readonly number[]; signal?: AbortSignal } = {},
): Promise<LabelledArc[]> {
  const { sentence } = spot.placed;
  if (!breaksTree(sentence, wanted, !settings.of(spot.file).multiRoot)) return [];
  const repaired = await inspections.ask(spot, 'repair', { wanted, spared }, signal);
  return (repaired ?? repairedWithoutModel(sentence, wanted)).slice(1);
}

/** The change that gives some words their cells and leaves a tree. */
export async function propose(
  workspace: Workspace,
  spot: Omit<Spot, 'word'>,
  corrections: readonly Correction[],
  signal?: AbortSignal,
): Promise<Proposal> {
  const { sentence } = spot.placed;
  const [wanted] = corrections.flatMap(({ word, cells: { head, deprel = null }, moved }) =>
    head === undefined || head === sentence.words[word - 1].head
      ? []
      : { arc: { word, head: Number(head), deprel }, moved },
  );
  const moved = wanted
    ? (wanted.moved ?? (await forcedArcs(workspace, spot, wanted.arc, { signal })))
    : [];
  const { conventions } = spot.file.treebank;
  await conventions.counted();
  return proposalOf(sentence, corrections, moved, conventions);
}

/** What the user should know once a proposal is applied. */
export function notesOn({ sideEffects, note }: Pick<Proposal, 'sideEffects' | 'note'>): string[] {
  return [sideEffects ? `To keep a tree, this also made ${sideEffects}.` : [], note ?? []].flat();
}
