import type { Row } from '../conllu/sentence';
import type { CountedColumn, Sameness } from '../lexicon/polls';
import type { Rival } from '../lexicon/rivals';
import type { CellDoubt } from './cell-doubts';
import { additionTo, countedEvidence, strengthOf } from './counted-evidence';
import type { Context, Detector, ModelTest } from './detector';
import type { Evidence, Finding } from './finding';
import type { Fit } from './judgement';
import { LEAST_FIX } from './linked-doubts';
import { headsFixedExpression } from './objections';
import { placeOfCells } from './place';
import { SMALLEST_BUDGET } from './thresholds';
import { ADDS_ERROR, describeProbability, SEEN } from './wording';

/** A column in which a word is judged by the other uses of its form, and perhaps by the tagger too. */
export interface ColumnKind extends Pick<Detector, 'code' | 'kind'> {
  readonly column: CountedColumn;
  /** What is amiss, to follow the form: "lacks Number=Plur". */
  fault(row: Row, value: string, verdict: 'expected' | 'possible'): string;
  /** Whether the validator accepts the word's cells. */
  isValid?(row: Row): boolean;
  readonly tagger?: TaggerPart;
}

/** `npm run experiment review` measures what its numbers are worth. */
interface TaggerPart {
  readonly assess: ModelTest<CellDoubt>['assess'];
  /** What it adds to the counts' log odds, from its surprisal at the cell and its rival's probability. */
  weigh(surprisal: number, probability: number): number;
  /** The log odds to start from where the counts do not agree with it. */
  readonly alone: number;
  /** What a word shares with the uses of its form that are shown as precedents. */
  readonly same: readonly Sameness[];
  /** Whether the counts' value includes the tagger's. By default they must be equal. */
  agrees?(row: Row, counted: string, preferred: string): boolean;
}

/** A cell has few values to choose among, and a word many arcs, so the same probability says less against it. */
const STRICTNESS = 0.5;
/** A tagger that disagrees with more of a column than this does not know the treebank's language. */
const MOST_ERRORS = 0.25;
/** Beyond this many nats, more surprisal is no more evidence; it only breaks ties. */
const GREATEST_SURPRISAL = 10;

export function columnDetector(kind: ColumnKind): Detector<CellDoubt> {
  const { code, column, tagger } = kind;
  const misfit = ({ judged, errors }: Fit): string | null =>
    errors <= Math.max(MOST_ERRORS * judged, SMALLEST_BUDGET)
      ? null
      : `The tagger disagrees with over a quarter of this treebank’s ${kind.kind}.`;
  return {
    code,
    kind: kind.kind,
    isCounting: true,
    model: tagger && { assess: tagger.assess, misfit },
    find(context, doubts, isWanted) {
      const { intact, layout, words } = context.placed.sentence;
      if (!intact || !layout.includes(column)) return [];
      return words.flatMap((row, index) => {
        const word = index + 1;
        const rival = context.counts?.rivalOf(row, column);
        const doubt = doubts.find((doubt) => doubt.word === word);
        if (!rival && !doubt) return [];
        const isPlain = rival?.isStrong || (doubt && isSure(context, kind, doubt));
        return (isPlain || isWanted(word)) && isOpen(context, word, [column])
          ? findingsOn(context, kind, row, rival, doubt)
          : [];
      });
    },
  };
}

function isSure(context: Context, kind: ColumnKind, doubt: CellDoubt): boolean {
  const { word, value, surprisal, probability, isForeign } = doubt;
  const { unlikelyBelow, sureAbove } = context.thresholds;
  const isUnlikely =
    Math.exp(-surprisal) < STRICTNESS * unlikelyBelow || cures(context, kind, word, value);
  return isUnlikely && probability >= sureAbove && !isForeign && context.verdicts.fits(kind.code);
}

/** Whether the value would take away an error of the validator that has no other easy cure. */
function cures(context: Context, kind: ColumnKind, word: number, value: string): boolean {
  const { sentence } = context.placed;
  const row = sentence.words[word - 1];
  return (
    kind.isValid?.(row) === false &&
    kind.isValid({ ...row, [kind.column]: value }) &&
    !headsFixedExpression(sentence, word)
  );
}

/** Whether a person gave the cells, and nobody has yet answered for them. */
export function isOpen(
  { placed: { sentence }, decisions }: Context,
  word: number,
  columns: readonly (CountedColumn | 'head')[],
): boolean {
  if (decisions.isSettled(sentence, word, columns)) return false;
  // A guessed lemma has no mark of its own.
  return (
    !columns.includes('lemma') || decisions.reviewedPart(sentence).words[word - 1].lemma !== '_'
  );
}

/** One where the counts and the tagger agree, and otherwise one for each that has a doubt. */
function findingsOn(
  context: Context,
  kind: ColumnKind,
  row: Row,
  rival: Rival | undefined,
  doubt: CellDoubt | undefined,
): Finding[] {
  const { tagger } = kind;
  const counted = rival && countedFinding(context, kind, row, rival);
  if (!doubt || !tagger) return counted ? [counted] : [];

  const { surprisal, probability, value } = doubt;
  const logOdds =
    tagger.weigh(Math.min(surprisal, GREATEST_SURPRISAL), probability) + 1e-4 * surprisal;
  const preferred = taggersFinding(context, kind, row, doubt, tagger.alone + logOdds);
  if (!counted) return [preferred];
  if (!(rival.value === value || tagger.agrees?.(row, rival.value, value)))
    return [preferred, counted];
  const joint = rival.value === value ? withCounts(preferred, counted) : counted;
  const signs = { ...preferred.signs, ...counted.signs, ...strengthOf(rival.score + logOdds) };
  return [{ ...joint, signs, isPlain: preferred.isPlain || counted.isPlain }];
}

function countedFinding(context: Context, kind: ColumnKind, row: Row, rival: Rival): Finding {
  const { value, score, isStrong, votes } = rival;
  const counts = countedEvidence(row, rival);
  const finding = suggestion(context, kind, row, value, counts, 2 * votes.rival > votes.total);
  return {
    ...finding,
    message: `${finding.message}. ${counts.notes[0]}`,
    signs: { ...finding.signs, ...strengthOf(score) },
    isPlain: isStrong,
  };
}

function taggersFinding(
  context: Context,
  kind: ColumnKind,
  row: Row,
  doubt: CellDoubt,
  logOdds: number,
): Finding {
  const { value, surprisal, probability, isForeign } = doubt;
  const notes = context.judgement?.seen ? [SEEN] : [];
  const evidence = {
    annotated: { text: row[kind.column], probability: describeProbability(Math.exp(-surprisal)) },
    suggested: { text: value, probability: describeProbability(probability) },
    notes,
    electorate: { form: row.form, same: kind.tagger?.same ?? [] },
  };
  const finding = suggestion(context, kind, row, value, evidence, probability >= LEAST_FIX);
  return {
    ...finding,
    message: [finding.message, ...notes].join('. '),
    signs: { ...finding.signs, ...strengthOf(logOdds), tagger: 1, foreign: Number(isForeign) },
    isPlain: isSure(context, kind, doubt),
  };
}

function withCounts(preferred: Finding, { evidence }: Finding): Finding {
  const { notes = [], electorate } = evidence ?? {};
  return {
    ...preferred,
    message: `${preferred.message}. ${notes[0]}`,
    evidence: preferred.evidence && {
      ...preferred.evidence,
      notes: [...new Set([...notes, ...preferred.evidence.notes])],
      electorate,
    },
  };
}

/** @param isLikely Its source gives the value more than all the others together. */
function suggestion(
  context: Context,
  kind: ColumnKind,
  row: Row,
  value: string,
  evidence: Evidence,
  isLikely: boolean,
): Finding {
  const { code, column, isValid } = kind;
  const addsError = isValid?.(row) === true && !isValid({ ...row, [column]: value });
  const isTentative = !isLikely || addsError;
  return {
    ...placeOfCells(context.placed, row, [column]),
    code,
    severity: 'warning',
    message: `‘${row.form}’ ${kind.fault(row, value, isTentative ? 'possible' : 'expected')}`,
    columns: [column],
    cells: { [column]: value },
    signs: {
      cure: Number(cures(context, kind, Number(row.id), value)),
      ...(column === 'feats' && additionTo(row, value)),
    },
    evidence: addsError ? { ...evidence, notes: [...evidence.notes, ADDS_ERROR] } : evidence,
    isTentative,
  };
}
