import { universalPart } from '../../conllu/sentence';
import type { Constructions } from './constructions';
import type { Clue, Examination } from './examine';
import { ADAPTED_WEIGHTS, UNADAPTED_WEIGHTS } from './weights';

/** What the whole treebank adds to a clue. */
export interface TreebankEvidence {
  readonly constructions: Constructions<unknown>;
  /** The base model's say, from 0 to 1; null when the model is not adapted. */
  readonly baseFit: number | null;
  /** False for a treebank that the guidelines do not apply to. */
  readonly followsGuidelines: boolean;
}

export type Signals = ReturnType<typeof signalsOf>;

/** The log-odds that a word's maintainers would change it. docs/finding-errors.md has the method. */
export function suspicion(signals: Signals, { baseFit }: TreebankEvidence): number {
  const weights = baseFit === null ? UNADAPTED_WEIGHTS : ADAPTED_WEIGHTS;
  return (Object.keys(signals) as (keyof Signals)[]).reduce(
    (sum, name) => sum + weights[name] * signals[name],
    0,
  );
}

/** The adapted model's share of the base model's errors: 1 where adapting gained nothing. */
export function baseFitOf({
  before,
  after,
}: {
  readonly before: number;
  readonly after: number;
}): number {
  return before >= after ? 1 : (1 - after) / (1 - before);
}

/** Beyond this many nats, more surprise is no more evidence. */
const GREATEST_SURPRISE = 20;

export function signalsOf(
  clue: Clue,
  sentence: Examination,
  treebank: TreebankEvidence,
): Record<SignalName, number> {
  const { constructions, baseFit, followsGuidelines } = treebank;
  const { annotated, rival, keys, rivalKeys, violation } = clue;
  const flattened = (surprise: number): number => Math.log1p(Math.min(surprise, GREATEST_SURPRISE));
  // How much more often the treebank has the rival than the annotation, this word left out.
  const outvoted = (level: number): number =>
    Math.log(
      ((rivalKeys ? constructions.count(rivalKeys[level]) : 0) + 1) /
        Math.max(constructions.count(keys[level]), 1),
    );
  return {
    constant: 1,
    surprise: flattened(clue.surprise),
    baseSurprise: (baseFit ?? 0) * flattened(clue.baseSurprise),
    rival: rival?.probability ?? 0,
    sameHead: Number(rival?.head === annotated.head),
    violation: Number(followsGuidelines && violation === 'own'),
    nearViolation: Number(followsGuidelines && violation === 'neighbour'),
    sameWords: outvoted(0),
    sameWord: outvoted(1),
    sameTags: outvoted(2),
    punctuation: Number(universalPart(annotated.deprel ?? '') === 'punct'),
    hardSentence: Math.log1p(sentence.entropy / sentence.annotated),
  };
}

export type SignalName =
  | 'constant'
  | 'surprise'
  | 'baseSurprise'
  | 'rival'
  | 'sameHead'
  | 'violation'
  | 'nearViolation'
  | 'sameWords'
  | 'sameWord'
  | 'sameTags'
  | 'punctuation'
  | 'hardSentence';
