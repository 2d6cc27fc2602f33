import { skipWhitespace } from '../gaps';
import { hasSpaceAfter, wordRange, type Row } from '../sentence';
import type { Code } from './codes';
import type { MetadataEntry } from './metadata';
import { quote, type Report } from './report';

/** Level 2: SpaceAfter, and whether the tokens spell `# text`. Gives the last token. */
export function checkText(report: Report, text: MetadataEntry | undefined): Row | undefined {
  const tokens: Row[] = [];
  let coveredUpTo = 0;
  let position = 0;
  for (const row of report.sentence.rows) {
    if (row.kind === 'multiword') coveredUpTo = wordRange(row)[1];
    if (row.kind === 'multiword' || (row.kind === 'word' && ++position > coveredUpTo)) {
      tokens.push(row);
    } else if (row.misc.includes('SpaceAfter=No')) {
      const [code, message]: [Code, string] =
        row.kind === 'empty'
          ? ['spaceafter-empty-node', 'Remove SpaceAfter=No: an empty node is not in the text.']
          : [
              'spaceafter-mwt-node',
              'SpaceAfter=No belongs on the line of the multiword token, not on its words.',
            ];
      const inside = ' The official validator also finds it inside a longer name or value.';
      report.cell(code, row, 'misc', hasSpaceAfter(row) ? message + inside : message);
    }
  }
  if (text) compareWithTokens(report, text, tokens);
  return tokens.at(-1);
}

function compareWithTokens(
  report: Report,
  { comment, value: text }: MetadataEntry,
  tokens: Row[],
): void {
  let offset = 0;
  for (const token of tokens) {
    if (!text.startsWith(token.form, offset)) {
      report.cell('text-form-mismatch', token, 'form', mismatchMessage(token, text.slice(offset)));
      return;
    }
    offset += token.form.length;
    if (offset === text.length || !hasSpaceAfter(token)) continue;
    const next = skipWhitespace(text, offset);
    if (next === offset) {
      const message = `No space follows ${quote(token.form)} in ‘# text’. Add SpaceAfter=No.`;
      report.cell('missing-spaceafter', token, 'misc', message);
    }
    offset = next;
  }
  if (offset < text.length) {
    const message = `No token spells ${quote(text.slice(offset))} at the end of the text. Add the tokens, or shorten the text.`;
    report.comment('text-extra-chars', comment, message);
  }
}

function mismatchMessage({ form }: Row, rest: string): string {
  if (rest === '') return `‘# text’ ends before ${quote(form)}. Make the two agree.`;
  return skipWhitespace(rest, 0) > 0
    ? `‘# text’ has a space before ${quote(form)}. Remove SpaceAfter=No from the token before it.`
    : `‘# text’ goes on with ${quote(rest)}, not with ${quote(form)}. Make the two agree.`;
}
