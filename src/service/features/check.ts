import type { Detector } from '../../findings/detector';
import { DETECTORS, RANKING_DETECTORS } from '../../findings/detectors';
import {
  attachments,
  UNCERTAIN_ATTACHMENT,
  UNLIKELY_ATTACHMENT,
} from '../../findings/detectors/attachments';
import { byScore, type Finding } from '../../findings/finding';
import { counted } from '../../findings/wording';
import { distinctSentences, worthReviewing, type FileFinding } from '../ranked';
import type { Baseline } from '../since/baseline';
import { sieveFor, type Sieve } from '../since/sieve';
import type { Demand } from '../state/scheduler';
import type { Treebank, TreebankFile } from '../state/treebank';
import { TreebankValidator } from '../validator';
import type { Workspace } from '../workspace';

/** What a plain `check` runs. The validator is no detector, since it reads across sentences. */
export const KINDS = [
  'format',
  ...new Set(DETECTORS.flatMap(({ kind }) => (kind === 'skipped' ? [] : kind))),
];

export interface CheckOptions extends Pick<Demand, 'signal' | 'onProgress'> {
  readonly kinds?: readonly string[];
  /** Ranks this many words of the one kind, or else attachments, whatever the thresholds and the budget. */
  readonly top?: number;
  /** Leaves out the findings that it had. */
  readonly baseline?: Baseline;
}

export interface Checked {
  /** In the order in which they are best read. */
  readonly findings: FileFinding[];
  /** Only with `top`: the most suspicious first. */
  readonly top: FileFinding[];
  /** On what was checked, and what was left out. */
  readonly notes: string[];
}

/** Every finding of a treebank that is held in memory. Of the model's, a sentence present twice has one. */
export async function checkTreebank(
  workspace: Workspace,
  treebank: Treebank,
  options: CheckOptions = {},
): Promise<Checked> {
  const { kinds = KINDS, top, signal, onProgress } = options;
  const files = treebank.orderedFiles;
  const detectors = DETECTORS.filter(({ kind }) => kinds.includes(kind));
  const ranking = RANKING_DETECTORS.filter(({ kind }) => kinds.includes(kind));
  const asked = top !== undefined && ranking.includes(attachments) ? [attachments] : ranking;
  const needingModel = asked.filter(({ model }) => model);
  const notes = new Set<string>();
  for (const file of files) await workspace.reviews.load(file);
  await treebank.conventions.counted();

  const [ofText] = await Promise.all([
    textFindings(
      workspace,
      files,
      detectors.filter((detector) => !ranking.includes(detector)),
      options,
      notes,
    ),
    needingModel.length > 0 &&
      workspace.scheduler.finish(treebank, {
        codes: needingModel.map(({ code }) => code),
        doubtBelow: top !== undefined && asked.includes(attachments) ? Infinity : undefined,
        signal,
        onProgress,
      }),
  ]);
  const sift = await sieveFor(workspace, files, detectors, options);
  if (files.length === 0 || asked.length === 0)
    return { findings: sift(ofText), top: [], notes: [...notes] };
  if (top !== undefined) {
    const ranked = mostSuspicious(workspace, treebank, asked, top, notes, sift);
    return { findings: sift(ofText), top: ranked, notes: [...notes] };
  }

  for (const note of workspace.learned.notesOn(treebank, asked)) notes.add(note);
  const underlined = marked(workspace, treebank, asked);
  const others = asked.flatMap((detector) =>
    detector === attachments ? [] : underlined.filter(({ code }) => code === detector.code),
  );
  const ofArcs = asked.includes(attachments)
    ? attachmentFindings(workspace, treebank, underlined, notes)
    : [];
  // Attachments alone are a ranking. Among other findings, they are read along with the file.
  const order = new Map(files.map((file, index) => [file, index]));
  const inFileOrder = (a: FileFinding, b: FileFinding): number =>
    (order.get(a.file) ?? 0) - (order.get(b.file) ?? 0) || a.line - b.line;
  const first = kinds.length === 1 ? ofArcs : ofText.concat(ofArcs).sort(inFileOrder);
  return { findings: sift(first.concat(others)), top: [], notes: [...notes] };
}

async function textFindings(
  workspace: Workspace,
  files: readonly TreebankFile[],
  detectors: readonly Detector[],
  { kinds = KINDS, baseline }: CheckOptions,
  notes: Set<string>,
): Promise<FileFinding[]> {
  const validator =
    kinds.includes('format') && new TreebankValidator(await workspace.validation.options(files[0]));
  const found: FileFinding[] = [];
  for (const file of files) {
    const add = (findings: readonly Finding[]): void =>
      findings.forEach((finding) => found.push({ ...finding, file }));
    if (validator) {
      const name = workspace.host.files.describe(file.uri);
      const wasUd = baseline?.novelty().wasUd(file.uri);
      for await (const violations of validator.violationsIn(name, file.document.blocks, wasUd))
        add(violations);
    }
    const rules = kinds.includes('rules') ? await workspace.rules.check(file) : undefined;
    if (rules?.failure) throw rules.failure;
    for (const { message } of rules?.remarks ?? []) notes.add(message);
    add(
      workspace.findings
        .marked(file, file.document.sentences, detectors)
        .sort((a, b) => a.line - b.line),
    );
  }
  const byName = new Map(files.map((file) => [workspace.host.files.describe(file.uri), file]));
  for (const [name, violation] of validator ? validator.end() : [])
    found.push({ ...violation, file: byName.get(name) as TreebankFile });
  for (const description of validator ? validator.coverage : []) notes.add(description);
  return found;
}

function marked(
  { findings }: Workspace,
  treebank: Treebank,
  detectors: readonly Detector[],
): FileFinding[] {
  return distinctSentences(treebank)
    .flatMap(([file, sentences]) =>
      findings.marked(file, sentences, detectors).map((finding) => ({ ...finding, file })),
    )
    .sort(byScore);
}

/** What the editor underlines. With an adapted model, the rest of the review queue is there too, as information. */
function attachmentFindings(
  workspace: Workspace,
  treebank: Treebank,
  underlined: readonly FileFinding[],
  notes: Set<string>,
): FileFinding[] {
  const [file] = treebank.orderedFiles;
  const { poorFit, overBudget } = workspace.judgements.verdictsOf(file);
  const isAdapted = workspace.judgements.isAdapted(file);
  if (poorFit && !isAdapted)
    return [
      {
        file,
        line: 0,
        sentence: 1,
        code: 'poor-fit',
        severity: 'info',
        message: `${poorFit} Try --adapt.`,
      },
    ];
  if (poorFit) notes.add(poorFit);
  if (overBudget > 0)
    notes.add(
      `${counted(overBudget, 'unlikely attachment')} over the budget went unlisted; --top shows them.`,
    );

  const placeOf = ({ file, line }: FileFinding): string => `${line} ${file.uri}`;
  const byPlace = new Map(
    underlined
      .filter(({ code }) => code === UNLIKELY_ATTACHMENT || code === UNCERTAIN_ATTACHMENT)
      .map((finding) => [placeOf(finding), finding]),
  );
  const index = workspace.findings.index('review', [attachments]);
  const queue = isAdapted ? worthReviewing(workspace, treebank, index, { isBudgeted: true }) : [];
  index.dispose();
  const misreadingOf = ({ file, sentence, word, tangle = word }: FileFinding): string =>
    `${sentence} ${tangle} ${file.uri}`;
  const warned = new Set(
    underlined.filter(({ code }) => code === UNLIKELY_ATTACHMENT).map(misreadingOf),
  );
  for (const { file, finding, score } of queue) {
    const queued = { ...finding, file, score };
    if (!warned.has(misreadingOf(queued)))
      byPlace.set(placeOf(queued), { ...queued, severity: 'info' });
  }
  return [...byPlace.values()].sort(byScore);
}

function mostSuspicious(
  { findings, judgements, learned }: Workspace,
  treebank: Treebank,
  detectors: readonly Detector[],
  count: number,
  notes: Set<string>,
  sift: Sieve,
): FileFinding[] {
  const [first] = treebank.orderedFiles;
  if (judgements.verdictsOf(first).poorFit && !judgements.isAdapted(first))
    notes.add('The model fits this treebank badly, so its ranking means little. Try --adapt.');
  const learner = learned.of(treebank);
  let best: FileFinding[] = [];
  for (const [file, sentences] of distinctSentences(treebank)) {
    for (const placed of sentences) {
      const queued =
        learner.lessons.length > 0 ? findings.candidates(file, placed, 'review', detectors) : [];
      for (const finding of findings.candidates(file, placed, 'all', detectors)) {
        const { word, score = 0 } = finding;
        // A word that nothing speaks against does not rise for being near an error.
        const ceiling = queued.some((other) => other.word === word) ? Infinity : score;
        best.push({ ...finding, file, score: Math.min(learner.scoreOf(finding) ?? 0, ceiling) });
      }
      // Every word has a finding here, so the losers go as they come.
      if (best.length > 2 * count + 1000) best = sift(best).sort(byScore).slice(0, count);
    }
  }
  return sift(best).sort(byScore).slice(0, count);
}
