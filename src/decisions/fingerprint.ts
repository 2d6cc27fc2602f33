import { bareText } from '../conllu/identity';
import { cachedByIdentity } from '../conllu/identity-cache';
import { metadata, type Sentence } from '../conllu/sentence';
import { hashText } from '../trees/random';

// Review files store these values, so the way they are computed can never change.

/** Empty if the sentence has none. */
export const sentIdOf = cachedByIdentity(
  (sentence: Sentence) => metadata(sentence, 'sent_id') ?? '',
);

export const textHashOf = cachedByIdentity((sentence: Sentence) =>
  hashText(bareText(sentence)).toString(16).padStart(14, '0'),
);

const ALPHABET = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';

/** One character for each word: enough to tell a corrected sentence from a different one. */
export const sketchOf = cachedByIdentity(({ words }: Sentence) =>
  words.map(({ form }) => ALPHABET[hashText(form.normalize()) % ALPHABET.length]).join(''),
);

/** Whether changing, adding or removing one word, or up to half of them, turns one sketch into the other. */
export function isSimilar(recorded: string, present: string): boolean {
  // Levenshtein's distance, a row at a time.
  let above = Array.from({ length: present.length + 1 }, (_, length) => length);
  for (const character of recorded) {
    const row = [above[0] + 1];
    for (let at = 0; at < present.length; at++) {
      const changing = above[at] + (character === present[at] ? 0 : 1);
      row.push(Math.min(changing, above[at + 1] + 1, row[at] + 1));
    }
    above = row;
  }
  return above[present.length] <= Math.max(1, recorded.length / 2);
}
