import type { Cache } from './cache';

export type WorkerName = 'analysis' | 'training' | 'adaptation' | 'search';

/** What a worker tells whoever started it. */
export interface WorkerListener {
  onMessage(message: unknown): void;
  /** @param cause Such as "crashed (out of memory)". */
  onDeath(cause: string): void;
}

export interface WorkerPort {
  post(message: unknown): void;
  terminate(): Promise<unknown>;
}

/** The code that ships with the product, and the means to run it beside the main thread. */
export interface Installation {
  readonly cores: number;
  /** For what this very code has worked out. Absent in a browser. */
  readonly cache?: Cache;
  kernels(): Promise<WebAssembly.Module>;
  /** @param setup Handed to the function that the worker's entry point serves. */
  startWorker(name: WorkerName, setup: unknown, listener: WorkerListener): WorkerPort;
}
