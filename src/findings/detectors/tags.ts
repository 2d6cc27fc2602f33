import { allowsTag } from '../../conllu/validation/relations';
import { assessTags } from '../cell-doubts';
import { columnDetector, describeRival } from '../column-detector';

/** Parts of speech. */
export const tags = columnDetector({
  code: 'unlikely-tag',
  kind: 'tags',
  column: 'upos',
  fault: ({ upos }, value, verdict) => `is ${upos}, where ${value} is ${verdict}`,
  addsError: (row, upos) => allowsTag(row) && !allowsTag({ ...row, upos }),
  tagger: {
    assess: assessTags,
    // A tag is worth a look where the tagger is sure of another, and not just unsure of this one.
    weigh: (surprisal, probability) => surprisal / 2 + 8 * (probability - 0.75),
    alone: -1,
    same: [],
    claim: ({ upos }, value, belief) =>
      `is ${upos} (${belief.own}); ${describeRival(value, belief)}`,
  },
});
