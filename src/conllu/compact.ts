import { readSentence } from './read';
import type { ColumnLayout, Comment, Problem, Row, Sentence } from './sentence';

/**
 * Enough for all that is on screen. With many more, the rows of a pass over a whole file would live
 * long enough to reach V8's old generation, and swell it to several times the size of what is alive.
 */
const MOST_UNPACKED = 32;

/**
 * A sentence that keeps only its source, and reads its rows again when they are asked for. Rows take
 * ten times the room of the text, so only those of the sentences read last are kept.
 */
export class CompactSentence implements Sentence {
  static readonly #unpacked: CompactSentence[] = [];
  static #next = 0;

  /** Each sentence has these as its own, so that it can be spread and compared as a plain one can. */
  static readonly #parts = Object.fromEntries(
    (['comments', 'rows', 'words', 'problems'] as const).map((part) => [
      part,
      {
        enumerable: true,
        get(this: CompactSentence): unknown {
          return this.#unpack()[part];
        },
      },
    ]),
  );

  readonly source: string;
  readonly lineCount: number;
  readonly wordCount: number;
  readonly layout: ColumnLayout;
  readonly intact: boolean;
  declare readonly comments: readonly Comment[];
  declare readonly rows: readonly Row[];
  declare readonly words: readonly Row[];
  declare readonly problems: readonly Problem[];
  #whole: Sentence | undefined;

  constructor({ source, lineCount, wordCount, layout, intact }: Sentence) {
    // A slice would keep the whole text alive, at two bytes a character if any of it needs that.
    this.source = JSON.parse(JSON.stringify(source));
    this.lineCount = lineCount;
    this.wordCount = wordCount;
    this.layout = layout;
    this.intact = intact;
    Object.defineProperties(this, CompactSentence.#parts);
  }

  #unpack(): Sentence {
    if (this.#whole) return this.#whole;
    const slot = (CompactSentence.#next = (CompactSentence.#next + 1) % MOST_UNPACKED);
    const oldest = CompactSentence.#unpacked[slot];
    if (oldest) oldest.#whole = undefined;
    CompactSentence.#unpacked[slot] = this;
    return (this.#whole = readSentence(this.source, this.layout));
  }
}
