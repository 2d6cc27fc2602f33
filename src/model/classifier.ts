/** A choice to be made. Everything in it is a hash. */
export interface HashedQuestion {
  /** Of the situation. Each is weighed with each option. */
  readonly features: readonly number[];
  readonly options: readonly number[];
  /** One more feature for each option, which it shares with no other. */
  readonly own?: readonly number[];
}

export interface Example extends HashedQuestion {
  /** The index of the right option. */
  readonly answer: number;
}

/** One term in the scores of some candidates. Its options are the candidates, or else their parts. */
export interface Factor extends HashedQuestion {
  /** For each candidate, the indices of the options that it is made of. */
  readonly parts?: readonly (readonly number[])[];
}

/** A log-linear model whose weights are found by hashing, so that any questions can share it. */
export class Classifier {
  /** @param weights Their number is a power of two. @param unit What a weight of 1 stands for. */
  constructor(
    readonly weights: Float32Array | Int8Array,
    readonly unit = 1,
  ) {}

  scores({ features, options, own }: HashedQuestion): number[] {
    const { weights } = this;
    const mask = weights.length - 1;
    const scores: number[] = [];
    for (let index = 0; index < options.length; index++) {
      const option = options[index];
      let sum = own ? weights[own[index] & mask] : 0;
      for (let at = 0; at < features.length; at++) sum += weights[(features[at] + option) & mask];
      scores.push(sum * this.unit);
    }
    return scores;
  }

  /** The score of each candidate. */
  totals(factors: readonly Factor[]): number[] {
    const totals = new Array<number>((factors[0].parts ?? factors[0].options).length).fill(0);
    for (const factor of factors) {
      const scores = this.scores(factor);
      for (let index = 0; index < totals.length; index++) {
        if (!factor.parts) totals[index] += scores[index];
        else for (const part of factor.parts[index]) totals[index] += scores[part];
      }
    }
    return totals;
  }

  choose(question: HashedQuestion): number {
    return question.options.length === 1 ? 0 : indexOfHighest(this.scores(question));
  }
}

/** The first, if several tie. */
export function indexOfHighest(scores: readonly number[]): number {
  return scores.reduce((best, score, index) => (score > scores[best] ? index : best), 0);
}

const ranges: (readonly number[])[] = [];

/** 0, 1, 2…, as options. */
export function numbers(count: number): readonly number[] {
  return (ranges[count] ??= Array.from({ length: count }, (_, index) => index));
}
