import { shiftEdits, type Position, type TextEdit } from '../edits';
import { BYTE_ORDER_MARK, lineEndOf, splitLines } from '../lines';
import type { Sentence } from '../sentence';

export interface WrittenLine {
  readonly text: string;
  /** The line that it was, and the edits of that sentence that turn it into `text`. */
  readonly origin?: {
    readonly sentence: Sentence;
    readonly line: number;
    readonly edits: readonly TextEdit[];
  };
}

/**
 * The edits that turn neighbouring sentences into `lines`. A line that keeps its place is edited
 * cell by cell, and keeps its own line end.
 */
export function lineEdits(sources: readonly Sentence[], lines: readonly WrittenLine[]): TextEdit[] {
  const source = sources.map((sentence) => sentence.source).join('');
  const old = splitLines(source);
  const lineEnd = lineEndOf(source);
  const offsetOf = (sentence: Sentence): number =>
    sentence === sources[0] ? 0 : sources[0].lineCount;
  const places = lines.map(({ origin }) => origin && offsetOf(origin.sentence) + origin.line);
  const staying = stayingPlaces(places);
  const startOf = (line: number): Position => ({
    line,
    character: line === 0 && source.startsWith(BYTE_ORDER_MARK) ? 1 : 0,
  });
  const endOf = (line: number): Position => ({ line, character: old[line].length });

  const edits: TextEdit[] = [];
  let next = 0;
  let added: string[] = [];
  lines.forEach(({ text, origin }, index) => {
    const place = places[index];
    if (!origin || place === undefined || !staying.has(place)) return void added.push(text);
    if (place > next || added.length > 0) {
      const text = added.map((line) => line + lineEnd).join('');
      edits.push({ start: startOf(next), end: startOf(place), text });
    }
    edits.push(...shiftEdits(origin.edits, offsetOf(origin.sentence)).sort(byStart));
    next = place + 1;
    added = [];
  });
  // Only at the end of a file that lacks its last line end.
  if (next < old.length || added.length > 0) {
    const text = added.map((line) => lineEnd + line).join('');
    edits.push({ start: endOf(next - 1), end: endOf(old.length - 1), text });
  }
  return joinTouching(edits);
}

/** A line that has moved up, above one that stays, is written anew. */
function stayingPlaces(places: readonly (number | undefined)[]): Set<number> {
  const staying = new Set<number>();
  let following = Infinity;
  for (const place of places.toReversed()) {
    if (place === undefined || place > following) continue;
    staying.add(place);
    following = place;
  }
  return staying;
}

function byStart(a: TextEdit, b: TextEdit): number {
  return a.start.character - b.start.character;
}

/** Editors differ in how they order edits that touch. */
function joinTouching(edits: readonly TextEdit[]): TextEdit[] {
  const joined: TextEdit[] = [];
  for (const edit of edits) {
    const last = joined.at(-1);
    if (last?.end.line === edit.start.line && last.end.character === edit.start.character)
      joined[joined.length - 1] = { start: last.start, end: edit.end, text: last.text + edit.text };
    else joined.push(edit);
  }
  return joined;
}
