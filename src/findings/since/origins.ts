import { bareText } from '../../conllu/identity';
import { readSentence } from '../../conllu/read';
import { sentenceId, type Sentence } from '../../conllu/sentence';

/** What lies between blank lines. It is read only if it has changed. */
export type Passage = Pick<Sentence, 'source' | 'layout'>;

export interface PlacedPassage {
  readonly sentence: Passage;
  /** The first line, counted from 0. */
  readonly line: number;
}

/** The passages of each file, by its address. */
export type Passages = ReadonlyMap<string, readonly Passage[]>;

/** What a passage was made from: one older passage, or several if sentences were joined. */
export interface Origin {
  readonly passages: readonly Passage[];
  readonly isUnchanged: boolean;
  /** False only if it is known to come from the file that it is in. */
  readonly hasMoved: boolean;
}

/** Tells a passage with words, without reading it. */
export const WORD_LINE = /^\uFEFF?\d+\t/m;

type KeyOf = (passage: Passage) => string;

/** A part of a sentence must have this many characters for a split or a join to be recognised. */
const SHORTEST_PART = 6;

/**
 * Follows sentences from one version of some files to the next, whatever their order and their
 * files. A copy has no origin while its original is still there.
 */
export function originsOf(before: Passages, after: Passages): Map<Passage, Origin> {
  const origins = new Map<Passage, Origin>();
  const taken = new Set<Passage>();
  const [allOlder, allNewer] = [[...before.values()].flat(), [...after.values()].flat()];
  const unpaired = (older: readonly Passage[], newer: readonly Passage[]): Passage[][] => {
    const left = newer.filter((passage) => !origins.has(passage));
    return [left.length > 0 ? older.filter((passage) => !taken.has(passage)) : [], left];
  };
  const pair = (these: readonly Passage[], those: readonly Passage[], keyOf: KeyOf): void => {
    const [older, newer] = unpaired(these, those);
    const waiting = grouped(older.toReversed(), (passage) => [keyOf(passage)]);
    const isUnchanged = keyOf === sourceOf || keyOf === plainSourceOf;
    for (const passage of waiting.size > 0 ? newer : []) {
      const old = waiting.get(keyOf(passage))?.pop();
      if (!old) continue;
      origins.set(passage, { passages: [old], isUnchanged, hasMoved: these === allOlder });
      taken.add(old);
    }
  };
  const inEachFile = (keyOf: KeyOf): void =>
    after.forEach((newer, uri) => pair(before.get(uri) ?? [], newer, keyOf));
  const inNewFiles = [...after].flatMap(([uri, passages]) => (before.has(uri) ? [] : passages));

  inEachFile(sourceOf);
  inEachFile(plainSourceOf);
  pair(allOlder, inNewFiles, plainSourceOf);
  // Two files may hold versions of one sentence. Each is then its own file's, however it was edited.
  inEachFile(idAndTextOf);
  for (const keyOf of [plainSourceOf, idAndTextOf, textOf]) pair(allOlder, allNewer, keyOf);

  const [older, newer] = unpaired(allOlder, allNewer);
  const byTrait = grouped(older, traitsOf);
  for (const passage of older.length > 0 ? newer : []) {
    const candidates = new Set(traitsOf(passage).flatMap((trait) => byTrait.get(trait) ?? []));
    const passages = [...candidates].filter((old) => isReworked(old, passage));
    if (passages.length > 0) origins.set(passage, { passages, isUnchanged: false, hasMoved: true });
  }
  return origins;
}

/** Some words were retyped under the same id, or one sentence is the start or the end of the other. */
function isReworked(old: Passage, passage: Passage): boolean {
  const [short, long] = [outlineOf(old), outlineOf(passage)].sort(
    (a, b) => a.text.length - b.text.length,
  );
  if (long.text.startsWith(short.text) || long.text.endsWith(short.text)) return true;
  const shared = short.forms.filter((form) => long.forms.includes(form));
  return short.id === long.id && 2 * shared.length >= short.forms.length;
}

/** A reworked sentence shares at least one with its origin. */
function traitsOf(passage: Passage): string[] {
  const { id, text } = outlineOf(passage);
  const ends = [`^${text.slice(0, SHORTEST_PART)}`, `$${text.slice(-SHORTEST_PART)}`];
  return [...(id ? [`#${id}`] : []), ...(text.length >= SHORTEST_PART ? ends : [])];
}

function sourceOf({ source }: Passage): string {
  return source;
}

function plainSourceOf({ source }: Passage): string {
  return source.replaceAll('\r', '').trim();
}

function idAndTextOf(passage: Passage): string {
  return `${outlineOf(passage).id}\n${textOf(passage)}`;
}

export function textOf(passage: Passage): string {
  return outlineOf(passage).text;
}

interface Outline {
  readonly id: string | undefined;
  readonly text: string;
  readonly forms: readonly string[];
}

const outlines = new WeakMap<Passage, Outline>();

function outlineOf(passage: Passage): Outline {
  const known = outlines.get(passage);
  if (known) return known;
  const sentence = readSentence(passage.source, passage.layout);
  const forms = sentence.words.map(({ form }) => form);
  const outline = { id: sentenceId(sentence), text: bareText(sentence), forms };
  outlines.set(passage, outline);
  return outline;
}

export function grouped<Item, Key>(
  items: Iterable<Item>,
  keysOf: (item: Item) => readonly Key[],
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items)
    for (const key of keysOf(item)) if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  return groups;
}
