import type { Row } from '../conllu/sentence';
import type { CountedColumn, Sameness } from '../lexicon/polls';
import type { Rival } from '../lexicon/rivals';
import { LEAST_FIX } from './arc-doubts';
import type { CellDoubt } from './cell-doubts';
import { countedEvidence, queueScore } from './counted-evidence';
import { isQueue, type Context, type Detector, type ModelTest } from './detector';
import { byScore, type Finding } from './finding';
import type { Fit } from './judgement';
import { placeOfCells } from './place';
import { SMALLEST_BUDGET, type Thresholds } from './thresholds';
import { ADDS_ERROR, describeProbability } from './wording';

/** A column in which a word is judged by the other uses of its form, and perhaps by the tagger too. */
export interface ColumnKind extends Pick<Detector, 'code' | 'kind'> {
  readonly column: CountedColumn;
  /** What is amiss, to follow the form: "lacks Number=Plur". */
  fault(row: Row, value: string, verdict: 'expected' | 'possible'): string;
  /** Whether the validator would object to the value, and does not to the cell as it is. */
  addsError?(row: Row, value: string): boolean;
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
  /** The tagger's case, to follow the form. */
  claim(row: Row, value: string, belief: Belief): string;
  /** Whether the counts' value includes the tagger's. By default they must be equal. */
  agrees?(row: Row, counted: string, preferred: string): boolean;
}

/** The chances of both sides, in words. */
export interface Belief {
  readonly own: string;
  readonly rival: string;
  readonly isTentative: boolean;
}

/** "VERB is likelier (99%)" */
export function describeRival(value: string, { rival, isTentative }: Belief): string {
  return isTentative ? `it could also be ${value} (${rival})` : `${value} is likelier (${rival})`;
}

/** A cell has few values to choose among, and a word many arcs, so the same probability says less against it. */
const STRICTNESS = 0.5;
/** A tagger that disagrees with more of a column than this does not know the treebank's language. */
const MOST_ERRORS = 0.25;
/** Beyond this many nats, more surprisal is no more evidence; it only breaks ties. */
const GREATEST_SURPRISAL = 10;

export function columnDetector(kind: ColumnKind): Detector<CellDoubt> {
  const { code, column, tagger } = kind;
  const misfit = (fit: Fit): string | null =>
    fits(fit) ? null : `The tagger disagrees with over a quarter of this treebank’s ${kind.kind}.`;
  return {
    code,
    kind: kind.kind,
    isCounting: true,
    model: tagger && { assess: tagger.assess, isUnlikely, misfit },
    find(context, doubts) {
      const { intact, layout, words } = context.placed.sentence;
      if (!intact || !layout.includes(column)) return [];
      return words.flatMap((row, index) => {
        const word = index + 1;
        const rival = context.counts?.rivalOf(row, column);
        const doubt = doubts.find((doubt) => doubt.word === word);
        if (!rival && !doubt) return [];
        const [finding] = findingsOn(context, kind, word, rival, doubt).sort(byScore);
        return finding && isOpen(context, word, [column]) ? finding : [];
      });
    },
  };
}

function fits({ judged, errors }: Fit): boolean {
  return errors <= Math.max(MOST_ERRORS * judged, SMALLEST_BUDGET);
}

function isUnlikely(
  { surprisal, probability, isForeign }: CellDoubt,
  { unlikelyBelow, sureAbove }: Thresholds,
): boolean {
  const isSure = Math.exp(-surprisal) < STRICTNESS * unlikelyBelow && probability >= sureAbove;
  return isSure && !isForeign;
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
  word: number,
  rival: Rival | undefined,
  doubt: CellDoubt | undefined,
): Finding[] {
  const row = context.placed.sentence.words[word - 1];
  const { tagger } = kind;
  const counted = rival && countedFinding(context, kind, row, rival);
  const ifCounted = counted && (isQueue(context) || rival.isStrong) ? [counted] : [];
  if (!doubt || !tagger) return ifCounted;
  const isSure = isUnlikely(doubt, context.thresholds);
  if (!isQueue(context) && !isSure && !rival?.isStrong) return [];

  const { surprisal, probability, value } = doubt;
  const logOdds =
    tagger.weigh(Math.min(surprisal, GREATEST_SURPRISAL), probability) + 1e-4 * surprisal;
  const preferred = taggersFinding(context, kind, tagger, row, doubt);
  // It is the surprisal that earns an underline from the model's share of the budget.
  const strength = isSure ? { surprisal } : {};
  if (!counted || !(rival.value === value || tagger.agrees?.(row, rival.value, value))) {
    // A finding of a tagger that does not fit is dropped later, and must not displace the counts' own.
    if (counted && !fits(context.fitOf(kind.code))) return ifCounted;
    const alone = { ...preferred, ...strength, score: queueScore(tagger.alone + logOdds) };
    return isQueue(context) || isSure ? [alone, ...ifCounted] : ifCounted;
  }
  const joint = rival.value === value ? withCounts(preferred, counted) : counted;
  return [{ ...joint, ...strength, score: queueScore(rival.score + logOdds) }];
}

function countedFinding(context: Context, kind: ColumnKind, row: Row, rival: Rival): Finding {
  const { value, score, isStrong, votes } = rival;
  const evidence = countedEvidence(row, rival);
  const objections = kind.addsError?.(row, value) ? [ADDS_ERROR] : [];
  const isTentative = 2 * votes.rival <= votes.total || objections.length > 0;
  const fault = kind.fault(row, value, isTentative ? 'possible' : 'expected');
  return {
    ...suggestion(context, kind, row, value),
    message: `‘${row.form}’ ${fault}. ${evidence.notes[0]}`,
    score: queueScore(score),
    support: { score, isStrong },
    evidence: { ...evidence, notes: [...evidence.notes, ...objections] },
    isTentative,
  };
}

function taggersFinding(
  context: Context,
  kind: ColumnKind,
  { claim, same }: TaggerPart,
  row: Row,
  { value, surprisal, probability }: CellDoubt,
): Finding {
  const [own, rival] = [Math.exp(-surprisal), probability].map((one) => describeProbability(one));
  const objections = kind.addsError?.(row, value) ? [ADDS_ERROR] : [];
  const isTentative = probability < LEAST_FIX || objections.length > 0;
  const notes = context.judgement?.seen ? ['The model was trained on this sentence'] : [];
  return {
    ...suggestion(context, kind, row, value),
    message: [`‘${row.form}’ ${claim(row, value, { own, rival, isTentative })}`, ...notes].join(
      '. ',
    ),
    evidence: {
      annotated: { text: row[kind.column], probability: own },
      suggested: { text: value, probability: rival },
      notes: [...objections, ...notes],
      electorate: { form: row.form, same },
    },
    isTentative,
  };
}

function withCounts(preferred: Finding, { support, evidence }: Finding): Finding {
  const { notes = [], electorate } = evidence ?? {};
  return {
    ...preferred,
    message: `${preferred.message}. ${notes[0]}`,
    support,
    evidence: preferred.evidence && {
      ...preferred.evidence,
      notes: [...new Set([...notes, ...preferred.evidence.notes])],
      electorate,
    },
  };
}

function suggestion(
  { placed }: Context,
  { code, column }: ColumnKind,
  row: Row,
  value: string,
): Omit<Finding, 'message'> {
  return {
    ...placeOfCells(placed, row, [column]),
    code,
    severity: 'warning',
    columns: [column],
    cells: { [column]: value },
  };
}
