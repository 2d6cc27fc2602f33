import { parentPort, Worker } from 'node:worker_threads';
import { InputError } from '../storage/input-error';

/** The functions that a worker offers. Arguments and results must survive a structured clone. */
type Service = Record<string, (argument: never) => unknown>;

type Reply =
  | { readonly result: unknown }
  | { readonly failure: string }
  | { readonly input: [file: string, cause: string, line?: number] };

/** A worker died, or a call in it failed for a reason that is no fault of the input. */
export class WorkerError extends Error {}

/** In a worker: answers the calls of a `Thread`. */
export function serve(service: Service): void {
  const answer = async (name: string, argument: never): Promise<Reply> => {
    try {
      return { result: await service[name](argument) };
    } catch (error) {
      if (error instanceof InputError) return { input: [error.file, error.cause, error.line] };
      return { failure: error instanceof Error ? error.message : String(error) };
    }
  };
  parentPort?.on('message', ([name, argument]: [string, never]) => {
    void answer(name, argument).then((reply) => parentPort?.postMessage(reply));
  });
}

/** A worker thread that takes one call at a time. Every call settles, even if the worker dies. */
export class Thread<Offered extends Service> {
  private readonly worker: Worker;
  private pending: { resolve(result: unknown): void; reject(error: Error): void } | undefined;
  private death: Error | undefined;

  constructor(script: string, workerData: unknown) {
    this.worker = new Worker(script, { workerData });
    this.worker.on('message', (reply: Reply) => this.settle(reply));
    this.worker.on('error', (error) =>
      this.die(new WorkerError(`a worker thread crashed (${error.message})`)),
    );
    this.worker.on('exit', (code) =>
      this.die(new WorkerError(`a worker thread stopped (exit code ${code})`)),
    );
  }

  get alive(): boolean {
    return !this.death;
  }

  call<Name extends keyof Offered & string>(
    name: Name,
    argument: Parameters<Offered[Name]>[0],
  ): Promise<Awaited<ReturnType<Offered[Name]>>> {
    return new Promise((resolve, reject) => {
      if (this.death) throw this.death;
      this.pending = { resolve, reject };
      this.worker.postMessage([name, argument]);
    });
  }

  async stop(): Promise<void> {
    this.die(new DOMException('The thread was stopped.', 'AbortError'));
    await this.worker.terminate();
  }

  private settle(reply: Reply): void {
    const { pending } = this;
    this.pending = undefined;
    if ('result' in reply) pending?.resolve(reply.result);
    else
      pending?.reject(
        'input' in reply ? new InputError(...reply.input) : new WorkerError(reply.failure),
      );
  }

  private die(cause: Error): void {
    this.death ??= cause;
    this.pending?.reject(this.death);
    this.pending = undefined;
  }
}
