import { applyEdits } from '../edits';
import { lineEndOf } from '../lines';
import { readPassage, splitSentences } from '../read';
import { metadata, type PlacedSentence, type Sentence } from '../sentence';
import { detach } from '../validation/cell-cache';
import type { Code } from '../validation/codes';
import { Plan, type ValidationOptions } from '../validation/plan';
import { SCHEME_SAMPLE_SIZE } from '../validation/scheme';
import type { Fixer, FixNote, Surroundings } from './fixer';
import { canFix, FIXERS } from './fixers';

export interface FixOptions extends ValidationOptions {
  /** Make only the fixes that cure one of these codes. */
  readonly only?: readonly string[];
  /** Made after the others, whatever the other options say. */
  readonly also?: readonly Fixer[];
}

const MOST_ROUNDS = 5;

/** What has to be known of a whole file before any of it is fixed. */
export class FileSurvey {
  readonly sample: Sentence[] = [];
  readonly sentIds = new Set<string>();

  add({ sentence }: PlacedSentence): void {
    if (this.sample.length < SCHEME_SAMPLE_SIZE) this.sample.push(sentence);
    const id = metadata(sentence, 'sent_id');
    if (id !== undefined) this.sentIds.add(detach(id));
  }

  static of(blocks: readonly PlacedSentence[]): FileSurvey {
    const survey = new FileSurvey();
    for (const placed of blocks) survey.add(placed);
    return survey;
  }
}

/** Makes every certain fix in a file, block by block and in order. */
export class FileFixer {
  /** In how many sentences each fix was made, by its title. */
  readonly counts = new Map<string, number>();
  /** What was left in doubt, in lines of the fixed file. */
  readonly notes: FixNote[] = [];
  private line = 0;
  private readonly fixers: Fixer[];
  private readonly takenIds: Set<string>;
  private previous: Sentence | undefined;

  constructor(
    private readonly name: string,
    survey: FileSurvey,
    options: FixOptions = {},
  ) {
    this.takenIds = new Set(survey.sentIds);
    const plan = new Plan(name, options, survey.sample);
    const isWanted = (code: Code): boolean =>
      plan.includes(code) && (options.only?.includes(code) ?? true);
    const isSilenced = (code: Code): boolean => options.silenced?.includes(code) ?? false;
    this.fixers = FIXERS.filter(
      ({ scope, codes }) => scope !== 'choice' && codes.some(isWanted) && !isSilenced(codes[0]),
    ).concat(options.also ?? []);
  }

  /** The new source of a block. */
  fix({ sentence, number }: PlacedSentence): string {
    const before = this.previous;
    let pieces = [sentence];
    let source = sentence.source;
    // One fix can bring to light work for an earlier one, which a second run must not find.
    for (let round = 0; round < MOST_ROUNDS; round++) {
      for (const fixer of this.fixers) {
        pieces = pieces.flatMap((piece, index) =>
          this.apply(fixer, piece, number, pieces[index - 1] ?? before),
        );
      }
      const fixed = pieces.map((piece) => piece.source).join('');
      if (fixed === source) break;
      source = fixed;
    }
    for (const piece of pieces) {
      for (const { line, message } of this.fixers.flatMap(({ notes }) => notes?.(piece) ?? []))
        this.notes.push({ line: this.line + line, message: detach(message) });
      this.line += piece.lineCount;
    }
    this.previous = pieces.at(-1);
    return source;
  }

  /** Gives several sentences where a mended line shows that one ends, and none where only blank lines were. */
  private apply(
    fixer: Fixer,
    sentence: Sentence,
    number: number,
    previous: Sentence | undefined,
  ): Sentence[] {
    if (!canFix(fixer, sentence)) return [sentence];
    const edits = fixer.edits(
      sentence,
      surroundingsOf(sentence, previous, () => freshId(this.name, number, this.takenIds)),
    );
    if (edits.length === 0) return [sentence];
    this.counts.set(fixer.title, (this.counts.get(fixer.title) ?? 0) + 1);
    return splitSentences(applyEdits(sentence.source, edits)).flatMap((source) =>
      readPassage(source, sentence.layout),
    );
  }
}

export function surroundingsOf(
  sentence: Sentence,
  previous: Sentence | undefined,
  freshId: () => string,
): Surroundings {
  return {
    lineEnd: lineEndOf(sentence.lineCount > 0 ? sentence.source : (previous?.source ?? '')),
    followsStrayComments:
      previous !== undefined && previous.words.length === 0 && previous.comments.length > 0,
    freshId,
  };
}

/** `kitchen-12` for sentence 12 of `kitchen.conllu`, or `kitchen-12.2` if that is taken. Takes it. */
export function freshId(fileName: string, number: number, taken: Set<string>): string {
  const stem = /([^\\/.]*)[^\\/]*$/.exec(fileName)?.[1].normalize().replace(/\s+/g, '_');
  const plain = stem && stem !== '-' ? `${stem}-${number}` : String(number);
  let id = plain;
  for (let copy = 2; taken.has(id); copy++) id = `${plain}.${copy}`;
  taken.add(id);
  return id;
}
