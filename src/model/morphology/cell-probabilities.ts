import { cachedByIdentity } from '../../conllu/identity-cache';
import type { Sentence } from '../../conllu/sentence';
import { Softmax } from '../../trees/softmax';
import { numbers } from '../classifier';
import type { CellTemperatures } from '../model';
import type { TagProbabilities } from '../tag-probabilities';
import { tagsOf } from '../tags';
import { annotationFeatures } from './annotation-features';
import { lemmaChoice, spellingFactors, spellingsOf } from './lemma-questions';
import type { Morphology } from './morphology';
import { singleFeatures, situationOf } from './tag-questions';
import { featsScores, uposScores, wordsOf } from './tagger';

export interface Distribution {
  /** By value, the likeliest first. */
  readonly probabilities: ReadonlyMap<string, number>;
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
  const { lexicon, tagSet, classifier, variants } = morphology;
  const rows = sentence.words;
  const words = wordsOf(morphology, rows);
  const annotation = annotationFeatures(sentence, words);
  const byWord = rows.map((row, index) => {
    const [word, features, opinion] = [words[index], annotation[index], opinions[index]];
    const situation = situationOf(lexicon, words, rows, index);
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

    const { candidates, factors } = lemmaChoice(lexicon, word, row);
    const lemmas = classifier.totals(factors);
    const spellings = candidates.map((candidate) => spellingsOf(word, candidate, variants));
    const ways = classifier.totals(spellingFactors(word, row, index === 0));

    return (temperatures: CellTemperatures): CellProbabilities => {
      const ofCells = softmax(feats, temperatures.features);
      const [ofLemmas, ofWays] = [lemmas, ways].map((scores) =>
        softmax(scores, temperatures.lemma),
      );
      const ofSpellings = spellings.flatMap((_, lemma) =>
        ofWays.map((way) => way * ofLemmas[lemma]),
      );
      return {
        upos: distributionOf(tagSet.partsOfSpeech, softmax(upos, temperatures.upos)),
        features: new Map(
          [...valuesByFeature(paradigm?.cells ?? NO_CELLS)].map(([name, values]) => [
            name,
            distributionOf(values, ofCells),
          ]),
        ),
        lemma: distributionOf(spellings.flat(), ofSpellings, ofLemmas[candidates.length]),
      };
    };
  });
  return (temperatures) => byWord.map((at) => at(temperatures));
}

/** A value that is not listed gets all that the listed ones leave. */
export function probabilityOf({ probabilities, rest }: Distribution, value: string): number {
  return probabilities.get(value) ?? rest;
}

const NO_CELLS: readonly string[] = [];

/** For each feature, its value in each of the cells. */
const valuesByFeature = cachedByIdentity((cells: readonly string[]) => {
  const read = cells.map((feats) => tagsOf({ upos: '_', feats }));
  const names = [...new Set(read.flatMap((features) => [...features.keys()]))];
  return new Map(names.map((name) => [name, read.map((features) => features.get(name) ?? '')]));
});

/** @param values May repeat. */
function distributionOf(
  values: readonly string[],
  shares: readonly number[],
  rest = 0,
): Distribution {
  const sums = new Map<string, number>();
  values.forEach((value, index) => sums.set(value, (sums.get(value) ?? 0) + shares[index]));
  return { probabilities: new Map([...sums].sort((a, b) => b[1] - a[1])), rest };
}

function softmax(scores: readonly number[], temperature: number): number[] {
  return new Softmax(scores, temperature).probabilities;
}

function summed(a: readonly number[], b: readonly number[]): number[] {
  return a.map((score, index) => score + b[index]);
}
