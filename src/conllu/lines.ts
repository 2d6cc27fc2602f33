/**
 * LF, CR LF and a lone CR each end a line, as they do in VS Code, so that positions in a file on
 * disk are those of the same file in the editor. U+2028 and U+0085 do not.
 */
const LINE_END = /\r\n?|\n/g;

export const BYTE_ORDER_MARK = '\uFEFF';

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

/** Whether a stretch of text has only spaces, tabs and line ends. */
export function isBlank(text: string, start = 0, end = text.length): boolean {
  for (let index = start; index < end; index++) {
    const character = text[index];
    if (character !== '\n' && character !== '\t' && character !== ' ' && character !== '\r') {
      return false;
    }
  }
  return true;
}
