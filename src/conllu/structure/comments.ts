import type { Comment } from '../sentence';
import { writtenAt } from '../spreadsheet';
import type { Draft, DraftComment } from './draft';

const ENTRY = /^(#\s*([^=]*?)\s*=\s*)(.*?)(\s*)$/s;

/** The key of a `# key = value` comment, or the whole of one such as `# newpar`. */
export function keyOf({ text }: DraftComment): string {
  return ENTRY.exec(text)?.[2] ?? text.slice(1).trim();
}

export function valueOf({ text }: DraftComment): string {
  return ENTRY.exec(text)?.[3] ?? '';
}

/** Keeps the spacing around the value. */
export function setValue(comment: DraftComment, value: string): void {
  comment.text = comment.text.replace(ENTRY, (_, start, _key, _old, end) => start + value + end);
}

/** The comment's line with another text, inside any indentation or quotes that it had. */
export function respelledComment({ source, text }: Comment, wanted: string): string {
  const written = (comment: string): string => writtenAt(source, source.indexOf('#'), comment);
  return source.replace(written(text), () => written(wanted));
}

export function findComment({ comments }: Draft, key: string): DraftComment | undefined {
  return comments.find((comment) => keyOf(comment) === key);
}

/** Translations, transliterations and the like, which say the whole sentence again. */
export function restatesText(comment: DraftComment): boolean {
  return /^(text[_[].+|.+_text|translit|gloss)$/.test(keyOf(comment));
}
