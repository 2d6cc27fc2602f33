/**
 * A buffer for the length of one synchronous call. For a typical sentence, allocating a typed array
 * takes longer than filling it, so small ones are kept. The contents are arbitrary.
 */
export function scratchBuffer<Buffer extends ArrayLike<number>>(
  Type: new (length: number) => Buffer,
): (length: number) => Buffer {
  let kept: Buffer | undefined;
  return (length) => (length > KEPT_LENGTH ? new Type(length) : (kept ??= new Type(KEPT_LENGTH)));
}

const KEPT_LENGTH = 2 ** 14;
