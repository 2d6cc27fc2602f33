import { SingleBar } from 'cli-progress';

const STEPS = 1000;
const LOG_INTERVAL_MS = 30_000;

/** A bar on a terminal. Elsewhere it is silent, or with `logs` writes a line now and then. */
export class ProgressBar {
  private readonly bar: SingleBar;

  constructor(label: string, { logs = false } = {}) {
    this.bar = new SingleBar({
      format: `${label} [{bar}] {percentage}%, {eta_formatted} left {detail}`,
      barsize: 24,
      etaBuffer: 200,
      clearOnComplete: true,
      noTTYOutput: logs,
      notTTYSchedule: LOG_INTERVAL_MS,
      linewrap: true,
    });
  }

  /** @param done From 0 to 1. */
  show(done: number, detail = ''): void {
    const value = Math.min(done, 1) * STEPS;
    if (this.bar.isActive) this.bar.update(value, { detail });
    else this.bar.start(STEPS, value, { detail });
  }

  /** Runs the work, and removes the bar however it ends. */
  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } finally {
      this.bar.stop();
    }
  }
}

const COUNT_INTERVAL_MS = 250;

/** A stream has no known end, so on a terminal this counts the words that have passed. */
export function wordCounter(): { add(words: number): void; clear(): void } {
  // Results on the same terminal are progress enough, and a counter would cut into them.
  const isShown = process.stderr.isTTY && !process.stdout.isTTY;
  let total = 0;
  let shownAt = Date.now();
  return {
    add(words) {
      total += words;
      if (!isShown || Date.now() - shownAt < COUNT_INTERVAL_MS) return;
      shownAt = Date.now();
      process.stderr.write(`\r${total.toLocaleString('en')} words`);
    },
    clear() {
      if (isShown) process.stderr.write('\r\x1b[K');
    },
  };
}
