import type { Row } from '../../../conllu/sentence';
import type { HashedQuestion } from '../../classifier';
import { hashOf, joined } from '../../hashing';
import type { TagProbabilities } from '../../tag-probabilities';
import { shapeOf } from '../letters';
import { keyOf } from '../questions';
import type { FirstTextTools } from './text-tools';

export type TaggedWord = Pick<Row, 'form' | 'upos' | 'feats'>;

/** Beside the network’s opinion of a UPOS, which counts 1. Both were chosen on English EWT dev. */
const CLASSIFIER_WEIGHT = 1;
const FEATURES_WEIGHT = 0.1;
/** Only so many of the likeliest parts of speech are tried with features. */
const CANDIDATES = 5;

/**
 * Gives each word a UPOS and FEATS that its variety is known to combine. The network, which sees the
 * whole sentence, is joined by a classifier, which knows spellings better. A given UPOS stays.
 */
export function chooseTags(
  tools: FirstTextTools,
  words: readonly Pick<Row, 'form' | 'upos'>[],
  probabilities: readonly TagProbabilities[],
  variety: number,
): TaggedWord[] {
  const questionAt = tagQuestions(words, variety);
  return words.map(({ form, upos: given }, index) => {
    const ofWord = probabilities[index];
    const candidates = given === '_' ? ofWord.upos(CANDIDATES).map(({ tag }) => tag) : [given];
    const votes = tools.tagger.scores(questionAt(index, candidates));
    let best = { form, upos: candidates[0] ?? '_', feats: '' };
    let highest = -Infinity;
    candidates.forEach((upos, place) => {
      const own = CLASSIFIER_WEIGHT * votes[place] - (ofWord.surprisal(upos) ?? 0);
      const cells = tools.featureSets.get(keyOf(variety, upos)) ?? [ofWord.feats()];
      ofWord.logOdds(cells).forEach((odds, cell) => {
        const score = own + FEATURES_WEIGHT * odds;
        if (score > highest) [best, highest] = [{ form, upos, feats: cells[cell] }, score];
      });
    });
    return { ...best, feats: best.feats || ofWord.feats() };
  });
}

function tagQuestions(
  words: readonly Pick<Row, 'form'>[],
  variety: number,
): (word: number, tags: readonly string[]) => HashedQuestion {
  const lower = words.map(({ form }) => form.toLowerCase());
  const forms = lower.map((form) => hashOf('w', form));
  const shapes = words.map(({ form }) => hashOf('k', shapeOf(form)));
  const endings = lower.map((form) => hashOf('s', form.slice(-3)));
  return (word, tags) => {
    const [a, b, c, d, e] = [-2, -1, 0, 1, 2].map((to) => forms[word + to] ?? 0);
    const [B, C, D] = [-1, 0, 1].map((to) => shapes[word + to] ?? 0);
    const form = lower[word];
    const contexts = [
      a,
      b,
      d,
      e,
      joined(b, c),
      joined(c, d),
      joined(joined(B, C), D),
      joined(c, B),
      endings[word - 1] ?? 0,
      endings[word + 1] ?? 0,
    ];
    const spellings = [
      C,
      c,
      joined(c, C),
      ...[1, 2, 3, 4, 5].map((length) => hashOf('s', form.slice(-length))),
      ...[1, 3, 4].map((length) => hashOf('p', form.slice(0, length))),
    ];
    return {
      features: [...spellings, ...contexts].map((value, role) =>
        joined(joined(variety, role), value),
      ),
      options: tags.map((tag) => hashOf('U', tag)),
    };
  };
}
