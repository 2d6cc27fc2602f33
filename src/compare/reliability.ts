import { universalPart } from '../conllu/sentence';
import { followsSud } from '../conllu/validation/scheme';
import { AgreementTally, type Agreement } from './agreement';
import { AlphaTally } from './alpha';
import type { Annotations, Annotator, Ballot } from './annotations';
import { sideArcs } from './differences';
import type { Poll } from './votes';

const COLUMNS = ['lemma', 'upos', 'xpos', 'feats', 'head', 'deprel', 'deps', 'misc'] as const;
type RatedColumn = (typeof COLUMNS)[number];

export interface PairAgreement extends Pick<Agreement, 'words' | 'uas' | 'las' | 'kappa'> {
  readonly annotators: readonly [string, string];
}

/** How far several annotators agree. */
export interface Reliability {
  readonly annotators: readonly string[];
  /** The sentences that two or more have with the same words. */
  readonly compared: number;
  /** The others: only one annotator has them, or the vote on their words is tied. */
  readonly unscored: { readonly sentences: number; readonly words: number };
  /** Krippendorff's. Null where no two annotators fill a column, or all write one value. */
  readonly alpha: Readonly<Record<RatedColumn, number | null>>;
  readonly pairs: readonly PairAgreement[];
}

export class ReliabilityTally {
  private compared = 0;
  private readonly unscored = { sentences: 0, words: 0 };
  private readonly annotators: readonly Annotator[];
  private readonly subtypes: boolean;
  private readonly alphas = new Map(COLUMNS.map((column) => [column, new AlphaTally()]));
  private readonly pairs: { pair: [Annotator, Annotator]; tally: AgreementTally }[];

  constructor(annotations: Annotations, { subtypes = false } = {}) {
    this.annotators = annotations.annotators;
    this.subtypes = subtypes || followsSud(annotations.sentences);
    this.pairs = this.annotators.flatMap((first, index, all) =>
      all.slice(index + 1).map((second) => ({
        pair: [first, second] as [Annotator, Annotator],
        tally: new AgreementTally({ subtypes: this.subtypes }),
      })),
    );
  }

  /** @param polls All of the ballot's. */
  add({ placed, versions, isTied }: Ballot, polls: readonly Poll[]): void {
    if (versions.length < 2 || isTied) {
      this.unscored.sentences++;
      this.unscored.words += placed.sentence.wordCount;
      return;
    }
    this.compared++;
    const arcs = new Map(
      versions.map(({ annotator, placed }) => [annotator, sideArcs(placed.sentence)]),
    );
    for (const { pair, tally } of this.pairs) {
      const [first, second] = pair.map((annotator) => arcs.get(annotator));
      if (first && second) first.forEach((arc, index) => tally.add(arc, second[index]));
    }
    for (const { word, aspect, votes } of polls) {
      const values = votes.flatMap(({ value, versions }) => versions.map(() => value));
      if (aspect === 'arc') this.addArcs(word, values);
      else this.alphas.get(aspect)?.add(values);
    }
  }

  result(): Reliability {
    const alphas = [...this.alphas].map(([column, tally]) => [column, tally.result()]);
    return {
      annotators: this.annotators.map(({ name }) => name),
      compared: this.compared,
      unscored: this.unscored,
      alpha: Object.fromEntries(alphas),
      pairs: this.pairs.map(({ pair: [first, second], tally }) => {
        const { words, uas, las, kappa } = tally.result();
        return { annotators: [first.name, second.name], words, uas, las, kappa };
      }),
    };
  }

  /** A head counts by its distance, since "the next word" is a category and "word 7" is not. */
  private addArcs(word: number, values: readonly string[]): void {
    const arcs = values.map((value) => value.split('\t'));
    this.alphas
      .get('head')
      ?.add(arcs.map(([head]) => (head === '0' ? 'root' : String(Number(head) - word))));
    const labels = arcs.map(([, deprel]) => deprel).filter((deprel) => deprel !== '_');
    this.alphas.get('deprel')?.add(this.subtypes ? labels : labels.map(universalPart));
  }
}
