/** softmax(logits / temperature), with what follows from it at no further cost. */
export class Softmax {
  readonly probabilities: number[] = [];
  /** The index of the greatest logit, the first of equals. */
  readonly best: number = 0;
  readonly entropy: number;
  private readonly logTotal: number;

  /** Reads the first `count` logits. -Infinity forbids; if all are forbidden, all are equal. */
  constructor(
    private readonly logits: ArrayLike<number>,
    private readonly temperature: number,
    count = logits.length,
  ) {
    for (let index = 1; index < count; index++) {
      if (logits[index] > logits[this.best]) this.best = index;
    }
    let total = 0;
    let weightedLogs = 0;
    for (let index = 0; index < count; index++) {
      const logWeight = this.logWeight(index);
      const weight = Math.exp(logWeight);
      this.probabilities.push(weight);
      total += weight;
      if (weight > 0) weightedLogs += weight * logWeight;
    }
    for (let index = 0; index < count; index++) this.probabilities[index] /= total;
    this.logTotal = Math.log(total);
    this.entropy = this.logTotal - weightedLogs / total;
  }

  /** Finite even where the probability underflows. */
  logProbability(index: number): number {
    return this.logWeight(index) - this.logTotal;
  }

  private logWeight(index: number): number {
    const greatest = this.logits[this.best];
    const logit = this.logits[index];
    return logit === greatest ? 0 : (logit - greatest) / this.temperature;
  }
}

export function checkTemperature(temperature: number): void {
  if (!(temperature > 0 && Number.isFinite(temperature))) {
    throw new RangeError(`The temperature must be a positive number, not ${temperature}.`);
  }
}
