import type { SignalName } from './ranking';

// Logistic regression on the corrections made to three treebanks: `npm run experiment ranking`.

export const ADAPTED_WEIGHTS: Record<SignalName, number> = {
  constant: -4,
  surprise: 1,
  baseSurprise: 1,
  rival: 0,
  sameHead: 0,
  violation: 2,
  nearViolation: 0,
  sameWords: 0,
  sameWord: 0,
  sameTags: 0,
  punctuation: -3,
  hardSentence: 0,
};

export const UNADAPTED_WEIGHTS: Record<SignalName, number> = { ...ADAPTED_WEIGHTS };
