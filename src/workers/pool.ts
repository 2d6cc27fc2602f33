import type { Installation, WorkerName } from '../host/installation';
import { Thread, type ArgumentOf, type Calls, type ResultOf } from './thread';

/** A cancelled request may run on for this long, since ending its thread costs reloading the model. */
const GRACE_MS = 500;

export function isAbort(error: unknown): boolean {
  return error instanceof Error && error.name === 'AbortError';
}

type ThreadWork<Offered extends Calls, Result> = (thread: Thread<Offered>) => Promise<Result>;

interface Job<Offered extends Calls> {
  readonly work: ThreadWork<Offered, unknown>;
  readonly signal: AbortSignal | undefined;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

export interface PoolOptions {
  /** Gives what each thread starts with. */
  readonly setup?: () => Promise<unknown>;
  /** The threads end when none has had work for this long, and their memory is freed. */
  readonly idleMs?: number;
}

/** Threads of one kind, started on first need. One that dies fails its own request and is replaced. */
export class Pool<Offered extends Calls> {
  private readonly waiting: Job<Offered>[] = [];
  private readonly idle: Thread<Offered>[] = [];
  private readonly threads = new Set<Thread<Offered>>();
  private running = 0;
  private resting: ReturnType<typeof setTimeout> | undefined;
  /** Replaced at each stop. */
  private lifetime = new AbortController();

  constructor(
    private readonly installation: Installation,
    private readonly name: WorkerName,
    readonly size: number,
    private readonly options: PoolOptions = {},
  ) {}

  call<Name extends keyof Offered>(
    name: Name,
    argument: ArgumentOf<Offered[Name]>,
    signal?: AbortSignal,
  ): Promise<ResultOf<Offered[Name]>> {
    return this.run((thread) => thread.call(name, argument), signal);
  }

  /** Requests start in the order made. Aborting rejects at once, with the signal's reason. */
  run<Result>(work: ThreadWork<Offered, Result>, signal?: AbortSignal): Promise<Result> {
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
    clearTimeout(this.resting);
    const threads = [...this.threads];
    this.threads.clear();
    this.lifetime.abort();
    for (const job of this.waiting.splice(0)) job.reject(this.lifetime.signal.reason);
    this.lifetime = new AbortController();
    await Promise.all(threads.map((thread) => thread.stop()));
  }

  private async work(): Promise<void> {
    this.running++;
    clearTimeout(this.resting);
    for (let job = this.waiting.shift(); job; job = this.waiting.shift()) {
      if (!job.signal?.aborted) await this.perform(job).then(job.resolve, job.reject);
    }
    this.running--;
    const { idleMs } = this.options;
    if (idleMs !== undefined && this.running === 0 && this.threads.size > 0)
      this.resting = setTimeout(() => void this.stop(), idleMs);
  }

  private async perform({ work, signal }: Job<Offered>): Promise<unknown> {
    const thread = await this.takeThread();
    let deadline: ReturnType<typeof setTimeout> | undefined;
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

  private async takeThread(): Promise<Thread<Offered>> {
    for (let thread = this.idle.pop(); thread; thread = this.idle.pop()) {
      if (thread.alive) return thread;
      this.threads.delete(thread);
    }
    const { signal } = this.lifetime;
    const setup = await this.options.setup?.();
    // A thread started after `stop` would keep the process alive.
    signal.throwIfAborted();
    const thread = new Thread<Offered>(this.installation, this.name, setup);
    this.threads.add(thread);
    return thread;
  }
}
