import { bareText } from '../conllu/identity';
import { cachedByIdentity } from '../conllu/identity-cache';
import { sentenceId, type PlacedSentence, type Sentence } from '../conllu/sentence';

export interface FiledSentence extends PlacedSentence {
  /** Where a side is a folder, the way down from it. */
  readonly file?: string;
}

type Key = (placed: FiledSentence) => string | undefined;

/**
 * Each of my sentences' counterpart among theirs. An id alone proves little, since numbering shifts
 * when a sentence is added; so it counts first together with the text, and alone only at the end.
 * Each rule is tried within files of one name, and then across files.
 */
export function matchSentences(
  mine: readonly FiledSentence[],
  theirs: readonly FiledSentence[],
): Map<FiledSentence, FiledSentence> {
  const partners = new Map<FiledSentence, FiledSentence>();
  const free = new Set(theirs);
  const places = new Map(theirs.map((other, index) => [other, index]));
  const hasFiles = mine.at(0)?.file !== undefined;
  const pair = (own: FiledSentence, other: FiledSentence): void => {
    partners.set(own, other);
    free.delete(other);
  };
  const matchGroups = (key: Key, mostRepeats: number): void => {
    const candidates = groupBy(free, key);
    const unmatched = mine.filter((own) => !partners.has(own));
    for (const [value, group] of groupBy(unmatched, key)) {
      const others = candidates.get(value);
      if (others?.length === group.length && group.length <= mostRepeats)
        group.forEach((own, index) => pair(own, others[index]));
    }
  };
  const matchBy = (name: keyof Keys, mostRepeats: number): void => {
    const key: Key = ({ sentence }) => keysOf(sentence)[name];
    if (hasFiles)
      matchGroups((placed) => key(placed) && `${placed.file}\n${key(placed)}`, mostRepeats);
    matchGroups(key, mostRepeats);
  };
  /** A repeated text, such as "Thanks!", is told from its twins by the sentence beside it. */
  const matchByNeighbour = (step: 1 | -1): void => {
    let neighbour: FiledSentence | undefined;
    for (const own of step === 1 ? mine : mine.toReversed()) {
      const other = neighbour && theirs[(places.get(neighbour) ?? 0) + step];
      const isFree = other && free.has(other) && !partners.has(own);
      if (isFree && textOf(other.sentence) === textOf(own.sentence)) pair(own, other);
      neighbour = partners.get(own);
    }
  };

  matchBy('idAndText', Infinity);
  matchBy('text', 1);
  matchByNeighbour(1);
  matchByNeighbour(-1);
  matchBy('text', Infinity);
  matchBy('id', 1);
  return partners;
}

/** Whether one sentence can take the other's place and leave every match as it is. */
export function matchesAlike(one: Sentence, other: Sentence): boolean {
  return keysOf(one).id === keysOf(other).id && textOf(one) === textOf(other);
}

function textOf(sentence: Sentence): string {
  return keysOf(sentence).text;
}

interface Keys {
  readonly id: string | undefined;
  readonly text: string;
  readonly idAndText: string | undefined;
}

/** Matching runs again after an edit of the text, when nearly all sentences are the same objects. */
export const keysOf = cachedByIdentity((sentence: Sentence): Keys => {
  const id = sentenceId(sentence) || undefined;
  const text = bareText(sentence);
  return { id, text, idAndText: id && `${id}\t${text}` };
});

export function groupBy<Item>(
  items: Iterable<Item>,
  key: (item: Item) => string | undefined,
): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const value = key(item);
    if (value !== undefined && !groups.get(value)?.push(item)) groups.set(value, [item]);
  }
  return groups;
}
