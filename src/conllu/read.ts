import {
  COLUMNS,
  type ColumnLayout,
  type Comment,
  type PlacedSentence,
  type Problem,
  type Row,
  type Sentence,
} from './sentence';

/** Reads a whole text. Never throws, and the sources of the results add up to the text. */
export function readSentences(text: string): PlacedSentence[] {
  const reader = new SentenceReader();
  return [...reader.push(text), ...reader.end()];
}

/** Reads a text that arrives in pieces, holding no more than one unfinished sentence. */
export class SentenceReader {
  private pending = '';
  private layout: ColumnLayout | undefined;
  private line = 0;
  private count = 0;

  push(text: string): PlacedSentence[] {
    const sources = splitSentences(this.pending + text);
    this.pending = sources.pop() ?? '';
    return sources.map((source) => this.place(source));
  }

  end(): PlacedSentence[] {
    return this.pending === '' ? [] : [this.place(this.pending)];
  }

  private place(source: string): PlacedSentence {
    this.layout ??= readLayout(source);
    const sentence = readSentence(source, this.layout);
    const number = sentence.words.length > 0 ? ++this.count : 0;
    const line = this.line;
    this.line += sentence.lineCount;
    return { sentence, line, number };
  }
}

/** Cuts a text before each line that is not blank and follows a blank one. */
export function splitSentences(text: string): string[] {
  const sources: string[] = [];
  let sentenceStart = 0;
  let afterBlank = false;
  for (let start = 0; start < text.length;) {
    const end = lineEnd(text, start);
    const blank = isBlank(text, start, end);
    if (afterBlank && !blank) {
      sources.push(text.slice(sentenceStart, start));
      sentenceStart = start;
    }
    afterBlank = blank;
    start = end + 1;
  }
  if (sentenceStart < text.length) sources.push(text.slice(sentenceStart));
  return sources;
}

/** The columns that a file's first line declares (CoNLL-U Plus), or else the standard ten. */
export function readLayout(text: string): ColumnLayout {
  const declared = /^\uFEFF?# *global\.columns *= *([^\r\n]+)/.exec(text);
  return declared ? declared[1].trim().toLowerCase().split(/\s+/) : COLUMNS;
}

export function readSentence(source: string, layout: ColumnLayout = COLUMNS): Sentence {
  const comments: Comment[] = [];
  const rows: Row[] = [];
  const words: Row[] = [];
  const problems: Problem[] = [];
  const lines = source.split('\n');
  lines.forEach((raw, line) => {
    const text = raw.endsWith('\r') ? raw.slice(0, -1) : raw;
    if (isBlank(text, 0, text.length)) return;
    if (text.startsWith('#') || text.startsWith('\uFEFF#')) {
      comments.push({ line, source: text });
      return;
    }
    const row = readRow(text, line, layout);
    if ('code' in row) {
      problems.push(row);
      return;
    }
    rows.push(row);
    if (row.kind !== 'word') return;
    words.push(row);
    if (problems.length === 0 && Number(row.id) !== words.length) {
      const message = `This is word ${words.length} of its sentence, but its ID is ${row.id}.`;
      problems.push({ code: 'word-id-sequence', message, line });
    }
  });
  const intact = problems.length === 0;
  return { source, lineCount: lines.length - 1, layout, comments, rows, words, intact, problems };
}

function readRow(source: string, line: number, layout: ColumnLayout): Row | Problem {
  const found = source.split('\t');
  if (found.length !== layout.length) {
    const message = `Expected ${layout.length} tab-separated columns, found ${found.length}.`;
    return { code: 'number-of-columns', message, line };
  }
  const cells =
    layout === COLUMNS ? found : COLUMNS.map((column) => found[layout.indexOf(column)] ?? '_');
  const [id, form, lemma, upos, xpos, feats, head, deprel, deps, misc] = cells;
  if (!/^\d+([-.]\d+)?$/.test(id)) {
    return { code: 'invalid-word-id', message: `‘${id}’ is not a word ID.`, line };
  }
  const kind = id.includes('-') ? 'multiword' : id.includes('.') ? 'empty' : 'word';
  return { kind, line, source, id, form, lemma, upos, xpos, feats, head, deprel, deps, misc };
}

function lineEnd(text: string, start: number): number {
  const end = text.indexOf('\n', start);
  return end < 0 ? text.length : end;
}

function isBlank(text: string, start: number, end: number): boolean {
  for (let index = start; index < end; index++) {
    const character = text[index];
    if (character !== ' ' && character !== '\t' && character !== '\r') return false;
  }
  return true;
}
