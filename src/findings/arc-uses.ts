import { universalPart, type Row, type Sentence } from '../conllu/sentence';
import { annotatedArcs, type LabelledArc } from '../inference/labelled-marginals';
import { hashText } from '../trees/random';

/**
 * Three ways in which two arcs can be alike, the narrowest first: the same two
 * words; the same word under a head of the same tag; the same tags and the same marker.
 */
export type ArcKeys = readonly [words: number, word: number, tags: number];

/** Each is a hash that includes the direction and the universal relation. */
export function arcKeys({ words }: Sentence, { word, head, deprel }: LabelledArc): ArcKeys {
  const lemmaOf = (row?: Row): string =>
    row ? (row.lemma === '_' ? row.form : row.lemma).toLowerCase() : '';
  const [dependent, governor] = [words[word - 1], words[head - 1] as Row | undefined];
  const marker = words.find(
    (row) => row.head === dependent.id && /^(case|mark)\b/.test(row.deprel),
  );
  const rest = `${dependent.upos}\t${governor?.upos}\t${head < word}\n${universalPart(deprel ?? '_')}`;
  return [
    hashText(`0${lemmaOf(dependent)}\t${lemmaOf(governor)}\t${rest}`),
    hashText(`1${lemmaOf(dependent)}\t${rest}`),
    hashText(`2${lemmaOf(marker)}\t${rest}`),
  ];
}

/** Where a treebank has each kind of arc, for precedents. */
export class ArcUses {
  /** A sentence for each arc. Most keys have one, and no list. */
  private readonly uses = new Map<number, Sentence | Sentence[]>();

  /** @param weight -1 takes back a sentence that was added. */
  add(sentence: Sentence, weight: 1 | -1): void {
    for (const key of annotatedArcs(sentence).flatMap((arc) => arcKeys(sentence, arc))) {
      const uses = this.usesOf(key);
      if (weight > 0) uses.push(sentence);
      else uses.splice(uses.lastIndexOf(sentence), 1);
      if (uses.length === 0) this.uses.delete(key);
      else this.uses.set(key, uses.length > 1 ? uses : uses[0]);
    }
  }

  usesOf(key: number): Sentence[] {
    const uses = this.uses.get(key) ?? [];
    return Array.isArray(uses) ? uses : [uses];
  }
}
