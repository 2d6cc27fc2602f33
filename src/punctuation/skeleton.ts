import {
  annotatedHeads,
  NO_HEAD,
  universalPart,
  type Row,
  type Sentence,
} from '../conllu/sentence';

/** A sentence's tree without its punctuation, onto which marks are put one at a time. */
export class Skeleton {
  /** The heads of the marks that have been put on. */
  private readonly placed = new Map<number, number>();

  private constructor(
    /** Word numbers, from left to right. */
    readonly marks: readonly number[],
    /** The head of each other word, from left to right. No mark is a head. */
    readonly heads: ReadonlyMap<number, number>,
    private readonly depths: ReadonlyMap<number, number>,
  ) {}

  /**
   * Undefined unless the words other than marks form a tree.
   * @param chosen A word that may be a symbol, and is to be taken for a mark.
   */
  static of(sentence: Sentence, chosen?: number): Skeleton | undefined {
    if (!sentence.intact) return undefined;
    const annotated = annotatedHeads(sentence);
    const marks = marksOf(sentence, chosen);
    const heads = new Map<number, number>();
    for (let word = 1; word <= annotated.length; word++) {
      if (marks.has(word)) continue;
      // What hangs on a mark moves up to the mark's head.
      let head = annotated[word - 1];
      for (let steps = 0; marks.has(head) && steps < marks.size; steps++)
        head = annotated[head - 1];
      if (head === NO_HEAD || marks.has(head) || (head === 0 && annotated[word - 1] !== 0))
        return undefined;
      heads.set(word, head);
    }
    const depths = depthsOf(heads);
    return depths && heads.size > 0 ? new Skeleton([...marks], heads, depths) : undefined;
  }

  headOf(word: number): number | undefined {
    return this.heads.get(word) ?? this.placed.get(word);
  }

  /** The highest first. */
  byDepth(words: readonly number[]): number[] {
    return words.toSorted((a, b) => (this.depths.get(a) ?? 0) - (this.depths.get(b) ?? 0));
  }

  place(mark: number, head: number): void {
    this.placed.set(mark, head);
  }

  /** Whether the arc would neither be non-projective nor make another arc so. */
  fits(mark: number, head: number): boolean {
    for (const [word, itsHead] of this.heads) {
      if (isBetween(word, mark, head) && !this.dominates(head, word)) return false;
      const separates =
        itsHead !== 0 &&
        isBetween(mark, word, itsHead) &&
        !isBetween(head, word, itsHead) &&
        head !== word;
      if (separates && !this.dominates(itsHead, head)) return false;
    }
    for (const [other, itsHead] of this.placed) {
      if (arcsCross([mark, head], [other, itsHead])) return false;
    }
    return true;
  }

  private dominates(ancestor: number, word: number): boolean {
    while (word !== ancestor && word !== 0) word = this.heads.get(word) ?? 0;
    return word === ancestor;
  }
}

export function isBetween(word: number, one: number, other: number): boolean {
  return (word - one) * (word - other) < 0;
}

export function arcsCross(
  first: readonly [number, number],
  second: readonly [number, number],
): boolean {
  if (first.some((end) => second.includes(end))) return false;
  return isBetween(first[0], ...second) !== isBetween(first[1], ...second);
}

/** PUNCT with a relation that says something, as the dash in `4–9` with `case`: the tag may be the error. */
export function mayBeSymbol({ upos, deprel }: Row): boolean {
  return upos === 'PUNCT' && !['punct', 'root', 'dep', '_'].includes(universalPart(deprel));
}

/** A mark that is the sentence's only root, as in `?!`, counts as a word. */
function marksOf({ words }: Sentence, chosen?: number): Set<number> {
  const marks = words.filter((row, index) =>
    mayBeSymbol(row)
      ? index + 1 === chosen
      : row.upos === 'PUNCT' || universalPart(row.deprel) === 'punct',
  );
  const roots = words.filter(({ head }) => head === '0');
  const root = roots.find((word) => !marks.includes(word)) ?? roots.at(0);
  return new Set(marks.filter((mark) => mark !== root).map(({ id }) => Number(id)));
}

/** Undefined if there is a cycle. */
function depthsOf(heads: ReadonlyMap<number, number>): Map<number, number> | undefined {
  const depths = new Map<number, number>();
  for (const word of heads.keys()) {
    let depth = 0;
    for (let above = word; above !== 0; above = heads.get(above) ?? 0) {
      if (++depth > heads.size) return undefined;
    }
    depths.set(word, depth);
  }
  return depths;
}
