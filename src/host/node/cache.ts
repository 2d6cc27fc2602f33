import { hash } from 'node:crypto';
import {
  appendFile,
  mkdir,
  open,
  readdir,
  readFile,
  rm,
  stat,
  type FileHandle,
} from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import envPaths from 'env-paths';
import type { Cache } from '../cache';

const MOST_BYTES = 500e6;
/** Bytes of this share of the bound may be written between two looks at the folder's size. */
const SLACK = 0.02;

/**
 * Each log is a file that is only ever appended to, a gzipped record to a line. Two processes
 * therefore need no lock, and a line that a kill has cut short fails its checksum and is passed over.
 */
export class DiskCache implements Cache {
  private build: Promise<string> | undefined;
  private writing: Promise<unknown> = Promise.resolve();
  private unaccounted = Infinity;

  /** @param programs The files whose code makes the records. Those of any other build are never read. */
  constructor(
    private readonly programs: readonly string[],
    private readonly folder = join(envPaths('treebank-lens', { suffix: '' }).cache, 'judgements'),
    private readonly mostBytes = MOST_BYTES,
  ) {}

  digest(data: string | Uint8Array): string {
    return hash('sha256', data, 'base64url').slice(0, 22);
  }

  async *read(log: string): AsyncGenerator<unknown> {
    let file: FileHandle | undefined;
    try {
      file = await open(await this.pathOf(log));
      // The time of its last use decides which file goes first. A cache that is read-only still serves.
      await file.utimes(new Date(), new Date()).catch(() => {});
      for await (const line of file.readLines()) yield* recordIn(line);
    } catch {
      // Whatever cannot be read is worked out again.
    } finally {
      await file?.close();
    }
  }

  append(log: string, record: unknown): Promise<unknown> {
    const line = `\n${gzipSync(JSON.stringify(record), { level: 1 }).toString('base64')}`;
    return (this.writing = this.writing.then(() => this.write(log, line)).catch(() => {}));
  }

  private async write(log: string, line: string): Promise<void> {
    // A record may quote a treebank that is not public.
    await mkdir(this.folder, { recursive: true, mode: 0o700 });
    await appendFile(await this.pathOf(log), line);
    this.unaccounted += line.length;
    if (this.unaccounted < SLACK * this.mostBytes) return;
    this.unaccounted = 0;
    await this.prune();
  }

  private async prune(): Promise<void> {
    const paths = (await readdir(this.folder)).map((name) => join(this.folder, name));
    const files = await Promise.all(paths.map(async (path) => ({ path, ...(await stat(path)) })));
    let bytes = 0;
    for (const { path, size } of files.sort((a, b) => b.mtimeMs - a.mtimeMs))
      if ((bytes += size) > (1 - SLACK) * this.mostBytes) await rm(path, { force: true });
  }

  private async pathOf(log: string): Promise<string> {
    this.build ??= Promise.all(this.programs.map((path) => readFile(path))).then((files) =>
      this.digest(Buffer.concat(files)),
    );
    return join(this.folder, hash('sha256', (await this.build) + log).slice(0, 32));
  }
}

function recordIn(line: string): unknown[] {
  try {
    return [JSON.parse(gunzipSync(Buffer.from(line, 'base64')).toString())];
  } catch {
    return [];
  }
}
