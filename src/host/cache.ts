/** Logs of plain data that processes share. Any record may be lost at any time, and nothing ever fails. */
export interface Cache {
  /** Short, and never the same for different data. */
  digest(data: string | Uint8Array): string;
  read(log: string): AsyncIterable<unknown>;
  /** Resolves when this record and all earlier ones are written. */
  append(log: string, record: unknown): Promise<unknown>;
}
