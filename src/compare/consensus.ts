import { applyEdits, setCells, type TextEdit } from '../conllu/edits';
import { readSentence } from '../conllu/read';
import type { Row, Sentence } from '../conllu/sentence';
import { CODES } from '../conllu/validation';
import { checkSentence } from '../conllu/validation/check-sentence';
import type { Ballot } from './annotations';
import { bestOf } from './best';
import { graphsFor } from './graphs';
import { withMajorityArcs, withMajorityCells } from './majority';
import { groupBy } from './matching';
import { refusalOfCell, rowChanges, type WordCells } from './taking';
import { cellsOf, supportFor, valueOf, type Poll, type Vote } from './votes';

export interface Consensus {
  /** One for each poll, but none for a DEPS that cannot be written. An arc that no tree has room for is `_`. */
  readonly changes: readonly WordCells[];
  /** Whether they bring an error that no annotator has, and no other choice of their cells was found. */
  readonly addsErrors: boolean;
}

/**
 * Values for some polls of a sentence. They are the majority's, unless majorities exclude each other, as
 * two objects of one verb do. Then each annotator's version is brought as near to the majority as it can
 * come, word by word, without a new error, and the one with the most votes wins.
 */
export function consensusOn(ballot: Ballot, polls: readonly Poll[]): Consensus {
  const { sentence } = ballot.placed;
  const byWord = groupBy(polls, ({ word }) => String(word));
  const pollsOn = (at: number): Poll[] => byWord.get(String(at + 1)) ?? [];
  const majority = withMajorityArcs(ballot, polls).map((row, at) =>
    withMajorityCells(ballot, pollsOn(at), row),
  );
  const known = new Set(ballot.versions.flatMap(({ placed }) => errorsOf(placed.sentence)));
  const isValid = (changes: readonly WordCells[]): boolean =>
    errorsOf(withCells(sentence, changes)).every((error) => known.has(error));
  const validChanges = (words: readonly Row[]): WordCells[] | undefined =>
    waysToWrite(ballot, polls, words).find(isValid);

  const approach = (version: Sentence): Row[] | undefined => {
    let words = sentence.words.map((row, at): Row => {
      const own = pollsOn(at).map(({ aspect }) =>
        cellsOf(aspect, valueOf(version.words[at], aspect)),
      );
      return Object.assign({ ...row }, ...own);
    });
    if (!validChanges(words)) return undefined;
    const tryWord = (at: number, row: Row): boolean => {
      const isSame = pollsOn(at).every(
        ({ aspect }) => aspect === 'deps' || valueOf(row, aspect) === valueOf(words[at], aspect),
      );
      if (isSame || !validChanges(words.with(at, row))) return false;
      words = words.with(at, row);
      return true;
    };
    // One word's new arc can make room for another's.
    while (majority.filter((row, at) => tryWord(at, row)).length > 0);
    words.forEach((row, at) => {
      const rest = pollsOn(at).filter(({ aspect }) => aspect !== 'upos');
      tryWord(at, withMajorityCells(ballot, rest, row));
    });
    return words;
  };
  const nearest = (): WordCells[] | undefined => {
    const found = ballot.versions.map(({ placed }) => approach(placed.sentence));
    const words = bestOf(
      found.filter((one) => one !== undefined),
      (one) => supportFor(one, polls),
    );
    return words && validChanges(words);
  };

  const isOpen = polls.some(
    ({ word, aspect }) => aspect === 'arc' && majority[word - 1].head === '_',
  );
  const changes = isOpen ? undefined : (validChanges(majority) ?? nearest());
  return {
    changes: changes ?? waysToWrite(ballot, polls, majority)[0],
    addsErrors: !isOpen && !changes,
  };
}

/** The polls' cells as these words have them, with each DEPS column that suits them. Never none. */
function waysToWrite(ballot: Ballot, polls: readonly Poll[], words: readonly Row[]): WordCells[][] {
  const graphs = polls.some(({ aspect }) => aspect === 'deps') ? graphsFor(ballot, words) : [];
  return (graphs.length > 0 ? graphs : [undefined]).map((graph) =>
    polls.flatMap(({ word, aspect }) => {
      const value = aspect === 'deps' ? graph?.[word - 1] : valueOf(words[word - 1], aspect);
      return value === undefined ? [] : { word, cells: cellsOf(aspect, value) };
    }),
  );
}

/** Each by its code and its word. */
function errorsOf(sentence: Sentence): string[] {
  return checkSentence(sentence).problems.flatMap(({ code, word }) =>
    CODES[code].severity === 'error' ? `${code} ${word}` : [],
  );
}

/** Gives each arc the DEPS of those who chose it, where that is disputed and they are of one mind. */
export function withOwnDeps(
  { placed }: Ballot,
  polls: readonly Poll[],
  arcs: readonly WordCells[],
): WordCells[] {
  return arcs.map(({ word, cells }) => {
    const poll = polls.find((other) => other.word === word && other.aspect === 'deps');
    const [vote, rival] = poll ? votesWithArc(poll, cells) : [];
    const fits = vote && !rival && !refusalOfCell(placed.sentence, 'deps', vote.value);
    return { word, cells: fits ? { ...cells, deps: vote.value } : cells };
  });
}

/** The votes that someone cast who gave the word this arc. */
function votesWithArc({ word, votes }: Poll, { head, deprel }: WordCells['cells']): Vote[] {
  return votes.filter(({ versions }) =>
    versions.some(({ placed }) => {
      const row = placed.sentence.words[word - 1];
      return row.head === head && row.deprel === deprel;
    }),
  );
}

/** Sets these cells and no others. DEPS is voted on itself, so it does not follow. */
export function editsFor(sentence: Sentence, changes: readonly WordCells[]): TextEdit[] {
  return rowChanges(sentence, changes).flatMap(({ row, cells }) => setCells(sentence, row, cells));
}

export function withCells(sentence: Sentence, changes: readonly WordCells[]): Sentence {
  return readSentence(applyEdits(sentence.source, editsFor(sentence, changes)), sentence.layout);
}
