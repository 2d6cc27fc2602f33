import which from 'which';

/** The path of the first of these that is installed. Each is a name on PATH, or a path. */
export function findProgram(candidates: string[]): string | undefined {
  return candidates
    .map((candidate) => which.sync(candidate, { nothrow: true }))
    .find((path) => path !== null);
}
