import { drawIndex, type Random } from './random';
import { Softmax } from './softmax';
import type { Arc } from './tree';

/**
 * p(relation | arc) for each arc. It takes a batch because it may run a network. An entry is
 * undefined where the source says nothing on that arc: see `defaultDeprel`.
 */
export type RelationScorer = (arcs: readonly Arc[]) => (RelationDistribution | undefined)[];

export interface RankedRelation {
  readonly deprel: string;
  readonly probability: number;
}

/** The label of an arc about which the source says nothing. */
export function defaultDeprel(head: number): string {
  return head === 0 ? 'root' : 'dep';
}

/** `nmod` for `nmod:poss`. */
export function universalPart(deprel: string): string {
  const colon = deprel.indexOf(':');
  return colon < 0 ? deprel : deprel.slice(0, colon);
}

/** The relations that a source knows, grouped by their universal part. */
export class RelationInventory {
  /** In the order first seen. */
  readonly universals: readonly string[];
  /** For each deprel, its index in `universals`. */
  readonly universalOf: readonly number[];
  /** For each universal, the indices in `deprels` of those that share it. */
  readonly members: readonly (readonly number[])[];
  private readonly indices: ReadonlyMap<string, number>;

  constructor(readonly deprels: readonly string[]) {
    this.universals = [...new Set(deprels.map(universalPart))];
    this.indices = new Map(this.universals.map((universal, index) => [universal, index]));
    this.universalOf = deprels.map((deprel) => this.universalIndex(universalPart(deprel)));
    const members = this.universals.map((): number[] => []);
    this.universalOf.forEach((universal, deprel) => members[universal].push(deprel));
    this.members = members;
  }

  /** -1 if unknown. */
  universalIndex(universal: string): number {
    return this.indices.get(universal) ?? -1;
  }
}

/** p(deprel) = p(universal) × p(deprel | universal), each a softmax of logits over T. */
export class RelationDistribution {
  private universalSoftmax: Softmax | undefined;
  private readonly subtypeSoftmaxes: (Softmax | undefined)[] = [];

  /**
   * @param logits One for each universal, then one for each deprel; -Infinity forbids. They are
   * read on demand, so the caller must not reuse the array.
   */
  constructor(
    private readonly inventory: RelationInventory,
    private readonly logits: ArrayLike<number>,
    private readonly temperature: number,
  ) {}

  /** From weights by deprel, which need not sum to 1. */
  static fromProbabilities(
    probabilities: Readonly<Record<string, number>>,
    temperature: number,
  ): RelationDistribution {
    const weights = Object.values(probabilities);
    if (!weights.every((weight) => weight >= 0 && weight < Infinity) || !weights.some(Boolean)) {
      throw new RangeError('Relation probabilities must be finite, not negative, and not all 0.');
    }
    const inventory = new RelationInventory(Object.keys(probabilities));
    const totals = inventory.members.map((members) =>
      members.reduce((total, member) => total + weights[member], 0),
    );
    return new RelationDistribution(inventory, [...totals, ...weights].map(Math.log), temperature);
  }

  /** The best deprel of the best universal, which no temperature changes. */
  best(): string {
    return this.bestDeprelOf(this.universals.best);
  }

  universalProbability(universal: string): number {
    const index = this.inventory.universalIndex(universal);
    return index < 0 ? 0 : this.universals.probabilities[index];
  }

  universalLogProbability(universal: string): number {
    const index = this.inventory.universalIndex(universal);
    return index < 0 ? -Infinity : this.universals.logProbability(index);
  }

  /** The likeliest full deprels. Those of probability 0 are left out. */
  ranked(limit = Infinity): RankedRelation[] {
    const { members, deprels } = this.inventory;
    const relations = this.universals.probabilities.flatMap((probability, universal) =>
      this.subtypes(universal).probabilities.map((share, member) => ({
        deprel: deprels[members[universal][member]],
        probability: probability * share,
      })),
    );
    return likeliest(relations, limit);
  }

  /** The likeliest universals, each under the name of its best deprel. */
  rankedUniversals(limit = Infinity): RankedRelation[] {
    const universals = this.universals.probabilities.map((probability, index) => ({
      index,
      probability,
    }));
    return likeliest(universals, limit).map(({ index, probability }) => ({
      deprel: this.bestDeprelOf(index),
      probability,
    }));
  }

  /** Over full deprels, in nats. */
  entropy(): number {
    const { probabilities } = this.universals;
    let { entropy } = this.universals;
    for (let universal = 0; universal < probabilities.length; universal++) {
      if (probabilities[universal] > 0 && this.inventory.members[universal].length > 1) {
        entropy += probabilities[universal] * this.subtypes(universal).entropy;
      }
    }
    return entropy;
  }

  draw(random: Random): string {
    const universal = drawIndex(this.universals.probabilities, random);
    const members = this.inventory.members[universal];
    const member =
      members.length > 1 ? drawIndex(this.subtypes(universal).probabilities, random) : 0;
    return this.inventory.deprels[members[member]];
  }

  private get universals(): Softmax {
    const count = this.inventory.universals.length;
    return (this.universalSoftmax ??= new Softmax(this.logits, this.temperature, count));
  }

  private subtypes(universal: number): Softmax {
    const { universals, members } = this.inventory;
    return (this.subtypeSoftmaxes[universal] ??= new Softmax(
      members[universal].map((member) => this.logits[universals.length + member]),
      this.temperature,
    ));
  }

  private bestDeprelOf(universal: number): string {
    const { deprels, members } = this.inventory;
    return deprels[members[universal][this.subtypes(universal).best]];
  }
}

function likeliest<Item extends { probability: number }>(items: Item[], limit: number): Item[] {
  return items
    .filter(({ probability }) => probability > 0)
    .sort((first, second) => second.probability - first.probability)
    .slice(0, limit);
}
