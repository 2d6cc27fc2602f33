import { applyEdits, setCells } from '../conllu/edits';
import type { Sentence } from '../conllu/sentence';
import type { Pin } from '../trees/distribution';
import { defaultDeprel } from '../trees/relations';
import { minimumBayesRiskTree, mostFrequentTree } from '../trees/samples';
import type { Tree } from '../trees/tree';
import { annotatedArcs } from './labelled-marginals';
import { withPins, type ScoredSentence } from './scored-sentence';
import { predictTags, taggingEdits, type TaggingOptions } from './text/tagging';

/** `best` is the distribution's own: the maximum spanning tree, or greedy transitions. */
export type Decoder = 'best' | 'mc-map' | 'mbr';

export interface ParseOptions extends TaggingOptions {
  readonly decoder: Decoder;
  /** Holds the heads and relations that are annotated, and fills the rest. */
  readonly keep: boolean;
  /** Predicts LEMMA, UPOS and FEATS as well. To replace them, ask an analyzer that ignores the old ones. */
  readonly retag?: boolean;
}

export function decode(scored: ScoredSentence, { decoder, keep }: ParseOptions): Tree {
  const { distribution, samples, settings } = keep
    ? withPins(scored, pinsOf(scored.sentence))
    : scored;
  switch (decoder) {
    case 'best':
      return distribution.best();
    case 'mc-map':
      return mostFrequentTree(samples());
    case 'mbr':
      return minimumBayesRiskTree(
        distribution,
        distribution.exact ? [] : samples(),
        settings.singleRoot,
      );
  }
}

/** The sentence's text with HEAD and DEPREL predicted, and every other byte as it was. */
export function parse(scored: ScoredSentence, options: ParseOptions): string {
  const { sentence } = scored;
  const { heads, deprels } = decode(scored, options);
  const edits = sentence.words.flatMap((row, index) => {
    const chosen = (old: string, predicted: string): string =>
      options.keep && old !== '_' ? old : predicted;
    return setCells(sentence, row, {
      head: chosen(row.head, String(heads[index])),
      deprel: chosen(row.deprel, deprels?.[index] ?? defaultDeprel(heads[index])),
    });
  });
  const tags = options.retag && predictTags(scored, options);
  return applyEdits(sentence.source, tags ? [...taggingEdits(sentence, tags), ...edits] : edits);
}

/** The annotated arcs. The relation `root` tells its head even where HEAD is empty. */
function pinsOf(sentence: Sentence): Pin[] {
  const roots = sentence.words.flatMap(({ head, deprel }, index) =>
    head === '_' && deprel === 'root' ? { word: index + 1, head: 0, deprel } : [],
  );
  return [...annotatedArcs(sentence), ...roots].map(({ word, head, deprel }) => ({
    word,
    head,
    deprel: deprel ?? undefined,
  }));
}
