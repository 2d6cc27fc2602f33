import { URI } from 'vscode-uri';
import { isBlankLine } from '../../../conllu/lines';
import { readLayout } from '../../../conllu/read';
import { COLUMNS, type PlacedSentence } from '../../../conllu/sentence';
import type { Finding } from '../../../findings/finding';
import { pathOf, schemeOf, type Uri } from '../../../host/uri';
import { breathe } from '../../pacing';

export const PAGE_SCHEME = 'treebank-page';
/** A page holds the sentences that start within one stretch of this many lines. */
const PAGE_LINES = 20_000;
/** A page ends here even inside a sentence, which is then one that the reader refuses. */
const MOST_PAGE_LINES = 4 * PAGE_LINES;

/** Reads files that may be too large to hold. */
export interface Disk {
  blocks(uri: Uri): AsyncIterable<PlacedSentence>;
  lines(uri: Uri): AsyncIterable<string>;
  /** Why the editor cannot show a file to the extension, as a clause; undefined if it can. */
  reasonForPages(uri: Uri): Promise<string | undefined>;
}

/** Part of a file on disk, shown as a read-only document. Its address says all of this. */
export interface FilePage {
  readonly source: Uri;
  /** In the file, counted from 0. */
  readonly firstLine: number;
  /** Whether the file's `# global.columns` line is repeated above it. */
  readonly repeatsHeader: boolean;
}

export function pageUri({ source, firstLine, repeatsHeader }: FilePage): Uri {
  // It starts as the file's name, which tells the language, and ends so that the editor knows the format.
  const name = `${pathOf(source)}, from line ${firstLine + 1}.conllu`;
  const query = JSON.stringify([source, firstLine, repeatsHeader]);
  return URI.from({ scheme: PAGE_SCHEME, path: name, query }).toString();
}

export function pageOf(uri: Uri): FilePage | undefined {
  if (schemeOf(uri) !== PAGE_SCHEME) return undefined;
  const [source, firstLine, repeatsHeader] = JSON.parse(URI.parse(uri).query) as [
    string,
    number,
    boolean,
  ];
  return { source, firstLine, repeatsHeader };
}

/** What to add to a line of the page to get the line of the file. */
export function lineShift({ firstLine, repeatsHeader }: FilePage): number {
  return firstLine - Number(repeatsHeader);
}

/** Where the stretch of lines that holds this one starts. */
export function stretchStart(line: number): number {
  return line - (line % PAGE_LINES);
}

/** The editor counts a page's lines from 1, so the message gives the real one. */
export function withLineOnDisk(violation: Finding, page: FilePage): Finding {
  const shift = lineShift(page);
  if (shift === 0) return violation;
  return { ...violation, message: `Line ${violation.line + shift + 1}: ${violation.message}` };
}

export interface PageText {
  readonly page: FilePage;
  readonly text: string;
  /** The first line of the next page, if there is one. */
  readonly nextLine: number | undefined;
}

/** The page that holds a line, or else the last. Lines before it are counted but not read. */
export async function readPage(
  disk: Disk,
  source: Uri,
  wantedLine: number,
  signal?: AbortSignal,
): Promise<PageText> {
  let header: string | undefined;
  let lines: string[] = [];
  let firstLine = 0;
  let nextLine: number | undefined;
  let isAfterBlank = false;

  for await (const text of disk.lines(source)) {
    const line = firstLine + lines.length;
    if (line === 0 && readLayout(text) !== COLUMNS) header = text;
    const isBlank = isBlankLine(text);
    const startsPage = isAfterBlank && !isBlank && stretchStart(line) > firstLine;
    if (startsPage || lines.length >= MOST_PAGE_LINES) {
      if (line > wantedLine) {
        nextLine = line;
        break;
      }
      [firstLine, lines] = [line, []];
    }
    lines.push(text);
    isAfterBlank = isBlank;
    if (line % 5000 === 0) await breathe();
    signal?.throwIfAborted();
  }

  const above = header !== undefined && firstLine > 0 ? [header] : [];
  return {
    page: { source, firstLine, repeatsHeader: above.length > 0 },
    text: [...above, ...lines, ''].join('\n'),
    nextLine,
  };
}
