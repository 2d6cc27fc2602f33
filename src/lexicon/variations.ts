import {
  universalPart,
  type Column,
  type Row,
  type Sentence,
  type SentenceWord,
} from '../conllu/sentence';
import { changedFeatures } from './feature-changes';
import type { Run } from './repeated-runs';

// The variation n-grams of Dickinson and Meurers (2003), with their rule that a word at a run's fringe says little.

type DifferingCells = Partial<Record<Column, string>>;

/** A word that is annotated otherwise at least as often, among the same words. */
export interface Variation {
  readonly word: number;
  /** Those that differ, with a head counted in the word's own sentence. */
  readonly cells: DifferingCells;
  /** The first and last word of the longest run that differs so. */
  readonly run: readonly [first: number, last: number];
  /** Its counterparts in the other sentences with that run. */
  readonly agreeing: readonly SentenceWord[];
  readonly differing: readonly SentenceWord[];
  /** The log odds against the word, roughly. */
  readonly score: number;
  /** Worth an underline, and not only a place in the queue. */
  readonly isStrong: boolean;
}

interface Counterpart extends SentenceWord {
  readonly run: Run;
  readonly cells: DifferingCells;
  /** Both heads are in the run. */
  readonly hasArc: boolean;
}

const TAGS = ['lemma', 'upos', 'xpos', 'feats'] as const;
/** Of words: a run this long is as good as a whole sentence. */
const LONG_RUN = 6;
const PENALTIES = { shortRun: 0.5, fringe: 1.5, punctuation: 3 };

export function variationsIn(sentence: Sentence, runs: readonly Run[]): Variation[] {
  const byWord = sentence.words.map((): Counterpart[] => []);
  for (const run of runs) {
    for (let word = Math.max(run.first, 1); word <= Math.min(run.last, byWord.length); word++)
      byWord[word - 1].push(compare(sentence, word, run));
  }
  return byWord.flatMap(
    (comparisons, index) => variationOf(sentence, index + 1, comparisons) ?? [],
  );
}

function compare({ words }: Sentence, word: number, run: Run): Counterpart {
  const { other, first, last, shift } = run;
  const [own, theirs] = [words[word - 1], other.words[word + shift - 1]];
  const isWhole = first === 0 && last > words.length;
  const inRun = (head: number): boolean =>
    head === 0 ? isWhole : head >= first && head <= Math.min(last, words.length);
  const head = theirs.head === '0' ? 0 : Number(theirs.head) - shift;
  const hasArc =
    inRun(Number(own.head)) && inRun(head) && own.deprel !== '_' && theirs.deprel !== '_';

  const cells: DifferingCells = {};
  if (word > first && word < last && own.form === theirs.form)
    for (const column of TAGS) if (differ(own, theirs, column)) cells[column] = theirs[column];
  if (hasArc && (String(head) !== own.head || theirs.deprel !== own.deprel))
    Object.assign(cells, { head: String(head), deprel: theirs.deprel });
  return { sentence: other, word: word + shift, run, cells, hasArc };
}

/** An empty cell is yet to be annotated, except for the FEATS of a word that has a UPOS. */
function differ(own: Row, theirs: Row, column: (typeof TAGS)[number]): boolean {
  const given = column === 'feats' ? 'upos' : column;
  if (own[column] === theirs[column] || own[given] === '_' || theirs[given] === '_') return false;
  return column !== 'feats' || changedFeatures(own.feats, theirs.feats).length > 0;
}

function variationOf(
  { words }: Sentence,
  word: number,
  comparisons: readonly Counterpart[],
): Variation | undefined {
  const groups = new Map<string, Counterpart[]>();
  for (const comparison of comparisons) {
    const key = Object.entries(comparison.cells).join();
    if (key && !groups.get(key)?.push(comparison)) groups.set(key, [comparison]);
  }
  if (groups.size === 0) return undefined;
  // A tie does not go by the order of counting, which depends on the edits made.
  const [[, differing]] = [...groups].sort(
    ([a, one], [b, other]) => other.length - one.length || (a < b ? -1 : 1),
  );
  const [{ cells }] = differing;
  const agreeing = comparisons.filter(
    (other) => Object.keys(other.cells).length === 0 && (other.hasArc || !cells.head),
  );
  if (differing.length <= agreeing.length) return undefined;

  const [{ first, last }] = differing
    .map(({ run }) => run)
    .sort((a, b) => b.last - b.first - (a.last - a.first) || a.first - b.first);
  const run = [Math.max(first, 1), Math.min(last, words.length)] as const;
  const isLong = run[1] - run[0] + 1 >= LONG_RUN || (first === 0 && last > words.length);
  const { head, deprel } = words[word - 1];
  const isPunctuation = universalPart(deprel) === 'punct';
  const isAtFringe =
    cells.head !== undefined &&
    [word, Number(head), Number(cells.head)].some((end) => end > 0 && [first, last].includes(end));
  const score =
    Math.log((differing.length + 0.5) / (agreeing.length + 0.5)) -
    (isLong ? 0 : PENALTIES.shortRun) -
    (isAtFringe ? PENALTIES.fringe : 0) -
    (isPunctuation ? PENALTIES.punctuation : 0);
  const isStrong = isLong && !isAtFringe && !isPunctuation;
  const [these, those] = [agreeing, differing].map((some) =>
    some.map(({ sentence, word }) => ({ sentence, word })),
  );
  return { word, cells, run, agreeing: these, differing: those, score, isStrong };
}
