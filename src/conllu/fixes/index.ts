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

/** Gives a file's blocks from the start, each time that it is called. */
export type ReadBlocks = () => AsyncIterable<PlacedSentence> | Iterable<PlacedSentence>;

/** Every certain fix in a file of any size, which is read again for each step and never held. */
export class StreamFixer {
  /** Those of the last reading, which are complete if it went to the end. */
  counts: FileFixer['counts'] = new Map();
  notes: FileFixer['notes'] = [];

  private constructor(
    private readonly read: ReadBlocks,
    private readonly newFixer: () => FileFixer,
  ) {}

  /** Reads to the end, because a new `sent_id` must not repeat one that comes later. */
  static async of(read: ReadBlocks, name: string, options?: FixOptions): Promise<StreamFixer> {
    const survey = new FileSurvey();
    for await (const placed of read()) survey.add(placed);
    return new StreamFixer(read, () => new FileFixer(name, survey, options));
  }

  /** Reads up to the first change. */
  async changesAnything(): Promise<boolean> {
    const fixer = this.start();
    for await (const placed of this.read())
      if (fixer.fix(placed) !== placed.sentence.source) return true;
    return false;
  }

  /** The fixed file, a block at a time. */
  async *text(): AsyncGenerator<string> {
    const fixer = this.start();
    for await (const placed of this.read()) yield fixer.fix(placed);
  }

  private start(): FileFixer {
    const fixer = this.newFixer();
    ({ counts: this.counts, notes: this.notes } = fixer);
    return fixer;
  }
}
