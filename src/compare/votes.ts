import { annotatedHeads, itemsOf, NO_HEAD, type Row, type Sentence } from '../conllu/sentence';
import type { RowChange } from '../enhanced/follow';
import { hasGraph } from '../enhanced/habits';
import { describeArc } from '../findings/wording';
import { findCycle } from '../trees/tree';
import type { Ballot, Version } from './annotations';
import type { Aspect } from './differences';

const VOTED_ASPECTS = ['arc', 'lemma', 'upos', 'xpos', 'feats', 'deps', 'misc'] as const;
export type VotedAspect = Exclude<Aspect, 'form'>;

/** A cell as written, or for an arc HEAD and DEPREL with a tab between them. */
type Value = string;

export interface Vote {
  readonly value: Value;
  readonly versions: readonly Version[];
}

/** What the annotators make of one aspect of a word. */
export interface Poll {
  readonly word: number;
  readonly aspect: VotedAspect;
  /** Never none. The commonest first, and ties in the order of the annotators. */
  readonly votes: readonly Vote[];
  /** An arc that has no rival, but makes a cycle or a second root with other annotators' arcs. */
  readonly clashes?: boolean;
}

/** Word by word. Whoever has left a cell empty does not vote, except in FEATS or MISC if they use it. */
export function pollsOf({ placed, versions }: Ballot): Poll[] {
  const read = versions.map(({ placed: { sentence } }) => ({
    words: sentence.words,
    heads: annotatedHeads(sentence),
  }));
  const polls: Poll[] = [];
  for (let index = 0; index < placed.sentence.wordCount; index++) {
    for (const aspect of VOTED_ASPECTS) {
      const votes: { value: Value; versions: Version[] }[] = [];
      versions.forEach((version, voter) => {
        const value = valueOf(read[voter].words[index], aspect);
        const abstains =
          aspect === 'arc'
            ? read[voter].heads[index] === NO_HEAD
            : value === '_' && !(isList(aspect) && version.annotator.uses[aspect]);
        if (!abstains && !votes.find((vote) => vote.value === value)?.versions.push(version))
          votes.push({ value, versions: [version] });
      });
      votes.sort((a, b) => b.versions.length - a.versions.length);
      if (votes.length > 0) polls.push({ word: index + 1, aspect, votes });
    }
  }
  const clashing = clashingWords(read.map(({ heads }) => heads));
  return polls.map((poll) =>
    poll.aspect === 'arc' && clashing.has(poll.word) ? { ...poll, clashes: true } : poll,
  );
}

/** Annotators who each leave arcs open can contradict each other without differing on any word. */
function clashingWords(trees: readonly number[][]): Set<number> {
  const common = (trees.at(0) ?? []).map((_, at) => {
    const heads = new Set(trees.map((tree) => tree[at]).filter((head) => head !== NO_HEAD));
    return heads.size === 1 ? [...heads][0] : NO_HEAD;
  });
  const roots = common.flatMap((head, at) => (head === 0 ? at + 1 : []));
  const faults = roots.length > 1 ? [roots] : [];
  for (let cycle; (cycle = findCycle(common)); common[cycle[0] - 1] = NO_HEAD) faults.push(cycle);
  const isOnesOwn = (words: number[]): boolean =>
    trees.some((tree) => words.every((word) => tree[word - 1] !== NO_HEAD));
  return new Set(faults.filter((words) => !isOnesOwn(words)).flat());
}

export function isDisputed({ votes, clashes = false }: Poll): boolean {
  return votes.length > 1 || clashes;
}

export function isTie({ votes: [first, second] }: Poll): boolean {
  return first.versions.length === second?.versions.length;
}

export function votesFor({ votes }: Poll, value: Value): number {
  return votes.find((vote) => vote.value === value)?.versions.length ?? 0;
}

/** For `bestOf`: how many words have a head, and then how many votes their cells have. */
export function supportFor(words: readonly Row[], polls: readonly Poll[]): number[] {
  return [
    words.filter(({ head }) => head !== '_').length,
    polls.reduce(
      (sum, poll) => sum + votesFor(poll, valueOf(words[poll.word - 1], poll.aspect)),
      0,
    ),
  ];
}

export function valueOf(row: Row, aspect: VotedAspect): Value {
  return aspect === 'arc' ? `${row.head}\t${row.deprel}` : row[aspect];
}

export function cellsOf(aspect: VotedAspect, value: Value): RowChange['cells'] {
  if (aspect !== 'arc') return { [aspect]: value };
  const [head, deprel] = value.split('\t');
  return { head, deprel };
}

/** What nobody disputes: the head, the relation, or the items of a list that all have. The rest is `_`. */
export function commonValue({ aspect, votes: [first, ...others], clashes }: Poll): Value {
  if (clashes) return '_\t_';
  if (others.length === 0) return first.value;
  if (isList(aspect)) {
    const isShared = (item: string): boolean =>
      others.every(({ value }) => itemsOf(value).includes(item));
    return itemsOf(first.value).filter(isShared).join('|') || '_';
  }
  return first.value
    .split('\t')
    .map((cell, at) => (others.every(({ value }) => value.split('\t')[at] === cell) ? cell : '_'))
    .join('\t');
}

/** Whether a sentence has no more there than what nobody disputes. */
export function isUndecided({ words }: Sentence, poll: Poll): boolean {
  const value = valueOf(words[poll.word - 1], poll.aspect);
  return value.split('\t').includes('_') || (isDisputed(poll) && value === commonValue(poll));
}

/** Whether no valid sentence has this cell as it is, so that leaving it decides nothing. */
export function mustBeFilled(sentence: Sentence, { word, aspect }: Poll): boolean {
  const row = sentence.words[word - 1];
  if (!valueOf(row, aspect).split('\t').includes('_')) return false;
  if (aspect === 'upos') return row.deprel !== 'goeswith';
  return aspect === 'arc' || (aspect === 'deps' && hasGraph(sentence));
}

/**
 * Whether a sentence leaves empty what they chose. A column that it never fills is not missed, unless a
 * tie has left all of the sentence open.
 */
export function isMissing({ placed: { sentence }, isTied }: Ballot, poll: Poll): boolean {
  const { word, aspect, votes } = poll;
  const { words } = sentence;
  if (valueOf(words[word - 1], aspect) === votes[0].value || !isUndecided(sentence, poll))
    return false;
  return aspect === 'arc' || isTied || words.some((row) => row[aspect] !== '_');
}

export function voterCount({ votes }: Poll): number {
  return votes.reduce((sum, { versions }) => sum + versions.length, 0);
}

/**
 * The sum of the polls' entropies, in nats. The entropy of whole trees would tie most sentences, since
 * among three annotators it takes only three values.
 */
export function entropyOf(polls: readonly Poll[]): number {
  const shares = polls.flatMap((poll) =>
    poll.votes.map(({ versions }) => versions.length / voterCount(poll)),
  );
  return shares.reduce((sum, share) => sum + share * Math.log(1 / share), 0);
}

export function namesOf({ versions }: Vote): string[] {
  return versions.map(({ annotator }) => annotator.name);
}

/** "obl of ‘cut’", or "LEMMA cat". */
export function describeVote(sentence: Sentence, aspect: VotedAspect, { value }: Vote): string {
  if (aspect !== 'arc') return `${aspect.toUpperCase()} ${value}`;
  const [head, deprel] = value.split('\t');
  return describeArc(sentence, { head: Number(head), deprel: deprel === '_' ? null : deprel });
}

function isList(aspect: VotedAspect): aspect is 'feats' | 'misc' {
  return aspect === 'feats' || aspect === 'misc';
}
