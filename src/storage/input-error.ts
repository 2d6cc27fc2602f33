/** An input that cannot be used. The message is one line: `file:line: cause`. */
export class InputError extends Error {
  override readonly name = 'InputError';

  /** @param line Counted from 1. */
  constructor(
    readonly file: string,
    override readonly cause: string,
    readonly line?: number,
  ) {
    super(`${file}${line === undefined ? '' : `:${line}`}: ${cause}`);
  }
}

const CAUSES = new Map([
  ['ENOENT', 'no such file or folder'],
  ['ENOTDIR', 'no such file or folder'],
  ['EISDIR', 'this is a folder, not a file'],
  ['EACCES', 'permission denied'],
  ['EPERM', 'permission denied'],
  ['EROFS', 'the file system is read-only'],
  ['ENOSPC', 'the disk is full'],
  ['ELOOP', 'the symbolic links form a loop'],
  ['Z_BUF_ERROR', 'the gzip data ends too early; the file is truncated'],
  ['Z_DATA_ERROR', 'the gzip data is damaged'],
  ['ERR_BUFFER_TOO_LARGE', 'the unpacked text is too large to hold in memory'],
]);

/** Words a failure of the file system or of zlib for the user. Other errors come back as they are. */
export function asInputError(file: string, error: unknown): unknown {
  if (!(error instanceof Error && 'code' in error)) return error;
  return new InputError(file, CAUSES.get(String(error.code)) ?? error.message);
}
