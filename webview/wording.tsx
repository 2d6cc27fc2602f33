import type { JSX } from 'preact';
import type { WordArc } from '../src/drawing/annotated-sentence';
import { sentenceDirection } from '../src/drawing/direction';
import { nameWord } from '../src/drawing/labels';
import { formatProbability } from '../src/drawing/text';
import type { ShownArc, ShownWord } from '../src/protocol/messages';

/** "1 word", "1,200 words". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

export function formatCount(count: number): string {
  return count.toLocaleString('en');
}

export function directionOf(text: string): ReturnType<typeof sentenceDirection> {
  return sentenceDirection(text.split(' ').map((form) => ({ form })));
}

/** An entropy of H nats is that of e^H equally likely trees. */
export function describeEntropy(nats: number): string {
  const readings = Math.exp(nats);
  if (readings < 1.25) return 'one clear reading';
  if (readings < 1.75) return 'one reading, with some doubt';
  if (readings < 20) return `about ${Math.round(readings)} competing readings`;
  return readings < 200 ? 'dozens of competing readings' : 'a great many readings';
}

/** "obl of “cut”", for a tooltip or a screen reader. */
export function describeAttachment(words: readonly ShownWord[], { head, deprel }: WordArc): string {
  if (head === null) return 'no head';
  if (head === 0) return deprel ?? 'root';
  return `${deprel ?? 'dependent'} of ${nameWord(words, head)}`;
}

/** A word of the sentence, or ROOT, kept from reordering the text around it. */
export function Form({ words, word }: { words: readonly ShownWord[]; word: number }): JSX.Element {
  return word === 0 ? (
    <span>ROOT</span>
  ) : (
    <bdi class="form" title={`Word ${words[word - 1].id}`}>
      {words[word - 1].form}
    </bdi>
  );
}

/** "knife as obl of “cut” 99%". */
export function Proposal({
  words,
  arc,
}: {
  words: readonly ShownWord[];
  arc: ShownArc & { readonly probability?: number | null };
}): JSX.Element {
  return (
    <span>
      <Form words={words} word={arc.word} /> <span class="muted">as</span>{' '}
      <span class="proposal">
        {describeAttachment(words, arc)}
        {typeof arc.probability === 'number' && ` ${formatProbability(arc.probability)}`}
      </span>
    </span>
  );
}
