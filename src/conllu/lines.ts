/**
 * LF, CR LF and a lone CR each end a line, as they do in VS Code, so that positions in a file on
 * disk are those of the same file in the editor. U+2028 and U+0085 do not.
 */
export const LINE_END = /\r\n?|\n/g;

export const BYTE_ORDER_MARK = '\uFEFF';

export function withoutByteOrderMark(text: string): string {
  return text.startsWith(BYTE_ORDER_MARK) ? text.slice(1) : text;
}

/** The lines without their ends. What follows the last line end, even if nothing, is a line too. */
export function splitLines(text: string): string[] {
  return text.includes('\r') ? text.split(LINE_END) : text.split('\n');
}

/** The offset of each line of `splitLines`. */
export function lineStarts(text: string): number[] {
  const starts = [0];
  if (text.includes('\r')) {
    for (const end of text.matchAll(LINE_END)) starts.push(end.index + end[0].length);
  } else {
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) {
      starts.push(end + 1);
    }
  }
  return starts;
}

/** The first line end of a text, for new lines to match; LF when there is none. */
export function lineEndOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

/** Where the text of a line ends, given the start of the line after it. */
export function textEnd(text: string, start: number, nextStart: number): number {
  let end = nextStart;
  if (end > start && text[end - 1] === '\n') end--;
  if (end > start && text[end - 1] === '\r') end--;
  return end;
}

const BLANK = /\uFEFF?[ \t]*(?:""[ \t"]*)?(?![^\r\n])/y;

/** Whether the line at an offset shows nothing. A spreadsheet fills it with tabs, or with `""`. */
export function isBlankLine(text: string, start = 0): boolean {
  const first = text[start];
  if (first === '#' || (first >= '0' && first <= '9')) return false;
  BLANK.lastIndex = start;
  return BLANK.test(text);
}
