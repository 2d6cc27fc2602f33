import { sentenceId, surfaceTokens, type Sentence } from './sentence';

/** The sentence's characters, white space aside. Annotating or retokenising it leaves them the same. */
export function bareText(sentence: Sentence): string {
  return surfaceTokens(sentence)
    .map(({ form }) => form)
    .join('')
    .replace(/\s/g, '')
    .normalize();
}

/**
 * Sentences with the same key are duplicates, and count once: they have one `sent_id` and the same
 * rows. Line ends and other comments, which a release often changes, make no difference.
 */
export function duplicateKey(sentence: Sentence): string {
  if (!sentence.intact) return sentence.source.trim();
  return [sentenceId(sentence), ...sentence.rows.map(({ source }) => source)].join('\n');
}

/** A key that all annotations of one sentence share. Without a `sent_id`, nothing shows two to be one. */
export function versionKey(sentence: Sentence): string | undefined {
  const id = sentenceId(sentence);
  return id ? `${id}\n${bareText(sentence)}` : undefined;
}
