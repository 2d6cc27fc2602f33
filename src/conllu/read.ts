import { cellSpan } from './cells';
import { LONGEST_LINE, LONGEST_SENTENCE, MOST_LINES_IN_SENTENCE, refuse } from './limits';
import { isBlankLine, lineStarts, textEnd } from './lines';
import { readLine } from './read-line';
import {
  COLUMNS,
  type ColumnLayout,
  type Comment,
  type PlacedSentence,
  type Problem,
  type Row,
  type Sentence,
} from './sentence';
import { isSpreadsheetExport, isSpreadsheetQuoting } from './spreadsheet';

/** Items that may have to be waited for, such as the sentences of a file that is still being read. */
export type Stream<Item> = AsyncIterable<Item> | Iterable<Item>;

/** Reads a whole text. Never throws, and the sources of the results add up to the text. */
export function readSentences(text: string): PlacedSentence[] {
  const reader = new SentenceReader();
  return [...reader.push(text), ...reader.end()];
}

/** Reads a text that arrives in pieces, in linear time, holding one unfinished sentence. */
export class SentenceReader {
  private readonly splitter = new SentenceSplitter();
  private layout: ColumnLayout | undefined;
  private line = 0;
  private count = 0;

  push(text: string): PlacedSentence[] {
    return this.splitter.push(text).flatMap((source) => this.place(source));
  }

  end(): PlacedSentence[] {
    return this.splitter.end().flatMap((source) => this.place(source));
  }

  /** True when the unfinished sentence will be refused whatever follows, so reading can stop. */
  get isOverfull(): boolean {
    return this.splitter.isOverfull;
  }

  private place(source: string): PlacedSentence[] {
    this.layout ??= readLayout(source);
    return readPassage(source, this.layout).map((sentence) => {
      const number = sentence.words.length > 0 ? ++this.count : 0;
      const line = this.line;
      this.line += sentence.lineCount;
      return { sentence, line, number };
    });
  }
}

/** A text, whole or in pieces. A large one need then never be one string. */
export type Text = string | readonly string[];

/** Cuts a text before each line that is not blank and follows a blank one. */
export function splitSentences(text: Text): string[] {
  const splitter = new SentenceSplitter();
  return [text]
    .flat()
    .flatMap((piece) => splitter.push(piece))
    .concat(splitter.end());
}

class SentenceSplitter {
  private pending = '';
  private pendingLines = 0;
  private afterBlank = false;
  private unfinishedLine = '';

  push(text: string): string[] {
    // A CR at the very end may be half of a CR LF.
    const afterFeed = text.lastIndexOf('\n') + 1;
    const cut = afterFeed + text.slice(afterFeed, -1).lastIndexOf('\r') + 1;
    if (cut === 0) {
      this.unfinishedLine += text;
      return [];
    }
    const lines = this.unfinishedLine + text.slice(0, cut);
    this.unfinishedLine = text.slice(cut);
    return this.pushLines(lines);
  }

  end(): string[] {
    const sources = this.pushLines(this.unfinishedLine);
    if (this.pending !== '') sources.push(this.pending);
    return sources;
  }

  get isOverfull(): boolean {
    return (
      this.unfinishedLine.length > 2 * LONGEST_LINE ||
      this.pendingLines > MOST_LINES_IN_SENTENCE ||
      this.pending.length > LONGEST_SENTENCE
    );
  }

  private pushLines(text: string): string[] {
    const sources: string[] = [];
    let copiedUpTo = 0;
    for (const start of lineStarts(text)) {
      if (start === text.length) break;
      const blank = isBlankLine(text, start);
      if (this.afterBlank && !blank) {
        sources.push(this.pending + text.slice(copiedUpTo, start));
        this.pending = '';
        this.pendingLines = 0;
        copiedUpTo = start;
      }
      this.afterBlank = blank;
      this.pendingLines++;
    }
    this.pending += text.slice(copiedUpTo);
    return sources;
  }
}

/** The columns that a file's first line declares (CoNLL-U Plus), or else the standard ten. */
export function readLayout(text: string): ColumnLayout {
  const declared = /^\uFEFF?"?# *global\.columns *=([^\r\n"]*)/.exec(text)?.[1];
  const layout = declared?.toLowerCase().match(/\S+/g);
  return layout && String(layout) !== String(COLUMNS) ? layout : COLUMNS;
}

/** Reads what lies between blank lines: one sentence, or several if the lines between them are missing. */
export function readPassage(source: string, layout: ColumnLayout): Sentence[] {
  const whole = readSentence(source, layout);
  const lines = whole.intact ? [] : laterStarts(whole);
  if (lines.length === 0) return [whole];
  const starts = lineStarts(source);
  return [0, ...lines].map((line, index) =>
    readSentence(source.slice(starts[line], starts[lines[index]]), layout),
  );
}

/** The lines at which the numbering starts again, with the comments above them. */
function laterStarts({ rows, comments }: Sentence): number[] {
  const commentLines = new Set(comments.map(({ line }) => line));
  return rows.flatMap((row, index) => {
    const previous = rows[index - 1];
    if (!previous || previous.kind === 'multiword' || !/^(1|1-\d+|0\.1)$/.test(row.id)) return [];
    let start = row.line;
    while (commentLines.has(start - 1)) start--;
    if (start > previous.line + 1) return [];
    // Without comments to show it, a new sentence is told from a copied line or a mistyped ID by its word 2.
    const second = rows.slice(index, index + 4).filter(({ kind }) => kind === 'word')[1];
    const count = Number.parseInt(previous.id);
    return (start < row.line ? count >= 1 : count >= 2 && second?.id === '2') ? start : [];
  });
}

export function readSentence(source: string, layout: ColumnLayout = COLUMNS): Sentence {
  const starts = lineStarts(source);
  const comments: Comment[] = [];
  const rows: Row[] = [];
  const words: Row[] = [];
  const problems: Problem[] = [];
  const lineCount = starts.length - 1;
  const sentence = {
    source,
    lineCount,
    wordCount: 0,
    layout,
    comments,
    rows,
    words,
    intact: false,
    problems,
  };

  const refusal = refuse(source, starts);
  if (refusal) {
    problems.push(refusal);
    return sentence;
  }

  const isExport = isSpreadsheetExport(source, starts);
  const isQuoted = isExport && isSpreadsheetQuoting(source);
  const context = { layout, isExport, isQuoted, words, problems };
  sentence.intact = true;
  for (let line = 0; line <= lineCount; line++) {
    const start = starts[line];
    if (isBlankLine(source, start)) continue;
    const end = line < lineCount ? textEnd(source, start, starts[line + 1]) : source.length;
    const found = readLine(source.slice(start, end), line, context);
    if (!found) {
      sentence.intact = false;
    } else if ('kind' in found) {
      rows.push(found);
      if (found.kind !== 'word') continue;
      sentence.wordCount = words.push(found);
      if (sentence.intact && Number(found.id) !== words.length) {
        problems.push(sequenceProblem(sentence, found));
        sentence.intact = false;
      }
    } else {
      comments.push(found);
    }
  }
  return sentence;
}

function sequenceProblem(sentence: Sentence, word: Row): Problem {
  const advice =
    word.id === '1'
      ? 'Renumber, or add the blank line that ends a sentence.'
      : 'Renumber the words.';
  return {
    code: 'word-id-sequence',
    message: `This is word ${sentence.words.length} of its sentence, but its ID is ${word.id}. ${advice}`,
    line: word.line,
    span: cellSpan(sentence, word, 'id'),
  };
}
