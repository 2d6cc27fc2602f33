import { universalPart, type Sentence } from '../../conllu/sentence';
import { guidelineUrl, UNIVERSAL_RELATIONS } from '../../conllu/vocabulary';
import { leadOf } from '../../findings/chance';
import { listed } from '../../findings/counted-evidence';
import { RANKING_DETECTORS } from '../../findings/detectors';
import { UNLIKELY_ATTACHMENT } from '../../findings/detectors/attachments';
import { byScore, type Finding, type Possibility } from '../../findings/finding';
import type { Correction } from '../../findings/proposal';
import { labelFor } from '../../findings/relation-usage';
import { describeArc, describeProbability, nameWord } from '../../findings/wording';
import type { Uri } from '../../host/uri';
import type { Inspection, Reading } from '../../inference/inspection';
import { agree, annotatedArcs } from '../../inference/labelled-marginals';
import { hashText } from '../../trees/random';
import type { ChangeResult } from '../changes/commit';
import { notesOn, propose } from '../changes/proposals';
import { changeOf, OUTDATED } from '../changes/transaction';
import { asMarkdown } from '../escape-markdown';
import type { Spot } from '../state/treebank';
import type { Workspace } from '../workspace';

/** A doubt with less, that could not be underlined, is left to the review. */
const LEAST_CHANCE = 0.1;
const MOST_READINGS = 4;
const LEAST_READING = 0.005;
const TABLE_HEAD = ['| | | |', '|--:|:--|:--|'];
const AS_ANNOTATED = 'as annotated';

/**
 * A word's arc in words, and its likeliest readings, as Markdown.
 * @param linkTo The address that applies a correction.
 */
export async function hoverOn(
  workspace: Workspace,
  spot: Spot & { readonly word: number },
  linkTo: (request: CorrectionRequest) => string,
  signal: AbortSignal,
): Promise<string> {
  const learner = workspace.learned.of(spot.file.treebank);
  const { severities } = workspace.settings.of(spot.file);
  const doubts = workspace.findings
    .candidates(spot.file, spot.placed, 'review', RANKING_DETECTORS)
    .filter((one) => one.word === spot.word && severities[one.code] !== 'off')
    .map((one) => ({ ...one, ...learner.outlookOf(one) }))
    .filter((one) => (one.isPlain || one.chance >= LEAST_CHANCE) && !learner.isQuiet(one));
  // The readings are the present parser's, so another source's suggestion needs a table of its own.
  const ofArc = doubts.find(
    ({ code, signs }) =>
      code === UNLIKELY_ATTACHMENT && (signs?.parser ?? signs?.punctuation) && !signs.overruled,
  );
  const paragraphs = [
    ofArc ? headingOf(ofArc) : [],
    inWords(spot.placed.sentence, spot.word),
  ].flat();
  const outcome = await workspace.inspections.of(spot, signal);
  if (outcome && 'skipped' in outcome) {
    paragraphs.push(
      asMarkdown(
        outcome.failed ? outcome.skipped : `This sentence is not analysed. ${outcome.skipped}`,
      ),
    );
  } else if (outcome) {
    const notes = [
      outcome.result.seen
        ? 'The model has seen this sentence, so it partly remembers this annotation.'
        : [],
      workspace.judgements.verdictsOf(spot.file).poorFit ?? [],
    ].flat();
    paragraphs.push(
      await readingsTable(workspace, spot, outcome.result, ofArc, linkTo, signal),
      ...notes.map((note) => `*${asMarkdown(note)}*`),
    );
  }
  // The likeliest error leads, and an arc that is in no doubt comes last.
  const ofDoubts = doubts
    .sort(byScore)
    .flatMap((doubt) => (doubt === ofArc ? paragraphs : cellTable(spot, doubt, linkTo)));
  return ofDoubts.concat(ofArc ? [] : paragraphs).join('\n\n');
}

function headingOf({ columns = [], chance = 0 }: Finding): string {
  return `**${leadOf(chance)}** in ${listed(columns.map((column) => column.toUpperCase()))}.`;
}

/** For a doubt that is not the parser's, the annotation beside the suggestion. */
function cellTable(
  spot: Spot & { readonly word: number },
  finding: Finding,
  linkTo: (request: CorrectionRequest) => string,
): string[] {
  const { cells, moved, evidence } = finding;
  if (!cells || !evidence?.suggested) return [];
  const link = `[Apply](${linkTo(requestFor(spot, { word: spot.word, cells, moved }))} "Make this the annotation")`;
  const rows = [tableRow(evidence.suggested, link), tableRow(evidence.annotated, AS_ANNOTATED)];
  return [headingOf(finding), [...TABLE_HEAD, ...rows].join('\n')];
}

function tableRow({ probability, text }: Possibility, action: string): string {
  return `| ${asMarkdown(probability)} | &ensp;${asMarkdown(text)}&ensp; | ${action} |`;
}

/** "knife is the nominal modifier (nmod) of ‘bread’." */
function inWords(sentence: Sentence, word: number): string {
  const form = `**${asMarkdown(sentence.words[word - 1].form)}**`;
  const arc = annotatedArcs(sentence).find((annotated) => annotated.word === word);
  if (!arc) return `${form} has no head.`;
  if (arc.head === 0) return `${form} is the root of the sentence.`;

  const universal = universalPart(arc.deprel ?? '');
  const name = UNIVERSAL_RELATIONS.get(universal);
  const label = asMarkdown(arc.deprel ?? 'a dependent');
  const relation = name
    ? `the ${name} ([${label}](${guidelineUrl('relation', universal)}))`
    : label;
  return `${form} is ${relation} of ${asMarkdown(nameWord(sentence, arc.head))}.`;
}

async function readingsTable(
  workspace: Workspace,
  spot: Spot & { readonly word: number },
  { words, exact, samples }: Inspection,
  doubt: Finding | undefined,
  linkTo: (request: CorrectionRequest) => string,
  signal: AbortSignal,
): Promise<string> {
  const { word, file, placed } = spot;
  const { annotated, readings } = words[word - 1];
  const isAnnotated = (reading: Reading): boolean =>
    !!annotated &&
    agree(reading, annotated) &&
    (annotated.deprel !== null || reading.deprel === null);
  const others = readings
    .filter((reading) => reading.probability >= LEAST_READING && !isAnnotated(reading))
    .slice(0, MOST_READINGS - 1);

  const rows = annotated ? [{ reading: annotated, action: AS_ANNOTATED }] : [];
  for (const reading of others) {
    const { head } = reading;
    const deprel = labelFor(placed.sentence, { ...reading, word }, file.treebank.conventions.usage);
    const cells = { head: String(head), deprel };
    const isSuggested = doubt?.cells?.head === cells.head && doubt.cells.deprel === deprel;
    const correction: Correction = isSuggested
      ? { word, cells: { ...doubt.cells }, moved: doubt.moved }
      : { word, cells };
    const { upos } = correction.cells;
    const { sideEffects } = await propose(workspace, spot, [correction], signal);
    const link = `[Apply](${linkTo(requestFor(spot, correction))} "Make this the annotation")`;
    rows.push({
      reading: { ...reading, deprel: reading.deprel && deprel },
      action:
        link +
        asMarkdown(
          [upos && `, and tag it ${upos}`, sideEffects && `, and make ${sideEffects}`].join(''),
        ),
    });
  }
  const lines = rows
    .sort((a, b) => b.reading.probability - a.reading.probability)
    .map(({ reading, action }) => {
      const probability = describeProbability(reading.probability, exact ? null : samples.count);
      return tableRow({ probability, text: describeArc(placed.sentence, reading) }, action);
    });
  return [...TABLE_HEAD, ...lines].join('\n');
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
  workspace: Workspace,
  { uri, sentence, hash, ...correction }: CorrectionRequest,
): Promise<ChangeResult> {
  const file = workspace.files.get(uri);
  const placed = file?.document.sentences[sentence - 1];
  if (!file?.isOpen || !placed || hashText(placed.sentence.source) !== hash)
    return { refusal: OUTDATED };
  const proposal = await propose(workspace, { file, placed }, [correction]);
  const change = changeOf({ file, placed }, proposal.edits);
  return workspace.changes.commitOne(`“${proposal.title}”`, change, notesOn(proposal));
}
