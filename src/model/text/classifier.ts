/** A choice to be made. Everything in it is a hash. */
export interface Question {
  /** Of the situation. Each is weighed with each option. */
  readonly features: readonly number[];
  readonly options: readonly number[];
  /** One more feature for each option, which it shares with no other. */
  readonly own?: readonly number[];
}

export interface Example extends Question {
  /** The index of the right option. */
  readonly answer: number;
}

/** A log-linear model whose weights are found by hashing, so that any questions can share it. */
export class Classifier {
  /** @param weights Their number is a power of two. @param unit What a weight of 1 stands for. */
  constructor(
    readonly weights: Float32Array | Int8Array,
    readonly unit = 1,
  ) {}

  scores({ features, options, own }: Question): number[] {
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

  /** The index of the likeliest option; the first, if they tie. */
  choose(question: Question): number {
    if (question.options.length === 1) return 0;
    const scores = this.scores(question);
    return scores.reduce((best, score, index) => (score > scores[best] ? index : best), 0);
  }
}

const RATE = 0.12;
/** Added to each weight's summed squared slopes, so that a first, slight slope makes a slight step. */
const DAMPING = 0.1;
/** Smaller slopes are passed over. Most features then keep a weight of zero, and collide with none. */
const LEAST_SLOPE = 0.04;
/** Stored weights are multiples of this, from −127 to 127 of them. */
const STORED_UNIT = 1 / 48;

/** Learns by AdaGrad (Duchi et al. 2011), starting from the weights of another classifier. */
export class ClassifierLearner {
  private readonly classifier: Classifier;
  private readonly squares: Float32Array;

  constructor({ weights, unit }: Classifier) {
    this.classifier = new Classifier(new Float32Array(weights).map((weight) => weight * unit));
    this.squares = new Float32Array(weights.length).fill(DAMPING);
  }

  learn(example: Example): void {
    const { features, options, own, answer } = example;
    if (options.length === 1) return;
    const scores = this.classifier.scores(example);
    const highest = Math.max(...scores);
    const shares = scores.map((score) => Math.exp(score - highest));
    const total = shares.reduce((sum, share) => sum + share);
    options.forEach((option, index) => {
      const slope = shares[index] / total - Number(index === answer);
      if (Math.abs(slope) < LEAST_SLOPE) return;
      for (const feature of features) this.step(feature + option, slope);
      if (own) this.step(own[index], OWN_BOOST * slope, OWN_BOOST);
    });
  }

  result(): Classifier {
    const { weights } = this.classifier;
    const stored = new Int8Array(weights.length).map((_, index) =>
      Math.max(-127, Math.min(127, Math.round(weights[index] / STORED_UNIT))),
    );
    return new Classifier(stored, STORED_UNIT);
  }

  private step(hash: number, slope: number, boost = 1): void {
    const { weights } = this.classifier;
    const index = hash & (weights.length - 1);
    this.squares[index] += slope * slope;
    weights[index] -= (boost * RATE * slope) / Math.sqrt(this.squares[index]);
  }
}

/** An option's own feature stands alone against many, so it learns faster. */
const OWN_BOOST = 5;
