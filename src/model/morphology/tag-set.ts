import { itemsOf, type Row } from '../../conllu/sentence';

export type Tags = Pick<Row, 'upos' | 'xpos' | 'feats'>;

/** The FEATS cells that one UPOS has had. */
export interface Paradigm {
  readonly cells: string[];
  /** The number of each single feature in them, which is the same for every UPOS. */
  readonly features: number[];
  /** For each cell, its places in `features`. */
  readonly parts: number[][];
}

/** Numbers a language's tags by their first appearance, so that adding more moves no weight. */
export class TagSet {
  readonly partsOfSpeech: readonly string[];
  private readonly paradigms = new Map<string, Paradigm>();

  private readonly xpos = new Map<string, Set<string>>();

  constructor(readonly all: readonly Tags[]) {
    const numbers = new Map<string, number>();
    const met = new Set<string>();
    for (const { upos, xpos, feats } of all) {
      for (const key of xpos === '_' ? [] : [upos, `${upos}\t${feats}`])
        this.xpos.set(key, (this.xpos.get(key) ?? new Set<string>()).add(xpos));
      if (met.size === met.add(`${upos}\t${feats}`).size) continue;
      const paradigm = this.paradigms.get(upos) ?? { cells: [], features: [], parts: [] };
      this.paradigms.set(upos, paradigm);
      const placeOf = (feature: string): number => {
        const number = numbers.get(feature) ?? numbers.size;
        numbers.set(feature, number);
        const place = paradigm.features.indexOf(number);
        return place < 0 ? paradigm.features.push(number) - 1 : place;
      };
      paradigm.cells.push(feats);
      paradigm.parts.push(itemsOf(feats).map(placeOf));
    }
    this.partsOfSpeech = [...this.paradigms.keys()];
  }

  paradigmOf(upos: string): Paradigm | undefined {
    return this.paradigms.get(upos);
  }

  /** Those that occur with both tags, or else with the UPOS. */
  xposWith({ upos, feats }: Omit<Tags, 'xpos'>): string[] {
    return [...(this.xpos.get(`${upos}\t${feats}`) ?? this.xpos.get(upos) ?? [])];
  }
}
