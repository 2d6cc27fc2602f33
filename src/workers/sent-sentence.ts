import { readSentence } from '../conllu/read';
import { COLUMNS, type ColumnLayout, type Sentence } from '../conllu/sentence';

/** A sentence between threads. Reading its text again is cheaper than cloning its rows. */
export interface SentSentence {
  readonly source: string;
  /** Absent for the standard columns. */
  readonly layout?: ColumnLayout;
}

export function toSend({ source, layout }: Sentence): SentSentence {
  return layout === COLUMNS ? { source } : { source, layout };
}

export function received({ source, layout }: SentSentence): Sentence {
  return readSentence(source, layout);
}
