import type { Sentence } from '../conllu/sentence';

export const ADDS_ERROR = 'The suggestion alone would add a validation error';
export const SEEN = 'The model was trained on this sentence';

/** "obl of ‘cut’". The head is given its ID if its form is repeated. */
export function describeArc(
  sentence: Sentence,
  { head, deprel }: { readonly head: number; readonly deprel: string | null },
): string {
  if (head === 0) return deprel === null || deprel === 'root' ? 'the root' : `${deprel} of ROOT`;
  return `${deprel ?? 'a dependent'} of ${nameWord(sentence, head)}`;
}

export function nameWord({ words }: Sentence, word: number): string {
  const { form } = words[word - 1];
  const isRepeated = words.filter((other) => other.form === form).length > 1;
  return isRepeated ? `‘${form}’ #${word}` : `‘${form}’`;
}

/** "1 file", "1,200 files". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Never rounds to certainty or to impossibility. */
export function describeProbability(
  probability: number,
  sampleCount: number | null = null,
): string {
  if (sampleCount !== null) {
    return `in ${Math.round(probability * sampleCount) || 'none'} of ${sampleCount} samples`;
  }
  const percent = 100 * probability;
  if (percent < 0.1) return '<0.1%';
  if (percent > 99.9) return '>99.9%';
  return `${percent.toFixed(percent < 0.95 || percent >= 99.5 ? 1 : 0)}%`;
}
