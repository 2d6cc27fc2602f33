import type { Row, Sentence } from '../conllu/sentence';

/** Stands among the names of features for the part of speech, which is predicted in the same way. */
export const UPOS = 'UPOS';

/** UPOS, or one feature. A word takes exactly one of its values; for a feature, '' is one of them. */
export interface TagGroup {
  readonly name: string;
  readonly values: readonly string[];
  /** The tagger's output for each value. */
  readonly columns: readonly number[];
}

/** @param tags One for each output of the tagger: `UPOS=NOUN`, `Case=Nom`, or `Case=` for none. */
export function tagGroups(tags: readonly string[]): TagGroup[] {
  const groups = new Map<string, { name: string; values: string[]; columns: number[] }>();
  tags.forEach((tag, column) => {
    const [name, value] = splitTag(tag);
    const group = groups.get(name) ?? { name, values: [], columns: [] };
    groups.set(name, group);
    group.values.push(value);
    group.columns.push(column);
  });
  return [...groups.values()];
}

/** The values of a word's UPOS and features, by name. */
export function tagsOf({ upos, feats }: Pick<Row, 'upos' | 'feats'>): Map<string, string> {
  const tags = new Map(
    feats
      .split('|')
      .filter((feature) => /^[^=]+=./.test(feature))
      .map(splitTag),
  );
  return upos === '_' ? tags : tags.set(UPOS, upos);
}

/** The sentence as the network is to read it when it must not see the tags of some words, or of any. */
export function withoutTags(sentence: Sentence, words?: readonly number[]): Sentence {
  const hide = (row: Row, index: number): Row =>
    !words || words.includes(index + 1) ? untagged(row) : row;
  return { ...sentence, words: sentence.words.map(hide) };
}

export function untagged(word: Row): Row {
  return { ...word, lemma: '_', upos: '_', xpos: '_', feats: '_' };
}

export function untaggedShare({ words }: Sentence): number {
  return words.filter(({ upos }) => upos === '_').length / words.length;
}

function splitTag(tag: string): [name: string, value: string] {
  const equals = tag.indexOf('=');
  return [tag.slice(0, equals), tag.slice(equals + 1)];
}
