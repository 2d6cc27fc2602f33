import type { ToPanel } from '../../../protocol/messages';

/** Long enough for a sentence of usual length to be analysed, and too short to be noticed. */
const LONGEST_HOLD_MS = 40;

/** Sends messages in their order. Those that are held go together, and the panel draws them in one go. */
export class Outbox {
  private readonly held: ToPanel[] = [];
  private readonly waiting: (() => void)[] = [];
  private deadline: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly send: (messages: readonly ToPanel[]) => void) {}

  post(message: ToPanel): void {
    this.held.push(message);
    if (!this.deadline) this.release();
  }

  hold(): void {
    this.deadline ??= setTimeout(() => this.release(), LONGEST_HOLD_MS);
  }

  release(): void {
    clearTimeout(this.deadline);
    this.deadline = undefined;
    if (this.held.length > 0) this.send(this.held.splice(0));
    for (const resolve of this.waiting.splice(0)) resolve();
  }

  /** Resolves when all that has been posted has gone. */
  async sent(): Promise<void> {
    if (this.deadline) await new Promise<void>((resolve) => this.waiting.push(resolve));
  }
}
