// `npm run experiment calibrators`: temperature against arc terms, and the minimum-Bayes-risk tree
// against temperature. Calibrators are fitted on one file and measured on another.
import type { PlacedSentence } from '../../src/conllu/sentence';
import { ReliabilityTable, type Prediction } from '../../src/evaluation/reliability';
import type { Decoder } from '../../src/inference/decode';
import { agree, annotatedArcs } from '../../src/inference/labelled-marginals';
import { fittedTemperature, withFittedArcTerms } from '../../src/training/calibration';
import { seededRandom } from '../../src/trees/random';
import { unplaced, type Analyzer } from '../../src/workers/analyzer';
import { bundledModel, dataSentences, withModel } from '../measuring/data';
import { percent, startTable } from '../measuring/measurement';

const SPLITS = [
  ['en_ewt', 'base/dev/en_ewt', 'base/test/en_ewt'],
  ...['mt_mudt', 'sme_giella', 'ug_udt'].map((name) => [
    name,
    `unseen/${name}.train`,
    `unseen/${name}.test`,
  ]),
];
const RESAMPLES = 1000;

interface Scored {
  readonly heads: readonly number[];
  readonly correct: number;
  readonly loss: number;
  readonly predictions: readonly Prediction[];
}

type Metric = (sentences: readonly Scored[]) => number;

const perWord =
  (value: (sentence: Scored) => number): Metric =>
  (sentences) =>
    sentences.reduce((sum, sentence) => sum + value(sentence), 0) /
    sentences.reduce((sum, { predictions }) => sum + predictions.length, 0);
const nll = perWord(({ loss }) => loss);
const las = perWord(({ correct }) => 100 * correct);
const ece: Metric = (sentences) =>
  sentences.reduce((table, { predictions }) => table.add(predictions), new ReliabilityTable()).ece;

async function main(bundled: Analyzer): Promise<void> {
  const comparisons: string[][] = [];
  const risks: string[][] = [];
  for (const [name, ...files] of SPLITS) {
    const [fitting, test] = files.map((file) => unplaced(dataSentences(`${file}.conllu.gz`)));
    const fit = (analyzer: Analyzer): Promise<number> =>
      fittedTemperature([{ analyzer, sentences: fitting }]);
    const fitted = await fit(bundled);
    const plain = bundled.with({ temperature: fitted });
    const untempered = await withFittedArcTerms(plain, fitting, fitted);
    const withTerms = untempered.with({ temperature: await fit(untempered) });
    const [before, after] = [
      await score(plain, test, 'best'),
      await score(withTerms, test, 'best'),
    ];
    comparisons.push([
      name,
      fitted.toFixed(2),
      compared(nll, before, after, 3),
      compared(ece, before, after, 3),
      compared(las, before, after, 2),
    ]);

    const cells = [];
    for (const temperature of [0.5, 1, fitted, 4]) {
      const risk = await score(plain.with({ temperature }), test, 'mbr');
      const moved = risk.flatMap(({ heads }, index) =>
        heads.filter((head, word) => head !== before[index].heads[word]),
      ).length;
      cells.push(
        `${difference(las, before, risk, 2)}; ${percent(moved / risk.flatMap(({ heads }) => heads).length)}%`,
      );
    }
    risks.push([name, ...cells]);
  }
  comparisons.forEach(apply(startTable('Treebank', 'T', 'NLL', 'ECE', 'LAS')));
  risks.forEach(
    apply(startTable('LAS gained; heads moved', 'T = 0.5', 'T = 1', 'Fitted T', 'T = 4')),
  );
}

function apply(row: (...cells: string[]) => void): (cells: string[]) => void {
  return (cells) => row(...cells);
}

async function score(
  analyzer: Analyzer,
  sentences: readonly PlacedSentence[],
  decoder: Decoder,
): Promise<Scored[]> {
  const losses: number[] = [];
  const temperatures = decoder === 'best' ? [null] : [];
  for await (const [, outcome] of analyzer.stream(
    'likelihoods',
    { temperatures },
    temperatures.length > 0 ? sentences : [],
  )) {
    if ('result' in outcome) losses.push(outcome.result.losses[0]);
  }
  const scored: Scored[] = [];
  for await (const [{ sentence }, outcome] of analyzer.stream(
    'predict',
    { decoder, keep: false, withSamples: false },
    sentences,
  )) {
    if (!('result' in outcome)) continue;
    const {
      best: { heads, deprels },
      predictions,
    } = outcome.result;
    const correct = annotatedArcs(sentence).filter((arc) =>
      agree(arc, { head: heads[arc.word - 1], deprel: deprels?.[arc.word - 1] ?? null }),
    ).length;
    scored.push({ heads, correct, predictions, loss: losses[scored.length] });
  }
  return scored;
}

function compared(metric: Metric, before: Scored[], after: Scored[], digits: number): string {
  return `${metric(before).toFixed(digits)}, ${difference(metric, before, after, digits)}`;
}

/** With its 95% interval by a paired bootstrap over sentences. */
function difference(metric: Metric, before: Scored[], after: Scored[], digits: number): string {
  const random = seededRandom(0);
  const resampled = Float64Array.from({ length: RESAMPLES }, () => {
    const picks = before.map(() => Math.floor(random() * before.length));
    return metric(picks.map((index) => after[index])) - metric(picks.map((index) => before[index]));
  }).sort();
  const signed = (value: number): string =>
    `${value < 0 ? '−' : '+'}${Math.abs(value).toFixed(digits)}`;
  return `${signed(metric(after) - metric(before))} [${signed(resampled[0.025 * RESAMPLES])}, ${signed(resampled[0.975 * RESAMPLES])}]`;
}

void bundledModel().then((model) => withModel(model, main));
