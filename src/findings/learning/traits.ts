import { universalPart, type Column, type Row, type Sentence } from '../../conllu/sentence';
import { textHashOf } from '../../decisions/fingerprint';
import { hashText } from '../../trees/random';
import { nameConstruction } from '../construction';
import type { Cells, Finding, Kinship } from '../finding';

/**
 * How far each trait may be expected to move the log odds of an error, as a variance. A narrow trait
 * is met seldom, so it must learn quickly.
 */
const TRAITS = {
  kind: 1,
  upos: 1,
  cell: 1,
  found: 1,
  foundWithUpos: 1,
  moveWithUpos: 1,
  expected: 1,
  expectedWithUpos: 1,
  change: 1,
  whole: 1,
  place: 1,
  form: 3,
  foundWithLemma: 3,
  moveWithLemma: 3,
  headLemma: 3,
  sentence: 8,
};
const NAMES = Object.keys(TRAITS) as (keyof typeof TRAITS)[];

/** In the order of a `Kinship`'s traits. */
export const VARIANCES: readonly number[] = Object.values(TRAITS);

/** Traits are hashed to small integers, which take no memory of their own and are quick to look up. */
const HASHES = 2 ** 30;

/** What a finding asks about a word, as a line of the review file can tell it again. */
export interface WordQuestion {
  readonly code: string;
  readonly word: number;
  readonly columns: readonly Column[];
  /** The doubted cells, if the sentence no longer has them. */
  readonly before?: Cells;
  /** What is suggested. */
  readonly cells?: Cells;
}

/** Only what is ranked can be learned about. */
export function withKinship(sentence: Sentence, finding: Finding): Finding {
  const { code, word, columns, cells, prior } = finding;
  return word && columns?.length && prior !== undefined
    ? { ...finding, kinship: kinshipOf(sentence, { code, word, columns, cells }) }
    : finding;
}

/** What a question has in common with others, whichever columns it is about. */
export function kinshipOf(sentence: Sentence, question: WordQuestion): Kinship {
  const { code, word, columns, before = {}, cells } = question;
  const { words } = sentence;
  const cell = (column: Column): string => before[column] ?? words[word - 1][column];
  const contrastIn = (column: Column): string[] =>
    contrast(column, cell(column), cells ? (cells[column] ?? cell(column)) : '_');
  // A tag that is doubted with an arc does not part it from the other arcs.
  const isOfArc = columns.includes('head') || columns.includes('deprel');
  const doubted = isOfArc ? 'deprel' : columns[0];
  const [found, expected] = contrastIn(doubted);

  const [upos, headNumber] = [cell('upos'), Number(cell('head'))];
  const head = headNumber > 0 ? words.at(headNumber - 1) : undefined;
  const moves = cells?.head !== undefined && cells.head !== cell('head');
  const lemma = lemmaOf({ form: cell('form'), lemma: cell('lemma') });
  const traits: Record<keyof typeof TRAITS, unknown[]> = {
    kind: [],
    upos: [upos],
    cell: [cell(doubted)],
    found: [found],
    foundWithUpos: [found, upos],
    moveWithUpos: [found, moves, upos],
    expected: [expected],
    expectedWithUpos: [expected, upos],
    change: [found, expected],
    whole: [found, expected, moves, upos],
    place: [found, universalPart(cell('deprel')), head?.upos, headNumber < word],
    form: [found, cell('form').toLowerCase()],
    foundWithLemma: [found, lemma],
    moveWithLemma: [found, moves, lemma],
    headLemma: [found, head && lemmaOf(head)],
    sentence: [textHashOf(sentence)],
  };
  return {
    construction: nameConstruction(
      { ...words[word - 1], ...before },
      { column: doubted, found, expected, moves },
    ),
    traits: NAMES.map((name) => hashText([code, name, ...traits[name]].join('\t')) % HASHES),
  };
}

function lemmaOf({ form, lemma }: Pick<Row, 'form' | 'lemma'>): string {
  return lemma === '_' ? form.toLowerCase() : lemma;
}

/** Two values of a cell, cut down to what other words with the same fault would share. */
function contrast(column: Column, found: string, expected: string): string[] {
  const pair = [found, expected];
  if (column === 'deprel') {
    const universals = pair.map(universalPart);
    return universals[0] === universals[1] && found !== expected ? pair : universals;
  }
  if (column === 'feats') {
    const sets = pair.map((feats) => feats.split('|'));
    return sets.map(
      (own, side) => own.filter((feature) => !sets[1 - side].includes(feature)).join('|') || '_',
    );
  }
  if (column !== 'lemma') return pair;
  if (found.toLowerCase() === expected.toLowerCase())
    return pair.map((lemma) => (lemma === lemma.toLowerCase() ? 'lower case' : 'capitals'));
  let shared = 0;
  while (shared < found.length && found[shared] === expected[shared]) shared++;
  return shared === 0 ? pair : pair.map((lemma) => `-${lemma.slice(shared)}`);
}
