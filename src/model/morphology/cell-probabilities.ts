import { cachedByIdentity } from '../../conllu/identity-cache';
import type { Row, Sentence } from '../../conllu/sentence';
import { cachedByCell } from '../../conllu/validation/cell-cache';
import { Softmax } from '../../trees/softmax';
import { indexOfHighest, numbers } from '../classifier';
import type { CellTemperatures } from '../model';
import type { TagProbabilities } from '../tag-probabilities';
import { tagsOf } from '../tags';
import { annotationFeatures } from './annotation-features';
import { lemmaChoice, spellingFactors, spellingsOf } from './lemma-questions';
import type { Morphology } from './morphology';
import { singleFeatures, situationOf } from './tag-questions';
import { featsScores, uposScores, wordsOf } from './tagger';

export interface Distribution {
  readonly values: readonly string[];
  /** One for each value. */
  readonly probabilities: readonly number[];
  /** Of all other values together. Only a lemma has any. */
  readonly rest: number;
}

/** What one word's cells should be, each judged without being read. */
export interface CellProbabilities {
  /** Given the lemma, the tree and the other words' tags, but none of the word's own tags. */
  readonly upos: Distribution;
  /**
   * Given the same and the word's UPOS. By name, for each feature that the language has with that
   * UPOS; the value '' is the feature's absence.
   */
  readonly features: ReadonlyMap<string, Distribution>;
  /** Given the word's UPOS and FEATS. */
  readonly lemma: Distribution;
}

/**
 * The work is done once, and the function that is returned only applies the temperatures.
 * @param opinions The network's, from a pass that read none of the sentence's tags.
 */
export function cellProbabilities(
  morphology: Morphology,
  sentence: Sentence,
  opinions: readonly TagProbabilities[],
): (temperatures: CellTemperatures) => CellProbabilities[] {
  const { tagSet, classifier } = morphology;
  const rows = sentence.words;
  const words = wordsOf(morphology, rows);
  const annotation = annotationFeatures(sentence, words);
  const byWord = rows.map((row, index) => {
    const [features, opinion] = [annotation[index], opinions[index]];
    const situation = situationOf(words, rows, index);
    const options = numbers(tagSet.partsOfSpeech.length);
    const upos = summed(
      uposScores(morphology, situation, opinion),
      classifier.scores({ features, options }),
    );

    const paradigm = tagSet.paradigmOf(row.upos);
    const feats = paradigm
      ? summed(
          featsScores(morphology, paradigm, row.upos, situation, opinion),
          classifier.totals([singleFeatures(paradigm, features)]),
        )
      : [];
    const lemma = lemmaScores(morphology, row, index === 0);

    return (temperatures: CellTemperatures): CellProbabilities => {
      const ofCells = softmax(feats, temperatures.features);
      const features = new Map<string, Distribution>();
      for (const { name, pooling } of poolingsOf(paradigm?.cells ?? NO_CELLS))
        features.set(name, pooled(pooling, ofCells));
      return {
        upos: {
          values: tagSet.partsOfSpeech,
          probabilities: softmax(upos, temperatures.upos),
          rest: 0,
        },
        features,
        lemma: lemmaDistribution(lemma, temperatures.lemma),
      };
    };
  });
  return (temperatures) => byWord.map((at) => at(temperatures));
}

/** A value that is not listed gets all that the listed ones leave. */
export function probabilityOf(
  { values, probabilities, rest }: Distribution,
  value: string,
): number {
  const index = values.indexOf(value);
  return index < 0 ? rest : probabilities[index];
}

export function likeliestOf({ values, probabilities }: Distribution): string {
  return values[indexOfHighest(probabilities)];
}

/** How outcomes add up to values, where several may give the same. */
interface Pooling {
  readonly values: readonly string[];
  /** For each outcome, its place in `values`. */
  readonly places: readonly number[];
}

function poolingOf(outcomes: readonly string[]): Pooling {
  const values = [...new Set(outcomes)];
  return { values, places: outcomes.map((outcome) => values.indexOf(outcome)) };
}

function pooled({ values, places }: Pooling, shares: readonly number[], rest = 0): Distribution {
  const probabilities: number[] = [];
  for (let at = 0; at < places.length; at++) {
    const place = places[at];
    if (place === probabilities.length) probabilities.push(shares[at]);
    else probabilities[place] += shares[at];
  }
  return { values, probabilities, rest };
}

const NO_CELLS: readonly string[] = [];

/** For each feature, from the cells to its values. */
const poolingsOf = cachedByIdentity((cells: readonly string[]) => {
  const read = cells.map((feats) => tagsOf({ upos: '_', feats }));
  const names = [...new Set(read.flatMap((features) => [...features.keys()]))];
  return names.map((name) => ({
    name,
    pooling: poolingOf(read.map((features) => features.get(name) ?? '')),
  }));
});

interface LemmaScores {
  /** Of each candidate, and then of there being none. */
  readonly lemmas: readonly number[];
  /** Of each way to spell a candidate. */
  readonly ways: readonly number[];
  /** From each candidate in each way. */
  readonly spellings: Pooling;
}

/** A lemma does not depend on the rest of the sentence, and most words of a treebank recur. */
function lemmaScores(
  morphology: Morphology,
  { form, upos, feats }: Row,
  isFirst: boolean,
): LemmaScores {
  return lemmaScorerOf(morphology)(`${form}\t${upos}\t${feats}\t${isFirst ? 'first' : ''}`);
}

const lemmaScorerOf = cachedByIdentity((morphology: Morphology) =>
  cachedByCell((question): LemmaScores => {
    const { lexicon, classifier, variants } = morphology;
    const [form, upos, feats, first] = question.split('\t');
    const [word] = wordsOf(morphology, [{ form }]);
    const { candidates, factors } = lemmaChoice(lexicon, word, { upos, feats });
    return {
      lemmas: classifier.totals(factors),
      ways: classifier.totals(spellingFactors(word, { upos, feats }, first !== '')),
      spellings: poolingOf(
        candidates.flatMap((candidate) => spellingsOf(word, candidate, variants)),
      ),
    };
  }),
);

function lemmaDistribution(
  { lemmas, ways, spellings }: LemmaScores,
  temperature: number,
): Distribution {
  const ofLemmas = softmax(lemmas, temperature);
  const ofWays = softmax(ways, temperature);
  const rest = ofLemmas.pop();
  const shares: number[] = [];
  for (const lemma of ofLemmas) for (const way of ofWays) shares.push(way * lemma);
  return pooled(spellings, shares, rest);
}

function softmax(scores: readonly number[], temperature: number): number[] {
  return new Softmax(scores, temperature).probabilities;
}

/** Into the first. */
function summed(scores: number[], more: readonly number[]): number[] {
  for (let index = 0; index < scores.length; index++) scores[index] += more[index];
  return scores;
}
