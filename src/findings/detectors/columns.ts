import { featureChanges, includesChanges } from '../../lexicon/feature-changes';
import { assessFeatures, assessLemmas } from '../cell-doubts';
import { columnDetector } from '../column-detector';

export const lemmas = columnDetector({
  code: 'unlikely-lemma',
  kind: 'lemmas',
  column: 'lemma',
  fault: ({ lemma }, value, verdict) => `has the lemma ‘${lemma}’, where ‘${value}’ is ${verdict}`,
  tagger: {
    assess: assessLemmas,
    weigh: (surprisal) => surprisal / 2,
    alone: -4,
    same: ['upos'],
  },
});

export const features = columnDetector({
  code: 'unlikely-features',
  kind: 'features',
  column: 'feats',
  fault: ({ feats }, value, verdict) => describeChanges(feats, value, verdict === 'possible'),
  tagger: {
    assess: assessFeatures,
    weigh: (surprisal) => surprisal / 4,
    alone: -2,
    same: ['upos'],
    agrees: ({ feats }, counted, preferred) => includesChanges(feats, counted, preferred),
  },
});

export const xposTags = columnDetector({
  code: 'unlikely-xpos',
  kind: 'xpos',
  column: 'xpos',
  fault: ({ xpos }, value, verdict) => `has the XPOS ${xpos}, where ${value} is ${verdict}`,
});

export const subtypes = columnDetector({
  code: 'unlikely-subtype',
  kind: 'subtypes',
  column: 'deprel',
  fault: ({ deprel }, value, verdict) => `is ${deprel}, where ${value} is ${verdict}`,
});

function describeChanges(annotated: string, suggested: string, isTentative = false): string {
  const { missing, needless, wrong } = featureChanges(annotated, suggested);
  const changes = [
    wrong.map(([feature, expected]) => `has ${feature} for ${expected}`),
    missing.length > 0 ? `lacks ${missing.join('|')}` : [],
    needless.length > 0 ? `has a needless ${needless.join('|')}` : [],
  ];
  return (isTentative ? 'perhaps ' : '') + changes.flat().join(', and ');
}
