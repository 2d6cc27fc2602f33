import { InputError } from '../storage/input-error';
import { say } from './output';

/** Names each file that cannot be read, once, and lets a run go on with the others. */
export class UnreadableFiles {
  private readonly files = new Set<string>();

  /** @param fileCount Of the whole run. Where there is no other file, a fault ends it. */
  constructor(private readonly fileCount: number) {}

  get size(): number {
    return this.files.size;
  }

  add(file: string, error: unknown): void {
    if (!(error instanceof InputError) || this.fileCount === 1) throw error;
    if (!this.files.has(file)) say(error.message);
    this.files.add(file);
  }

  async *upToFault<Item>(file: string, items: AsyncIterable<Item>): AsyncGenerator<Item> {
    try {
      yield* items;
    } catch (error) {
      this.add(file, error);
    }
  }
}
