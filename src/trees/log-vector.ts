/** A term this far below the greatest, in nats, does not change a sum. */
export const NEGLIGIBLE = 40;
/** With factors below e^60, what underflow takes from a sum above 1e-250 is below its last digit. */
const GREATEST_PLAIN_LOG = 60;
const SMALLEST_PLAIN_SUM = 1e-250;

/**
 * Non-negative numbers of any magnitude, kept as logarithms. A plain copy makes the usual dot
 * product cost one multiplication a term; only one that leaves the plain range is redone in logs.
 */
export class LogVector {
  readonly logs: number[];
  /** 0 where too small; NaN where too large, which spoils any plain sum that it enters. */
  readonly plain: number[];

  constructor(length: number) {
    this.logs = new Array<number>(length).fill(-Infinity);
    // NaN first makes it an array of doubles from the start, so that loops see one kind of array.
    this.plain = new Array<number>(length).fill(NaN).fill(0);
  }

  set(index: number, log: number): void {
    this.logs[index] = log;
    this.plain[index] = log > GREATEST_PLAIN_LOG ? NaN : Math.exp(log);
  }

  /** ln(e^extra + Σ this[i] × other[i]) over start ≤ i < end. */
  logDot(other: LogVector, start: number, end: number, extra = -Infinity): number {
    const sum = Math.exp(extra) + dot(this.plain, other.plain, start, end);
    if (sum > SMALLEST_PLAIN_SUM && sum < Infinity) return Math.log(sum);
    return logDot(this.logs, other.logs, start, end, extra);
  }
}

/** ln Σ exp(logs[i]) over start ≤ i < end. */
export function logSum(logs: ArrayLike<number>, start = 0, end = logs.length): number {
  let greatest = -Infinity;
  for (let index = start; index < end; index++) greatest = Math.max(greatest, logs[index]);
  let sum = 0;
  for (let index = start; index < end; index++) {
    if (logs[index] - greatest > -NEGLIGIBLE) sum += Math.exp(logs[index] - greatest);
  }
  return greatest + Math.log(sum);
}

/** Four running sums, so that an addition need not wait for the one before. */
function dot(first: number[], second: number[], start: number, end: number): number {
  let a = 0;
  let b = 0;
  let c = 0;
  let d = 0;
  let index = start;
  for (; index + 3 < end; index += 4) {
    a += first[index] * second[index];
    b += first[index + 1] * second[index + 1];
    c += first[index + 2] * second[index + 2];
    d += first[index + 3] * second[index + 3];
  }
  for (; index < end; index++) a += first[index] * second[index];
  return a + b + c + d;
}

function logDot(
  first: number[],
  second: number[],
  start: number,
  end: number,
  extra: number,
): number {
  let greatest = extra;
  let sum = 1;
  for (let index = start; index < end; index++) {
    const excess = first[index] + second[index] - greatest;
    if (!(excess > -NEGLIGIBLE)) continue;
    if (excess > 0) {
      sum = excess > NEGLIGIBLE ? 1 : sum * Math.exp(-excess) + 1;
      greatest = first[index] + second[index];
    } else {
      sum += Math.exp(excess);
    }
  }
  return greatest + Math.log(sum);
}
