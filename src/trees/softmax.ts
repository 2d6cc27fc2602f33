/** softmax(logits / temperature). -Infinity forbids; if all are forbidden, all are equal. */
export class Softmax {
  readonly probabilities: number[];
  /** The index of the greatest logit, the first of equals. */
  readonly best: number;
  private readonly total: number;

  /** Reads the first `count` logits. */
  constructor(
    private readonly logits: ArrayLike<number>,
    private readonly temperature: number,
    count = logits.length,
  ) {
    let best = 0;
    for (let index = 1; index < count; index++) if (logits[index] > logits[best]) best = index;
    const probabilities = new Array<number>(count);
    let total = 0;
    for (let index = 0; index < count; index++) {
      total += probabilities[index] = Math.exp(logWeight(logits[index], logits[best], temperature));
    }
    for (let index = 0; index < count; index++) probabilities[index] /= total;
    this.probabilities = probabilities;
    this.best = best;
    this.total = total;
  }

  /** Finite even where the probability underflows. */
  logProbability(index: number): number {
    const { logits, best, temperature, total } = this;
    return logWeight(logits[index], logits[best], temperature) - Math.log(total);
  }

  entropy(): number {
    const { logits, best, temperature, probabilities } = this;
    let entropy = Math.log(this.total);
    for (let index = 0; index < probabilities.length; index++) {
      if (probabilities[index] === 0) continue;
      entropy -= probabilities[index] * logWeight(logits[index], logits[best], temperature);
    }
    return entropy;
  }
}

/** The entropy of the softmax over some of the logits, without allocating its probabilities. */
export function softmaxEntropy(
  logits: ArrayLike<number>,
  indices: readonly number[],
  temperature: number,
): number {
  let greatest = -Infinity;
  for (const index of indices) if (logits[index] > greatest) greatest = logits[index];
  let total = 0;
  let weightedLogs = 0;
  for (const index of indices) {
    const log = logWeight(logits[index], greatest, temperature);
    if (log === -Infinity) continue;
    const weight = log === 0 ? 1 : Math.exp(log);
    total += weight;
    weightedLogs += weight * log;
  }
  return Math.log(total) - weightedLogs / total;
}

function logWeight(logit: number, greatest: number, temperature: number): number {
  return logit === greatest ? 0 : (logit - greatest) / temperature;
}

export function checkTemperature(temperature: number): void {
  if (!(temperature > 0 && Number.isFinite(temperature))) {
    throw new RangeError(`The temperature must be a positive number, not ${temperature}.`);
  }
}
