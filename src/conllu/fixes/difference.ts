import type { Position, TextEdit } from '../edits';
import { lineStarts } from '../lines';

/** The edit, if one is needed, that turns a line into another and touches only what differs. */
export function rewriteLine(line: number, before: string, after: string): TextEdit[] {
  return trimmedEdit(before, after, (character) => ({ line, character }));
}

/** Edits that turn a text into another: one for each changed line, while the lines correspond. */
export function difference(before: string, after: string): TextEdit[] {
  const [oldLines, newLines] = [before, after].map(linesWithEnds);
  const shared = Math.min(oldLines.length, newLines.length);
  // Lines are added and removed mostly among the comments, so the rest is paired from the end.
  const paired = oldLines.length === newLines.length ? shared : pairableFromEnd(oldLines, newLines);
  const firstPaired = oldLines.length - paired;
  const edits = stretchEdit(
    0,
    oldLines.slice(0, firstPaired).join(''),
    newLines.slice(0, newLines.length - paired).join(''),
  );
  for (let index = 0; index < paired; index++) {
    const line = firstPaired + index;
    edits.push(...stretchEdit(line, oldLines[line], newLines[newLines.length - paired + index]));
  }
  return edits;
}

/** How many lines at the end start alike, and so are versions of each other. */
function pairableFromEnd(oldLines: string[], newLines: string[]): number {
  const shared = Math.min(oldLines.length, newLines.length);
  let count = 0;
  while (count < shared && oldLines.at(-1 - count)?.[0] === newLines.at(-1 - count)?.[0]) count++;
  return count;
}

function linesWithEnds(text: string): string[] {
  return lineStarts(text).map((start, line, starts) => text.slice(start, starts[line + 1]));
}

function stretchEdit(firstLine: number, before: string, after: string): TextEdit[] {
  return trimmedEdit(before, after, (offset) => {
    const starts = lineStarts(before);
    const line = starts.findLastIndex((start) => start <= offset);
    return { line: firstLine + line, character: offset - starts[line] };
  });
}

function trimmedEdit(
  before: string,
  after: string,
  positionAt: (offset: number) => Position,
): TextEdit[] {
  if (before === after) return [];
  const shared = Math.min(before.length, after.length);
  let atStart = 0;
  while (atStart < shared && before[atStart] === after[atStart]) atStart++;
  if (splitsPair(before, atStart)) atStart--;
  let atEnd = 0;
  while (atStart + atEnd < shared && before.at(-1 - atEnd) === after.at(-1 - atEnd)) atEnd++;
  if (splitsPair(before, before.length - atEnd)) atEnd--;
  const text = after.slice(atStart, after.length - atEnd);
  return [{ start: positionAt(atStart), end: positionAt(before.length - atEnd), text }];
}

/** An editor has no position inside CR LF or inside a surrogate pair. */
function splitsPair(text: string, offset: number): boolean {
  return (
    offset > 0 &&
    (text.startsWith('\r\n', offset - 1) || (text.codePointAt(offset - 1) ?? 0) > 0xffff)
  );
}
