import { allowsTag } from '../../conllu/validation/relations';
import { assessTags } from '../cell-doubts';
import { columnDetector } from '../column-detector';

/** Parts of speech. */
export const tags = columnDetector({
  code: 'unlikely-tag',
  kind: 'tags',
  column: 'upos',
  fault: ({ upos }, value, verdict) => `is ${upos}, where ${value} is ${verdict}`,
  isValid: allowsTag,
  tagger: {
    assess: assessTags,
    // A tag is worth a look where the tagger is sure of another, and not just unsure of this one.
    weigh: (surprisal, probability) => surprisal / 2 + 8 * (probability - 0.75),
    alone: -1,
    same: [],
  },
});
