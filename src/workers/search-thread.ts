import pLimit from 'p-limit';
import type { Installation } from '../storage/installation';
import type { SearchService } from './search-worker';
import { Thread } from './thread';

/** The thread for users' patterns. It starts on first need, and takes calls in the order made. */
export class SearchThread {
  private thread: Thread<SearchService> | undefined;
  private readonly inTurn = pLimit(1);

  constructor(private readonly installation: Installation) {}

  /** Aborting a call that is under way ends the thread; the next call starts another. */
  call<Name extends keyof SearchService>(
    name: Name,
    argument: Parameters<SearchService[Name]>[0],
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<SearchService[Name]>>> {
    const result = this.inTurn(async () => {
      signal?.throwIfAborted();
      if (!this.thread?.alive)
        this.thread = new Thread(this.installation.workerScript('search'), undefined);
      const stop = (): void => void this.stop();
      signal?.addEventListener('abort', stop);
      try {
        return await this.thread.call(name, argument);
      } finally {
        signal?.removeEventListener('abort', stop);
      }
    });
    return result as Promise<Awaited<ReturnType<SearchService[Name]>>>;
  }

  async stop(): Promise<void> {
    await this.thread?.stop();
  }
}

/** Enough that a call costs little beside its work, and few enough to send without a pause. */
export const SENTENCES_IN_CALL = 200;
