import type { Problem, Sentence } from './sentence';

/** In bytes of UTF-8. */
export const LONGEST_LINE = 1_000_000;
export const MOST_LINES_IN_SENTENCE = 50_000;
/** In UTF-16 units. */
export const LONGEST_SENTENCE = 32_000_000;

const REFUSALS = {
  'binary-data': 'This is binary data (it has a NUL character), not CoNLL-U text.',
  'line-too-long':
    'This line is longer than 1 MB, so it is not CoNLL-U. Are its line ends missing?',
  'sentence-too-long':
    'This sentence runs past 50,000 lines or 32 MB. Are the blank lines between sentences missing?',
};

/** Why a block is not worth reading, found without making a string of each of its lines. */
export function refuse(source: string, starts: readonly number[]): Problem | undefined {
  const refusal = (code: keyof typeof REFUSALS, line: number): Problem => ({
    code,
    message: REFUSALS[code],
    line,
  });

  const nul = source.indexOf('\0');
  if (nul >= 0)
    return refusal(
      'binary-data',
      starts.findLastIndex((start) => start <= nul),
    );
  if (starts.length - 1 > MOST_LINES_IN_SENTENCE) return refusal('sentence-too-long', 0);
  // A UTF-16 unit takes at most three bytes.
  if (3 * source.length <= LONGEST_LINE) return undefined;

  const longLine = starts.findIndex((start, line) =>
    isTooLong(source.slice(start, starts[line + 1])),
  );
  if (longLine >= 0) return refusal('line-too-long', longLine);
  return source.length > LONGEST_SENTENCE ? refusal('sentence-too-long', 0) : undefined;
}

/** The reason why the reader left a block unread, if it did. */
export function refusalOf({ problems }: Sentence): Problem | undefined {
  return problems.length === 1 && problems[0].code in REFUSALS ? problems[0] : undefined;
}

function isTooLong(line: string): boolean {
  if (3 * line.length <= LONGEST_LINE) return false;
  return line.length > LONGEST_LINE || new TextEncoder().encode(line).length > LONGEST_LINE;
}
