import type { TextEdit } from '../edits';
import { gapsBetween } from '../gaps';
import { splitLines } from '../lines';
import {
  commentValue,
  hasSpaceAfter,
  metadata,
  surfaceTokens,
  type Row,
  type Sentence,
} from '../sentence';
import { setValue } from './comments';
import { lineEdits, type WrittenLine } from './line-edits';
import { writeComment } from './write-drafts';

/** Sets the comment `# key = value`, or with null removes it. A new one follows the others. */
export function setMetadata(sentence: Sentence, key: string, value: string | null): TextEdit[] {
  const lines: WrittenLine[] = splitLines(sentence.source).map((text, line) => ({
    text,
    origin: { sentence, line, edits: [] },
  }));
  const old = sentence.comments.filter((comment) => commentValue(comment, key) !== undefined);
  if (value === null) {
    for (const { line } of old.toReversed()) lines.splice(line, 1);
  } else if (old.length === 0) {
    lines.splice(sentence.rows[0].line, 0, { text: `# ${key} = ${value}` });
  } else {
    const [{ text, line }] = old;
    const comment = { text, origin: { sentence, line } };
    setValue(comment, value);
    lines[line] = writeComment(comment);
  }
  return lineEdits([sentence], lines);
}

/**
 * The edits that keep `# text` spelling the tokens, if it did. Unusual spaces in it stay.
 * @param rows The sentence's, with new forms or `SpaceAfter`.
 */
export function followText(sentence: Sentence, rows: readonly Row[]): TextEdit[] {
  const text = metadata(sentence, 'text');
  const tokens = surfaceTokens(sentence);
  const gaps = gapsBetween(
    tokens.map(({ form }) => form),
    text ?? '',
  );
  if (!text || !gaps) return [];
  const pieces = tokens.map((old, index) => {
    const token = rows[sentence.rows.indexOf(old)];
    const [gap, isSpaced] = [gaps.at(index), hasSpaceAfter(token)];
    if (gap === undefined || isSpaced === hasSpaceAfter(old)) return token.form + (gap ?? '');
    return token.form + (isSpaced ? gap || ' ' : '');
  });
  return pieces.join('') === text ? [] : setMetadata(sentence, 'text', pieces.join(''));
}
