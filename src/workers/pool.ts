import type { Installation } from '../storage/installation';
import type { AnalysisService, AnalysisSetup } from './analysis-worker';
import { Thread } from './thread';

/** A cancelled request may run on for this long, since ending its thread costs reloading the model. */
const GRACE_MS = 500;

export function isAbort(error: unknown): boolean {
  return error instanceof Error && error.name === 'AbortError';
}

type Work<Result> = (thread: Thread<AnalysisService>) => Promise<Result>;

interface Job {
  readonly work: Work<unknown>;
  readonly signal: AbortSignal | undefined;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Analysis threads, started on first need. One that dies fails its own request and is replaced. */
export class Pool {
  private readonly waiting: Job[] = [];
  private readonly idle: Thread<AnalysisService>[] = [];
  private readonly threads = new Set<Thread<AnalysisService>>();
  private running = 0;
  /** Replaced at each stop. */
  private lifetime = new AbortController();

  constructor(
    private readonly installation: Installation,
    readonly size: number,
    private readonly cacheBytes = 0,
  ) {}

  /** Requests start in the order made. Aborting rejects at once, with the signal's reason. */
  run<Result>(work: Work<Result>, signal?: AbortSignal): Promise<Result> {
    let onAbort: () => void;
    return new Promise<Result>((resolve, reject) => {
      onAbort = () => reject(signal?.reason);
      signal?.throwIfAborted();
      signal?.addEventListener('abort', onAbort);
      this.waiting.push({ work, signal, resolve, reject });
      if (this.running < this.size) void this.work();
    }).finally(() => signal?.removeEventListener('abort', onAbort));
  }

  /** Frees the threads. The pool can still be used; it then starts new ones. */
  async stop(): Promise<void> {
    const threads = [...this.threads];
    this.threads.clear();
    this.lifetime.abort();
    for (const job of this.waiting.splice(0)) job.reject(this.lifetime.signal.reason);
    this.lifetime = new AbortController();
    await Promise.all(threads.map((thread) => thread.stop()));
  }

  private async work(): Promise<void> {
    this.running++;
    for (let job = this.waiting.shift(); job; job = this.waiting.shift()) {
      if (!job.signal?.aborted) await this.perform(job).then(job.resolve, job.reject);
    }
    this.running--;
  }

  private async perform({ work, signal }: Job): Promise<unknown> {
    const thread = await this.takeThread();
    let deadline: NodeJS.Timeout | undefined;
    const stopSoon = (): void => {
      deadline = setTimeout(() => void thread.stop(), GRACE_MS);
    };
    signal?.addEventListener('abort', stopSoon);
    try {
      signal?.throwIfAborted();
      return await work(thread);
    } finally {
      signal?.removeEventListener('abort', stopSoon);
      clearTimeout(deadline);
      this.idle.push(thread);
    }
  }

  private async takeThread(): Promise<Thread<AnalysisService>> {
    for (let thread = this.idle.pop(); thread; thread = this.idle.pop()) {
      if (thread.alive) return thread;
      this.threads.delete(thread);
    }
    const { signal } = this.lifetime;
    const kernels = await this.installation.kernels();
    // A thread started after `stop` would keep the process alive.
    signal.throwIfAborted();
    const setup: AnalysisSetup = { kernels, cacheBytes: this.cacheBytes };
    const thread = new Thread<AnalysisService>(this.installation.workerScript('analysis'), setup);
    this.threads.add(thread);
    return thread;
  }
}
