import { shiftEdits, type TextEdit } from '../edits';
import type { ConlluDocument } from '../document';
import type { Stream } from '../read';
import type { PlacedSentence } from '../sentence';
import { FileFixer, FileSurvey, freshId, surroundingsOf, type FixOptions } from './file-fixer';
import { canFix, FIXERS } from './fixers';

export type { FixOptions } from './file-fixer';

export interface Fix {
  readonly title: string;
  /** In lines of the file. */
  readonly edits: readonly TextEdit[];
  /** False for a choice that only the user can make. Fixing a whole file never includes those. */
  readonly isCertain: boolean;
}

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
    const { title, scope } = fixer;
    return edits.length > 0 ? { title, edits, isCertain: scope !== 'choice' } : [];
  });
}

/** Gives a file's blocks from the start, each time that it is called. */
export type ReadBlocks = () => Stream<PlacedSentence>;

/** Every certain fix in a file of any size, which is read twice and never held. */
export class StreamFixer extends FileFixer {
  private constructor(
    private readonly read: ReadBlocks,
    ...fixing: ConstructorParameters<typeof FileFixer>
  ) {
    super(...fixing);
  }

  /** Reads to the end, because a new `sent_id` must not repeat one that comes later. */
  static async of(read: ReadBlocks, name: string, options?: FixOptions): Promise<StreamFixer> {
    const survey = new FileSurvey();
    for await (const placed of read()) survey.add(placed);
    return new StreamFixer(read, name, survey, options);
  }

  /** The fixed file, a block at a time. To be called once. */
  async *text(): AsyncGenerator<string> {
    for await (const placed of this.read()) yield this.fix(placed);
  }
}
