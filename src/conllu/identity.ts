import { surfaceTokens, type Sentence } from './sentence';

/** The sentence's characters, white space aside. Annotating or retokenising it leaves them the same. */
export function bareText(sentence: Sentence): string {
  return surfaceTokens(sentence)
    .map(({ form }) => form)
    .join('')
    .replace(/\s/g, '')
    .normalize();
}
