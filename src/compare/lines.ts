import { cellSpans } from '../conllu/cells';
import { annotatedHeads, COLUMNS, commentValue, type Sentence } from '../conllu/sentence';

/** What a sentence has besides its words' arcs and standard cells, and what a message calls it. */
export const LINE_NAMES = {
  sent_id: 'sent_id',
  text: '# text',
  comments: 'other comments',
  multiword: 'multiword tokens',
  empty: 'empty nodes',
  cells: 'extra columns or malformed heads',
} as const;
export type LineKind = keyof typeof LINE_NAMES;

/** Each side has the lines that the other lacks, or all of the kind if only their order differs. */
export interface LineDifference {
  readonly kind: LineKind;
  readonly mine: readonly string[];
  readonly theirs: readonly string[];
}

export function differingLines(own: Sentence, other: Sentence): LineDifference[] {
  if (own.source === other.source && String(own.layout) === String(other.layout)) return [];
  const [ownLines, otherLines] = [own, other].map(linesOf);
  return (Object.keys(LINE_NAMES) as LineKind[]).flatMap((kind) => {
    const [all, allTheirs] = [ownLines[kind], otherLines[kind]];
    if (all.join('\n') === allTheirs.join('\n')) return [];
    const mine = all.filter((line) => !allTheirs.includes(line));
    const theirs = allTheirs.filter((line) => !all.includes(line));
    return mine.length + theirs.length > 0
      ? { kind, mine, theirs }
      : { kind, mine: all, theirs: allTheirs };
  });
}

/** One side of a difference, on one line. */
export function describeLines(lines: readonly string[]): string {
  return (
    lines.map((line) => line.replace(/(\t_)+$/, '').replaceAll('\t', ' ')).join('; ') || 'none'
  );
}

function linesOf(sentence: Sentence): Record<LineKind, string[]> {
  const { comments, rows, words, layout } = sentence;
  const lines: Record<LineKind, string[]> = {
    sent_id: [],
    text: [],
    comments: [],
    multiword: [],
    empty: [],
    cells: [],
  };
  for (const comment of comments) {
    const key = (['sent_id', 'text'] as const).find((one) => commentValue(comment, one));
    lines[key ?? 'comments'].push(comment.text);
  }
  for (const { kind, source } of rows) if (kind !== 'word') lines[kind].push(source);
  const extra = layout.filter((name) => !(COLUMNS as readonly string[]).includes(name));
  annotatedHeads(sentence).forEach((head, at) => {
    const word = words[at];
    if (word.head !== '_' && word.head !== String(head))
      lines.cells.push(`${word.id} HEAD ${word.head}`);
    for (const name of extra) {
      const span = cellSpans(word).at(layout.indexOf(name));
      const cell = span ? word.source.slice(span.start, span.end) : '_';
      if (cell !== '_') lines.cells.push(`${word.id} ${name.toUpperCase()} ${cell}`);
    }
  });
  return lines;
}
