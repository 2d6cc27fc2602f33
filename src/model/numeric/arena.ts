import { FLOAT_BYTES, matrixAt, type Matrix } from './matrix';

const PAGE_BYTES = 65_536;
const MOST_PAGES = 32_768;
const CHUNK_BYTES = 16 << 20;
const CACHE_LINE_BYTES = 64;

/** Shared even for one thread: views of a shared memory stay valid when it grows. */
export function createMemory(): WebAssembly.Memory {
  return new WebAssembly.Memory({ initial: 1, maximum: MOST_PAGES, shared: true });
}

/**
 * A bump allocator. It gets its chunks by growing the memory, which is atomic, so each thread can
 * have arenas of its own in a memory that all share. New chunks hold zeros; reused ones do not.
 */
export class Arena {
  private readonly chunks: { readonly start: number; readonly bytes: number }[] = [];
  private chunk = 0;
  private used = 0;

  constructor(private readonly memory: WebAssembly.Memory) {}

  allocate(bytes: number): number {
    for (; ; this.chunk++, this.used = 0) {
      const chunk = (this.chunks[this.chunk] ??= this.grow(Math.max(bytes, CHUNK_BYTES)));
      if (this.used + bytes > chunk.bytes) continue;
      const address = chunk.start + this.used;
      this.used += Math.ceil(bytes / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
      return address;
    }
  }

  matrix(rows: number, columns: number): Matrix {
    return matrixAt(this.allocate(rows * columns * FLOAT_BYTES), rows, columns);
  }

  /** Runs `work`, then frees all that it allocated. */
  borrow<Result>(work: () => Result): Result {
    const { chunk, used } = this;
    try {
      return work();
    } finally {
      this.chunk = chunk;
      this.used = used;
    }
  }

  clear(): void {
    this.chunk = 0;
    this.used = 0;
  }

  private grow(bytes: number): { start: number; bytes: number } {
    const pages = Math.ceil(bytes / PAGE_BYTES);
    return { start: this.memory.grow(pages) * PAGE_BYTES, bytes: pages * PAGE_BYTES };
  }
}
