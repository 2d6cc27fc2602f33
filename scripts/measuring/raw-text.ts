import { sentenceText, type Sentence } from '../../src/conllu/sentence';

/** A treebank's text: its sentences joined by spaces, with a blank line at each new paragraph or document. */
export function rawText(sentences: readonly Sentence[]): string {
  const startsParagraph = ({ comments }: Sentence): boolean =>
    comments.some(({ text }) => /^# new(par|doc)\b/.test(text));
  return sentences
    .map((sentence) => (startsParagraph(sentence) ? '\n\n' : ' ') + sentenceText(sentence))
    .join('');
}
