import { shiftEdits, type TextEdit } from '../edits';
import type { ConlluDocument } from '../document';
import type { PlacedSentence } from '../sentence';
import type { Code } from '../validation/codes';
import { difference } from './difference';
import { FileFixer, FileSurvey, freshId, surroundingsOf, type FixOptions } from './file-fixer';
import { canFix, FIXERS } from './fixers';

export type { FixOptions } from './file-fixer';

export interface Fix {
  readonly title: string;
  /** The codes that it cures. */
  readonly codes: readonly Code[];
  /** In lines of the file. */
  readonly edits: readonly TextEdit[];
  /** False for a choice that only the user can make. Fixing a whole file never includes those. */
  readonly isCertain: boolean;
}

/** In how many sentences each fix was made, by its title. */
export type FixCounts = ReadonlyMap<string, number>;

/** The fixes for one violation, the certain ones first. */
export function fixesFor(
  document: ConlluDocument,
  name: string,
  { code, line }: { readonly code: string; readonly line: number },
): Fix[] {
  const placed = document.blockAt(line);
  if (!placed) return [];
  const { sentence } = placed;
  const previous = placed.line > 0 ? document.blockAt(placed.line - 1)?.sentence : undefined;
  const surroundings = surroundingsOf(sentence, previous, () =>
    freshId(name, placed.number, FileSurvey.of(document.blocks).sentIds),
  );

  return FIXERS.flatMap((fixer) => {
    if (!fixer.codes.some((cured) => cured === code) || !canFix(fixer, sentence)) return [];
    const all = shiftEdits(fixer.edits(sentence, surroundings), placed.line);
    const edits = fixer.scope === 'line' ? all.filter(({ start }) => start.line === line) : all;
    const { title, codes, scope } = fixer;
    return edits.length > 0 ? { title, codes, edits, isCertain: scope !== 'choice' } : [];
  });
}

/** Every certain fix, as edits that do not overlap. A block at a time, so that the caller can pause. */
export function* fixBlocks(
  blocks: readonly PlacedSentence[],
  name: string,
  options?: FixOptions,
): Generator<TextEdit[]> {
  const fixer = new FileFixer(name, FileSurvey.of(blocks), options);
  for (const placed of blocks) {
    const [before, after] = [placed.sentence.source, fixer.fix(placed)];
    yield before === after ? [] : shiftEdits(difference(before, after), placed.line);
  }
}

/**
 * Writes a file with every certain fix, a block at a time. It is read twice, because a new
 * `sent_id` must not repeat one that comes later.
 */
export async function fixStream(
  read: () => AsyncIterable<PlacedSentence> | Iterable<PlacedSentence>,
  write: (text: string) => unknown,
  name: string,
  options?: FixOptions,
): Promise<FixCounts> {
  const survey = new FileSurvey();
  for await (const placed of read()) survey.add(placed);
  const fixer = new FileFixer(name, survey, options);
  for await (const placed of read()) await write(fixer.fix(placed));
  return fixer.counts;
}
