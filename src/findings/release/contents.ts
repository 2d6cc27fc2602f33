import { metadata, type Sentence } from '../../conllu/sentence';
import type { Part } from './names';

/** What UD compares with a README and with its size rules. */
export class Contents {
  sentences = 0;
  readonly words: Record<Part, number> = { train: 0, dev: 0, test: 0 };
  hasLemmas = false;
  /** Those that a `parallel_id` names. */
  readonly corpora = new Set<string>();

  add(sentence: Sentence, part: Part): void {
    this.sentences++;
    this.words[part] += sentence.wordCount;
    this.hasLemmas ||= sentence.words.some(({ lemma }) => lemma !== '_');
    const corpus = /^[a-z]+/.exec(metadata(sentence, 'parallel_id') ?? '')?.[0];
    if (corpus) this.corpora.add(corpus);
  }
}
