import { annotatedHeads, itemsOf, NO_HEAD, type Row, type Sentence } from '../conllu/sentence';
import type { RowChange } from '../enhanced/follow';
import { describeArc } from '../findings/wording';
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
  return polls;
}

export function isDisputed({ votes }: Poll): boolean {
  return votes.length > 1;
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
export function commonValue({ aspect, votes: [first, ...others] }: Poll): Value {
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

/** Whether a sentence leaves empty what they chose. A column that it never fills is not missed. */
export function isMissing(sentence: Sentence, poll: Poll): boolean {
  const { word, aspect, votes } = poll;
  const { words } = sentence;
  if (valueOf(words[word - 1], aspect) === votes[0].value || !isUndecided(sentence, poll))
    return false;
  return aspect === 'arc' || words.some((row) => row[aspect] !== '_');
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
