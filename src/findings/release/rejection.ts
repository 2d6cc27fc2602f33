import type { Finding } from '../finding';
import type { RepositoryCode } from './codes';

const GUIDELINE = 'https://universaldependencies.org/contributing/repository_files.html';

/** Something outside the sentences for which UD rejects a treebank. */
export function rejection(
  code: RepositoryCode,
  message: string,
  place: Pick<Finding, 'line' | 'span'> = { line: 0 },
): Finding {
  return { code, severity: 'error', message, url: GUIDELINE, sentence: 0, ...place };
}
