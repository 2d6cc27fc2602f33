import { readSentences } from '../conllu/read';
import type { PlacedSentence, Sentence } from '../conllu/sentence';
import {
  FileValidator,
  ONCE_IN_A_FILE,
  type ValidationOptions,
  type Violation,
} from '../conllu/validation';
import type { Annotations, Ballot } from './annotations';
import { bestOf } from './best';
import { consensusOn, withCells } from './consensus';
import { frameOf, hasTiedToken } from './frame';
import { groupBy } from './matching';
import {
  cellsOf,
  commonValue,
  isDisputed,
  isTie,
  pollsOf,
  supportFor,
  valueOf,
  votesFor,
  type Poll,
} from './votes';

/** What to write in a disputed cell: only what all agree on, or the consensus. */
export type Merge = 'unanimous' | 'consensus';

export interface MergedSentence {
  readonly ballot: Ballot;
  /** With LF line ends and a blank line. */
  readonly text: string;
  /** Whether it has cells that wait for an adjudicator. */
  readonly isOpen: boolean;
  /** Why it cannot be taken as it is. */
  readonly fault?: string;
  /** The forms of the words where the vote was tied, or where a majority had to give way. */
  readonly closeCalls: readonly string[];
}

/** Every sentence that anyone has. One with an error that none of its versions has gets that for its fault. */
export function mergedFile(
  annotations: Annotations,
  merge: Merge,
  options: ValidationOptions = {},
): MergedSentence[] {
  const merged = Array.from(annotations.ballots(), (ballot) => mergedSentence(ballot, merge));
  // Some errors lie between sentences, such as an id that two annotators gave to different ones.
  const blocks = readSentences(merged.map(({ text }) => text).join(''));
  const errors = errorsIn(blocks, options);
  if (errors.size === 0) return merged;
  const known = new Map(
    annotations.files.flatMap(({ sentences }) => [...errorsIn(sentences, options)]),
  );
  const ofFiles = [...known.values()]
    .flat()
    .filter(({ code }) => ONCE_IN_A_FILE.has(code) || code === 'edeps-identical-to-basic-trees');
  const sentences = blocks.filter(({ number }) => number > 0);
  return merged.map((one, index) => {
    const { versions, leftOut } = one.ballot;
    const old = [...versions, ...leftOut].flatMap(({ placed }) => known.get(placed) ?? []);
    const added = errors
      .get(sentences[index])
      ?.find(({ code }) => ![...old, ...ofFiles].some((other) => other.code === code));
    if (!added || one.fault || one.isOpen) return one;
    return { ...one, fault: `Merging gives it the error ${added.code}. ${added.message}` };
  });
}

export function mergedSentence(ballot: Ballot, merge: Merge): MergedSentence {
  const versions = ballot.versions.map(({ placed }) => placed.sentence);
  const [first = ballot.placed.sentence] = versions;
  if (!ballot.isTied && versions.every(({ source }) => source === first.source))
    return { ballot, text: written(first), isOpen: false, closeCalls: [] };

  const polls = pollsOf(ballot);
  const framed = { ...ballot, placed: { ...ballot.placed, sentence: frameOf(versions) } };
  const sentence = (merge === 'consensus' ? byConsensus : unanimously)(framed, polls);
  const valueIn = ({ word, aspect }: Poll): string => valueOf(sentence.words[word - 1], aspect);
  const formsOf = (some: readonly Poll[]): string[] => [
    ...new Set(some.map(({ word }) => `‘${sentence.words[word - 1].form}’`)),
  ];
  const unanswered = polls.filter(
    (poll) =>
      (merge === 'consensus' ? poll.aspect === 'arc' : poll.clashes) &&
      valueIn(poll).includes('_') &&
      votesFor(poll, valueIn(poll)) === 0,
  );
  const isClose = (poll: Poll): boolean =>
    poll.aspect !== 'deps' &&
    (isTie(poll) || votesFor(poll, valueIn(poll)) < poll.votes[0].versions.length);
  const fault =
    ballot.isTied || hasTiedToken(versions)
      ? 'As many annotators divide it into other words or tokens.'
      : unanswered.length > 0
        ? `The annotators’ arcs make no valid tree, so these are left open: ${formsOf(unanswered).join(', ')}.`
        : undefined;
  return {
    ballot,
    text: written(sentence),
    isOpen: merge === 'unanimous' && polls.some(isDisputed),
    fault,
    closeCalls: merge === 'consensus' ? formsOf(polls.filter(isClose)) : [],
  };
}

/** A tie between two tokenizations leaves no cell undisputed. MISC stays, because it spells the text. */
function unanimously({ placed, isTied }: Ballot, polls: readonly Poll[]): Sentence {
  const valueFor = (poll: Poll): string =>
    isTied && poll.aspect !== 'misc'
      ? commonValue(poll).replace(/[^\t]+/g, '_')
      : commonValue(poll);
  return withCells(
    placed.sentence,
    polls.map((poll) => ({ word: poll.word, cells: cellsOf(poll.aspect, valueFor(poll)) })),
  );
}

/** Where no mixture is valid, the version with the most votes is taken whole. */
function byConsensus(ballot: Ballot, polls: readonly Poll[]): Sentence {
  const { changes, addsErrors } = consensusOn(ballot, polls);
  const whole = bestOf(addsErrors ? ballot.versions : [], ({ placed }) =>
    supportFor(placed.sentence.words, polls),
  );
  return whole?.placed.sentence ?? withCells(ballot.placed.sentence, changes);
}

function written({ source }: Sentence): string {
  return source
    .replace(/^\uFEFF/, '')
    .replace(/\r\n?/g, '\n')
    .replace(/\n*$/, '\n\n');
}

function errorsIn(
  blocks: readonly PlacedSentence[],
  options: ValidationOptions,
): Map<PlacedSentence, Violation[]> {
  const validator = new FileValidator('', options);
  // The sentences of a folder are numbered afresh in each file.
  const found = blocks.flatMap((placed, index) =>
    validator.push({ ...placed, number: placed.number && index + 1 }),
  );
  const errors = [...found, ...validator.end().violations].filter(
    ({ severity, sentence }) => severity === 'error' && sentence > 0,
  );
  const groups = groupBy(errors, ({ sentence }) => String(sentence));
  return new Map([...groups.values()].map((some) => [blocks[some[0].sentence - 1], some]));
}
