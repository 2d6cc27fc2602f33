/** The ten columns of CoNLL-U, in their standard order. */
export const COLUMNS = [
  'id',
  'form',
  'lemma',
  'upos',
  'xpos',
  'feats',
  'head',
  'deprel',
  'deps',
  'misc',
] as const;

export type Column = (typeof COLUMNS)[number];

/** The names of a file's columns, in lower case. CoNLL-U Plus may reorder, drop and add some. */
export type ColumnLayout = readonly string[];

/** A word, multiword token or empty node. Cells are as written; an absent one is `_`. */
export interface Row extends Readonly<Record<Column, string>> {
  readonly kind: 'word' | 'multiword' | 'empty';
  /** Counted from 0 at the sentence's first line. */
  readonly line: number;
  /** The whole line, without its line end. */
  readonly source: string;
  /** Where the cells stand, in layout order, if they are not simply what lies between the tabs. */
  readonly spans?: readonly Span[];
}

export interface Comment {
  readonly line: number;
  readonly source: string;
  /** From the `#` on, without a byte order mark, indentation, or a spreadsheet's quotes and tabs. */
  readonly text: string;
}

/** UTF-16 offsets within a line. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Problem {
  /** The official validator's id for the test, where it has one. */
  readonly code: string;
  readonly message: string;
  /** Counted from 0 at the sentence's first line. */
  readonly line: number;
  /** Absent when the whole line is meant. */
  readonly span?: Span;
}

/**
 * A run of lines with the blank lines after it. A sentence is immutable and does not know where it
 * stands, so whatever is derived from it can be cached by identity while the text around it changes.
 */
export interface Sentence {
  /** The exact source. A file is the concatenation of these. */
  readonly source: string;
  /** The number of line ends in `source`. */
  readonly lineCount: number;
  /** The length of `words`. Asking for it does not have a compact sentence read again. */
  readonly wordCount: number;
  readonly layout: ColumnLayout;
  readonly comments: readonly Comment[];
  /** Words, multiword tokens and empty nodes, in file order. */
  readonly rows: readonly Row[];
  readonly words: readonly Row[];
  /** True when every line was understood and the words count 1, 2, 3…, so that heads can be trusted. */
  readonly intact: boolean;
  /** What the reader itself stumbled on, whether or not it could make sense of the line. */
  readonly problems: readonly Problem[];
}

export interface PlacedSentence {
  readonly sentence: Sentence;
  /** The first line, counted from 0. */
  readonly line: number;
  /** Counted from 1 over the sentences that have words; 0 for stray comments and blank lines. */
  readonly number: number;
}

/** A word, counted from 1, in one version of its sentence. */
export interface SentenceWord {
  readonly sentence: Sentence;
  readonly word: number;
}

/** Stands in a list of heads for a cell that is `_` or names no other word of the sentence. */
export const NO_HEAD = -1;

/** A row with other cells, and its old `source`. A spread would give V8 a new shape of row, and slow all that reads rows. */
export function withCells(row: Row, cells: Partial<Record<Column, string>>): Row {
  const {
    kind,
    line,
    source,
    spans,
    id,
    form,
    lemma,
    upos,
    xpos,
    feats,
    head,
    deprel,
    deps,
    misc,
  } = row;
  return Object.assign(
    { kind, line, source, spans, id, form, lemma, upos, xpos, feats, head, deprel, deps, misc },
    cells,
  );
}

/** The value of the first `# key = value` comment. */
export function metadata(sentence: Sentence, key: string): string | undefined {
  for (const comment of sentence.comments) {
    const value = commentValue(comment, key);
    if (value !== undefined) return value;
  }
  return undefined;
}

/** `sent_id`, or what stands for it in CoNLL-U Plus. */
export function sentenceId(sentence: Sentence): string | undefined {
  return metadata(sentence, 'sent_id') ?? sourceId(sentence);
}

/** CoNLL-U Plus may name a sentence by where it came from: `source_sent_id` ends in its id there. */
export function sourceId(sentence: Sentence): string | undefined {
  if (sentence.layout === COLUMNS) return undefined;
  return metadata(sentence, 'source_sent_id')?.split(/\s+/).at(-1) || undefined;
}

/** The value of a comment, if it has the form `# key = value`. */
export function commentValue({ text }: Comment, key: string): string | undefined {
  const equals = text.indexOf('=');
  const matches = equals > 0 && text.slice(1, equals).trim() === key;
  return matches ? text.slice(equals + 1).trim() : undefined;
}

/** Of FEATS, DEPS or MISC. */
export function itemsOf(cell: string): string[] {
  return cell === '_' ? [] : cell.split('|');
}

/** The value of `name=value` in a FEATS or MISC cell. */
export function attribute(cell: string, name: string): string | undefined {
  // `indexOf` finds an empty name even past the end, so the loop would never finish.
  if (name === '' || cell.length <= name.length) return undefined;
  for (let start = cell.indexOf(name); start >= 0; start = cell.indexOf(name, start + 1)) {
    const equals = start + name.length;
    if (cell[equals] !== '=' || (start > 0 && cell[start - 1] !== '|')) continue;
    const end = cell.indexOf('|', equals);
    return cell.slice(equals + 1, end < 0 ? cell.length : end);
  }
  return undefined;
}

/** The annotated head of each word: 0 for ROOT, or `NO_HEAD`. They need not form a tree. */
export function annotatedHeads({ words }: Sentence): number[] {
  return words.map((word, index) => {
    const head = /^\d+$/.test(word.head) ? Number(word.head) : NO_HEAD;
    return head > words.length || head === index + 1 ? NO_HEAD : head;
  });
}

/** The first and last word of a multiword token. */
export function wordRange(token: Row): [first: number, last: number] {
  const [first, last] = token.id.split('-');
  return [Number(first), Number(last)];
}

/** What the text shows: multiword tokens, and the words outside them. */
export function surfaceTokens(sentence: Sentence): Row[] {
  let coveredUpTo = 0;
  return sentence.rows.filter((row) => {
    if (row.kind === 'multiword') coveredUpTo = wordRange(row)[1];
    return row.kind === 'multiword' || (row.kind === 'word' && Number(row.id) > coveredUpTo);
  });
}

export function hasSpaceAfter({ misc }: Row): boolean {
  // White space at the end of a line is reported on its own, and does not change what was meant.
  return attribute(misc, 'SpaceAfter')?.trimEnd() !== 'No';
}

/** The text as the FORM and MISC columns spell it. */
export function spelledText(sentence: Sentence): string {
  const tokens = surfaceTokens(sentence);
  return tokens
    .map(
      (token, index) => token.form + (index < tokens.length - 1 && hasSpaceAfter(token) ? ' ' : ''),
    )
    .join('');
}

export function sentenceText(sentence: Sentence): string {
  return metadata(sentence, 'text') || spelledText(sentence);
}

/** `text_en`, `text[en]` and `translation` are all in use. */
const TRANSLATION =
  /^#\s*(?:text[_[](?!orig)([a-z]{2,3}(?:[-_]\w+)?)\]?|translation|english(?:_text)?)\s*=\s*(\S.*)/is;

/** The language is empty where the comment names none. */
export function translationsOf({ comments }: Sentence): { language: string; text: string }[] {
  return comments.flatMap((comment) => {
    const [, language = '', text] = TRANSLATION.exec(comment.text) ?? [];
    return text ? { language, text } : [];
  });
}

/** `nsubj` for `nsubj:pass`. */
export function universalPart(deprel: string): string {
  const colon = deprel.indexOf(':');
  return colon < 0 ? deprel : deprel.slice(0, colon);
}

export function wordCount(sentences: readonly Sentence[]): number {
  return sentences.reduce((sum, sentence) => sum + sentence.wordCount, 0);
}
