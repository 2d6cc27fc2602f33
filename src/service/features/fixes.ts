import { depsMismatches } from '../../findings/detectors/deps-mismatches';
import type { Finding } from '../../findings/finding';
import { proposalOf, type Correction, type Proposal } from '../../findings/proposal';
import type { Uri } from '../../host/uri';
import type { LabelledArc } from '../../inference/labelled-marginals';
import { breaksTree, repairedWithoutModel } from '../../inference/repair';
import { hashText } from '../../trees/random';
import type { ChangeResult } from '../changes/commit';
import { changeOf, OUTDATED, type Transaction } from '../changes/transaction';
import type { Service } from '../service';
import type { Spot } from '../state/treebank';
import { depsProposals, isPunctuationError, punctuationProposals } from './guideline-fixes';

/**
 * The arcs that must move with a wanted one for the sentence to stay a tree, as the parser would have them.
 * @param spared Words to leave as they are, if that can be done.
 */
export async function forcedArcs(
  { inspections, settings }: Service,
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
  service: Service,
  spot: Omit<Spot, 'word'>,
  corrections: readonly Correction[],
  signal?: AbortSignal,
): Promise<Proposal> {
  const { sentence } = spot.placed;
  const [wanted] = corrections.flatMap(({ word, cells: { head, deprel = null } }) =>
    head === undefined || head === sentence.words[word - 1].head
      ? []
      : { word, head: Number(head), deprel },
  );
  const moved = wanted ? await forcedArcs(service, spot, wanted, { signal }) : [];
  const { conventions } = spot.file.treebank;
  await conventions.counted();
  return proposalOf(sentence, corrections, moved, conventions);
}

export interface QuickFix {
  readonly title: string;
  readonly transaction: Transaction;
  readonly finding: Finding;
  /** The codes on the line that it answers. */
  readonly codes: readonly string[];
  /** True on the line of a doubt, which the user may also overrule. */
  readonly isOwn: boolean;
}

/** A word's fixes are offered anywhere on its line, and on the line of any violation that it takes part in. */
export async function quickFixes(
  service: Service,
  spot: Spot,
  line: number,
  signal?: AbortSignal,
): Promise<QuickFix[]> {
  const { sentence } = spot.placed;
  const { conventions } = spot.file.treebank;
  await conventions.counted();
  const findings = service.findings.marked(spot.file, [spot.placed]);
  const validation = await service.validation.current(spot.file);
  const violations = validation?.violations.filter((violation) => violation.line === line) ?? [];

  const fixes: QuickFix[] = [];
  const offer = (proposal: Proposal, answered: Omit<QuickFix, 'title' | 'transaction'>): void => {
    const { title, note, edits } = proposal;
    const changes = [changeOf(spot, edits)];
    const transaction = {
      title: `“${title}”`,
      changes,
      scope: 'sentence',
      notes: note ? [note] : [],
    } as const;
    fixes.push({ title, transaction, ...answered });
  };
  const errors = violations.filter(isPunctuationError);
  if (spot.word && errors.length > 0) {
    const answered = { finding: errors[0], codes: errors.map(({ code }) => code), isOwn: false };
    for (const proposal of punctuationProposals(sentence, spot.word, conventions))
      offer(proposal, answered);
  }
  for (const finding of findings) {
    const { word, cells } = finding;
    if (!word || !cells) continue;
    const isOwn = finding.line === line;
    if (finding.code === depsMismatches.code) {
      for (const proposal of isOwn ? depsProposals(sentence, word, conventions) : [])
        offer(proposal, { finding, codes: [finding.code], isOwn: false });
      continue;
    }
    const codes = isOwn
      ? [finding.code]
      : violations.flatMap(({ code, otherWords }) =>
          cells.head && otherWords?.includes(word) ? code : [],
        );
    if (codes.length === 0) continue;
    const proposal = await propose(service, spot, [{ word, cells }], signal);
    const title = proposal.title + (finding.isTentative ? ' (one possibility)' : '');
    offer({ ...proposal, title }, { finding, codes, isOwn });
  }
  return fixes;
}

/** A correction that travels through a link, so it is plain JSON. */
export interface CorrectionRequest extends Correction {
  readonly uri: Uri;
  readonly sentence: number;
  /** Of the sentence's text when the link was made. */
  readonly hash: number;
}

export function requestFor({ file, placed }: Spot, correction: Correction): CorrectionRequest {
  return {
    uri: file.uri,
    sentence: placed.number,
    hash: hashText(placed.sentence.source),
    ...correction,
  };
}

export async function applyRequest(
  service: Service,
  { uri, sentence, hash, word, cells }: CorrectionRequest,
): Promise<ChangeResult> {
  const file = service.files.get(uri);
  const placed = file?.document.sentences[sentence - 1];
  if (!file?.isOpen || !placed || hashText(placed.sentence.source) !== hash)
    return { refusal: OUTDATED };
  const proposal = await propose(service, { file, placed }, [{ word, cells }]);
  const change = changeOf({ file, placed }, proposal.edits);
  return service.changes.commitOne(`“${proposal.title}”`, change, notesOn(proposal));
}

/** What the user should know once a proposal is applied. */
export function notesOn({ sideEffects, note }: Pick<Proposal, 'sideEffects' | 'note'>): string[] {
  return [sideEffects ? `To keep a tree, this also made ${sideEffects}.` : [], note ?? []].flat();
}
