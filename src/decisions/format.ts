import { splitLines, withoutByteOrderMark } from '../conllu/lines';
import { cellText, insideQuotes } from '../conllu/spreadsheet';
import { InputError } from '../storage/input-error';
import type { Decision } from './decision';
import { FIELDS, inert, readLine } from './line';
import { DecisionLog } from './log';

// docs/formats.md describes the file. A union merge may put any line anywhere, headings included.

export const REVIEW_FILE = 'treebank-lens-review.tsv';

const VERSION = 3;
const HEADING = '# Treebank Lens review decisions, version ';
/** A spreadsheet pads the heading, or quotes it or a hash. Without that sign, quotes are part of the text. */
const EXPORTED = new RegExp(String.raw`^"?${HEADING}\d+["\t]|^"[\da-f]{14}"\t`);

/** @throws InputError */
export function readLog(text: string, name: string): DecisionLog {
  const saved = splitLines(text).map(withoutByteOrderMark);
  const lines = saved.some((line) => EXPORTED.test(line)) ? saved.map(unquoted) : saved;
  const isFromLater = lines.some(isLaterHeading);
  const decisions: Decision[] = [];
  const unknown: string[] = [];
  for (const [index, line] of lines.entries()) {
    if (/^([<=>|])\1{6}/.test(line)) {
      throw new InputError(
        name,
        'this is a merge conflict marker; keep the lines of both sides and delete the markers',
        index + 1,
      );
    }
    if (line.trim() === '' || isRewritten(line)) continue;
    const reading = isComment(line) ? 'unknown' : readLine(inert(line));
    if (reading === 'damaged' && !isFromLater) {
      throw new InputError(
        name,
        'expected a hash, a sent_id, a status such as keep, the words’ cells and their forms, separated by tabs; after a time, also the columns, file, place and sketch',
        index + 1,
      );
    }
    if (typeof reading === 'string') unknown.push(inert(line));
    else decisions.push(reading);
  }
  return new DecisionLog(decisions, unknown);
}

/** Lines are sorted, so equal logs give equal text and a sentence's lines stand together. */
export function writeLog({ all, unknown }: DecisionLog): string {
  const lines = new Set([...unknown, ...all.map(({ line }) => line)].sort());
  return `${[HEADING + VERSION, `# ${FIELDS.join('\t')}`, ...lines].join('\n')}\n`;
}

function unquoted(line: string): string {
  const cells = line
    .split('\t')
    .map((cell) => cellText(cell, insideQuotes(cell, { start: 0, end: cell.length })));
  return cells.join('\t').replace(/\t+$/, '');
}

function isLaterHeading(line: string): boolean {
  return line.startsWith(HEADING) && parseInt(line.slice(HEADING.length)) > VERSION;
}

/** The headings that `writeLog` supplies anew. A later version's stays, since it excuses its lines. */
function isRewritten(line: string): boolean {
  if (line.startsWith(HEADING)) return Number(line.slice(HEADING.length)) <= VERSION;
  return /^# text_hash(\t[a-z_]+)+\s*$/.test(line);
}

/** A heading with more on its line may have swallowed decisions, through line ends of an unknown kind. */
function isComment(line: string): boolean {
  const hasDecision = /^# (Treebank Lens review|text_hash).*[\da-f]{14}/s.test(line);
  return line.startsWith('#') && !hasDecision;
}
