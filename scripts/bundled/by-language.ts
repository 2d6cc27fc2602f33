import { writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { wordCount, type Sentence } from '../../src/conllu/sentence';
import type { LanguageTemperatures, TreeTemperatures } from '../../src/model/language-temperatures';
import type { Corpus } from '../../src/model/training/text-learning';
import { openModel, storedModel, type StoredModel } from '../../src/storage/stored-model';
import { CACHE_BYTES, fittedTemperature } from '../../src/training/calibration';
import { unplaced, type Analyzer } from '../../src/workers/analyzer';
import { allCores, dataTreebanks, halvesOf, withModel } from '../measuring/data';
import { firstModel } from './starting-point';

const TABLE = 'src/model/language-temperatures.json';

/**
 * A language's own fit and its group's count alike at this many words. On `wider`'s first halves, the
 * variance of ln T is about 2 ÷ words within a file, and 0.004 between languages of like training.
 */
const PRIOR_WORDS = 500;

const STEP = 1.2;

interface Fit {
  readonly language: string;
  readonly words: number;
  readonly temperatures: TreeTemperatures;
}

/** Fits the bundled model's temperatures by language, and writes them where the product reads them. */
export async function writeLanguageTemperatures(model: StoredModel): Promise<void> {
  const base = dataTreebanks('base/train');
  const heldOut = heldOutBy(model, [...base, ...dataTreebanks('wider/train')]);
  const halves = dataTreebanks('wider/test').map((treebank) => ({
    ...treebank,
    sentences: halvesOf(treebank.sentences)[0],
  }));
  const fits = await fitsOf(model, [...heldOut, ...halves, ...dataTreebanks('base/dev')]);

  // The languages of `base` have had eight times the passes, and the network is surer of them.
  const isOfBase = ({ language }: Pick<Corpus, 'language'>): boolean =>
    base.some((treebank) => treebank.language === language);
  const languages = fits.map((fit) => {
    const group = meanOf(fits.filter((other) => isOfBase(other) === isOfBase(fit)));
    const shrunk = product([fit.temperatures, trustIn(fit)], [group, 1 - trustIn(fit)]);
    return [fit.language, rounded(shrunk)] as const;
  });

  // The model has met every language that it may be fitted on. Its forerunner met only those of
  // `base`, and so shows how much warmer an unmet language must be than those.
  const first = storedModel(firstModel());
  const unmetByFirst = halves.filter((treebank) => !isOfBase(treebank));
  const unmet = product(
    [meanOf(await fitsOf(model, heldOutBy(model, base))), 1],
    [meanOf(await fitsOf(first, heldOutBy(first, base))), -1],
    [meanOf(await fitsOf(first, unmetByFirst)), 1],
  );

  const { graph, transition } = model.temperatures;
  const table: LanguageTemperatures = {
    model: { graph, transition },
    unmet: rounded(unmet),
    languages: Object.fromEntries(languages),
  };
  const style = { ...(await resolveConfig(TABLE)), filepath: TABLE };
  writeFileSync(TABLE, await format(JSON.stringify(table), style));
}

function heldOutBy(model: StoredModel, treebanks: readonly Corpus[]): Corpus[] {
  const file = openModel(model);
  return treebanks.map((treebank) => ({
    ...treebank,
    sentences: treebank.sentences.filter((sentence) => !file.wasTrainedOn(sentence)),
  }));
}

/** One for each language, in the order of their codes. */
function fitsOf(model: StoredModel, treebanks: readonly Corpus[]): Promise<Fit[]> {
  const languages = new Set(treebanks.flatMap(({ language }) => language ?? []));
  return withModel(
    model,
    async (analyzer) => {
      const fits: Fit[] = [];
      for (const language of [...languages].sort()) {
        const sentences = treebanks.flatMap((treebank) =>
          treebank.language === language ? treebank.sentences : [],
        );
        const temperatures = await fittedOn(sentences, analyzer, model.temperatures.untagged);
        fits.push({ language, words: wordCount(sentences), temperatures });
      }
      return fits;
    },
    allCores.threads,
    CACHE_BYTES,
  );
}

/** @param untagged The factor that the analyzer's model applies. */
async function fittedOn(
  sentences: readonly Sentence[],
  graphEngine: Analyzer,
  untagged: number,
): Promise<TreeTemperatures> {
  const fit = (analyzer: Analyzer): Promise<number> =>
    fittedTemperature([{ analyzer, sentences: unplaced(sentences) }]);
  const graph = await fit(graphEngine);
  return {
    graph,
    transition: await asSureAsRight(graphEngine.with({ engine: 'transition' }), sentences, graph),
    untagged: (untagged * (await fit(graphEngine.ignoringAllTags()))) / graph,
  };
}

/**
 * The temperature at which the likeliest arcs are as often right as they are sure. The likelihood of
 * the oracle's actions knows nothing of what follows a wrong one, and would leave samples too sure.
 * @param near The excess of confidence is taken to be linear in ln T around this.
 */
async function asSureAsRight(
  analyzer: Analyzer,
  sentences: readonly Sentence[],
  near: number,
): Promise<number> {
  const excessAt = async (temperature: number): Promise<number> => {
    const options = { decoder: 'best', keep: false, withSamples: false } as const;
    const outcomes = await analyzer
      .with({ temperature })
      .run('predict', options, unplaced(sentences));
    return outcomes
      .flatMap((outcome) => ('result' in outcome ? outcome.result.predictions : []))
      .reduce((sum, { confidence, correct }) => sum + confidence - Number(correct), 0);
  };
  const [colder, warmer] = [await excessAt(near / STEP), await excessAt(near * STEP)];
  return near * STEP ** ((colder + warmer) / (colder - warmer));
}

function trustIn({ words }: Fit): number {
  return words / (words + PRIOR_WORDS);
}

/** Geometric. */
function meanOf(fits: readonly Fit[]): TreeTemperatures {
  const total = fits.reduce((sum, fit) => sum + trustIn(fit), 0);
  return product(...fits.map((fit) => [fit.temperatures, trustIn(fit) / total] as const));
}

function product(...factors: (readonly [TreeTemperatures, power: number])[]): TreeTemperatures {
  return each((kind) => factors.reduce((all, [factor, power]) => all * factor[kind] ** power, 1));
}

function rounded(temperatures: TreeTemperatures): TreeTemperatures {
  return each((kind) => Number(temperatures[kind].toFixed(2)));
}

function each(valueOf: (kind: keyof TreeTemperatures) => number): TreeTemperatures {
  return {
    graph: valueOf('graph'),
    transition: valueOf('transition'),
    untagged: valueOf('untagged'),
  };
}
