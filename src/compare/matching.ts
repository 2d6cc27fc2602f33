import { CompactSentence } from '../conllu/compact';
import { bareText, duplicateKey } from '../conllu/identity';
import { cachedByIdentity } from '../conllu/identity-cache';
import { metadata, sentenceId, type PlacedSentence, type Sentence } from '../conllu/sentence';
import { detach } from '../conllu/validation/cell-cache';
import { hashText } from '../trees/random';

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
  const matchGroups = (key: Key, fits: Fit): void => {
    const candidates = groupBy(free, key);
    const unmatched = mine.filter((own) => !partners.has(own));
    for (const [value, group] of groupBy(unmatched, key)) {
      const others = candidates.get(value) ?? [];
      if (fits(group.length, others.length))
        group.slice(0, others.length).forEach((own, index) => pair(own, others[index]));
    }
  };
  const matchBy = (key: Key, fits: Fit): void => {
    if (hasFiles) matchGroups((placed) => key(placed) && `${placed.file}\n${key(placed)}`, fits);
    matchGroups(key, fits);
  };
  /** A repeated text, such as "Thanks!", is told from its twins by the sentence beside it. */
  const matchByNeighbour = (key: Key): void => {
    for (const step of [1, -1]) {
      let neighbour: FiledSentence | undefined;
      for (const own of step === 1 ? mine : mine.toReversed()) {
        const other = neighbour && theirs[(places.get(neighbour) ?? 0) + step];
        const isFree = other && free.has(other) && !partners.has(own);
        if (isFree && key(other) === key(own)) pair(own, other);
        neighbour = partners.get(own);
      }
    }
  };
  const [id, text, idAndText] = (['id', 'text', 'idAndText'] as const).map(
    (name): Key =>
      ({ sentence }) =>
        keysOf(sentence)[name],
  );
  const rows: Key = ({ sentence }) => duplicateKey(sentence);
  const documents = new Map([...documentsOf(mine), ...documentsOf(theirs)]);
  const inDocument: Key = (placed) => {
    const name = documents.get(placed)?.name;
    return name && idAndText(placed) && `${name}\n${idAndText(placed)}`;
  };

  matchBy(idAndText, ONCE);
  matchBy(inDocument, ONCE);
  matchBy(text, ONCE);
  // The neighbours before and after may point to two twins, and then the one that is unchanged is meant.
  matchByNeighbour(rows);
  matchByNeighbour(text);
  matchBy(idAndText, EQUALLY_OFTEN);
  matchBy(text, EQUALLY_OFTEN);
  matchBy((placed) => id(placed) && rows(placed), ANY);
  matchBy(idAndText, ANY);
  matchBy(id, ONCE);
  return partners;
}

/** Whether two groups with one key are paired in order, by their sizes. */
type Fit = (mine: number, theirs: number) => boolean;
const ONCE: Fit = (mine, theirs) => mine === 1 && theirs === 1;
const EQUALLY_OFTEN: Fit = (mine, theirs) => mine === theirs;
const ANY: Fit = () => true;

/** The sentences from one `newdoc`, or the top of a file, to the next. They share this object. */
interface SourceDocument {
  readonly name: string | undefined;
  readonly first: FiledSentence;
}

export function documentsOf(
  sentences: readonly FiledSentence[],
): Map<FiledSentence, SourceDocument> {
  let current: SourceDocument | undefined;
  return new Map(
    sentences.map((placed) => {
      const { newdoc } = keysOf(placed.sentence);
      if (!current || newdoc !== undefined || placed.file !== current.first.file)
        current = { name: newdoc || undefined, first: placed };
      return [placed, current];
    }),
  );
}

/** Whether one sentence can take the other's place and leave every match as it is. */
export function matchesAlike(one: Sentence, other: Sentence): boolean {
  return (['id', 'text', 'newdoc'] as const).every(
    (key) => keysOf(one)[key] === keysOf(other)[key],
  );
}

interface Keys {
  readonly id: string | undefined;
  readonly text: string;
  /** A hash. */
  readonly idAndText: string | undefined;
  /** The id of the document that it starts, which may be empty. */
  readonly newdoc: string | undefined;
}

/** Matching runs again after an edit of the text, when nearly all sentences are the same objects. */
export const keysOf = cachedByIdentity((sentence: Sentence): Keys => {
  const id = detach(sentenceId(sentence) ?? '') || undefined;
  const text = bareText(sentence);
  const isBare = sentence.comments.some((comment) => /^#\s*newdoc\s*$/.test(comment.text));
  const name = metadata(sentence, 'newdoc id') ?? (isBare ? '' : undefined);
  const newdoc = name && detach(name);
  return { id, text, idAndText: id && hashText(`${id}\t${text}`).toString(36), newdoc };
});

/** A block as a comparison keeps it. What matching needs of it is made now, while its rows are at hand. */
export function filed(
  { sentence: read, line, number }: PlacedSentence,
  file?: string,
): FiledSentence {
  const sentence = CompactSentence.of(read);
  keysOf(sentence);
  return { sentence, line, number, file };
}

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
