import { annotatedHeads, universalPart, type Sentence } from '../../conllu/sentence';
import { hashOf, joined } from '../hashing';
import { foldCase, ruleBetween } from './lemma-rules';
import { LONGEST_FORM } from './lexicon';
import { featureHashes } from './tag-questions';
import { forTask, inRoles, type SpelledWord } from './words';

// Stored models depend on every detail of this file.

/** Dependents that say most about their head's tags, by what word they are. */
const MARKERS = new Set(['case', 'mark', 'aux', 'cop', 'det']);

/**
 * For each word, what the rest of the annotation says of its UPOS and FEATS: its lemma, its tree,
 * and the tags of other words. Its own tags, XPOS among them, are never read.
 */
export function annotationFeatures(sentence: Sentence, words: readonly SpelledWord[]): number[][] {
  const rows = sentence.words;
  const heads = annotatedHeads(sentence);
  const features = rows.map(({ lemma, deprel }, index) => {
    const { key, identity, ambiguity, endings } = words[index];
    const head = heads[index] === index + 1 ? undefined : rows[heads[index] - 1];
    const next = rows.at(index + 1);
    const relation = hashOf('D', deprel);
    const folded = foldCase(lemma);
    const hasRule = lemma !== '_' && Math.max(key.length, lemma.length) <= LONGEST_FORM;
    const values = [
      relation,
      joined(relation, hashOf('U', head?.upos ?? '')),
      joined(relation, identity),
      joined(relation, ambiguity),
      joined(relation, endings[0]),
      hashOf('U', next?.upos ?? ''),
      hasRule ? hashOf('r', ruleBetween(key, folded).join('\t')) : 0,
      joined(hashOf('l', folded.slice(-2)), Number(folded === lemma)),
      identity && hashOf('l', folded),
    ];
    return [...inRoles('annotation', values), ...featureHashes(relation, head?.feats)];
  });
  rows.forEach(({ deprel, feats }, index) => {
    if (heads[index] < 1 || heads[index] > rows.length || heads[index] === index + 1) return;
    const relation = hashOf('d', universalPart(deprel));
    const marker = MARKERS.has(universalPart(deprel))
      ? [joined(relation, words[index].identity)]
      : [];
    features[heads[index] - 1].push(
      ...forTask('dependent', [relation, ...marker]),
      ...featureHashes(relation, feats),
    );
  });
  return features.map((own) => [...new Set(own)]);
}
