import type { Command } from 'commander';
import { coefficient, percent } from '../../drawing/scores';
import { Evaluation } from '../../evaluation/evaluation';
import { countGaps, type GapCounts } from '../../evaluation/gaps';
import { PathEvaluation, type PathScores } from '../../evaluation/path-prediction';
import { annotatedTree } from '../../inference/labelled-marginals';
import { DifferentTextError, scoreSystem } from '../../evaluation/scoring';
import { treeFault } from '../../evaluation/tree-faults';
import { followsSud, SCHEME_SAMPLE_SIZE } from '../../conllu/validation/scheme';
import type { PlacedSentence } from '../../conllu/sentence';
import type { Input } from '../../service/inputs';
import { InputError } from '../../storage/input-error';
import { formatOption } from '../arguments';
import {
  decoderOf,
  decoderOption,
  outcomesOf,
  withDistributionOptions,
  type DistributionOptions,
  settingsOf,
} from '../distribution';
import { withInputs } from '../inputs';
import { counted, print, say, table } from '../output';

interface EvaluateOptions extends DistributionOptions {
  readonly format: 'text' | 'json';
  readonly paths?: boolean;
  readonly subtypes?: boolean;
}

interface Scores {
  readonly measures: Readonly<Record<string, number>>;
  readonly paths?: readonly PathScores[];
  /** The gold's words that are left out of the measures that need these cells. */
  readonly unannotated: GapCounts;
  /** Those that the model was trained on. */
  readonly seenSentences?: number;
}

const BAD_TREES_SHOWN = 10;

export function addEvaluate(program: Command): void {
  withDistributionOptions(program.command('evaluate'))
    .description('score a system’s output, or else the distribution, against gold annotation')
    .argument('<gold>')
    .argument('[system]')
    .addOption(formatOption('text', 'json'))
    .addOption(decoderOption())
    .option('--paths', 'add dependency path prediction, for lengths 1 to 7')
    .option('--subtypes', 'compare whole relations, not only their universal part')
    .action(async (gold: string, system: string | undefined, options: EvaluateOptions) => {
      const scores = await withInputs(settingsOf(options), async (inputs) =>
        system
          ? scoreFile(await inputs.file(gold), await inputs.file(system), options)
          : scoreDistribution(await inputs.file(gold), options),
      );
      await print(options.format === 'json' ? asJson(scores) : asText(scores) + caveats(scores));
    });
}

async function scoreDistribution(input: Input, options: EvaluateOptions): Promise<Scores> {
  const { paths: withSamples = false } = options;
  const [gold, analyzer] = [input.name, await input.analyzer()];
  const sentences = input.sentences({ marked: true });
  const { sample, all } = await sampled(warningOfBadTrees(gold, sentences, options));
  const subtypes = comparesWholeLabels(sample, options);
  const evaluation = new Evaluation({ subtypes });
  const paths = new PathEvaluation({ subtypes });
  const task = { decoder: decoderOf(options), keep: false, withSamples };
  const unannotated: GapCounts = {};
  let seenSentences = 0;
  for await (const [{ sentence }, outcome] of outcomesOf(analyzer, 'predict', task, gold, all)) {
    if (!('result' in outcome)) continue;
    const { best, predictions, samples, seen } = outcome.result;
    countGaps(unannotated, sentence, ['head', 'deprel']);
    seenSentences += Number(seen);
    evaluation.add(sentence, best, predictions);
    const tree = withSamples && annotatedTree(sentence);
    if (tree) paths.add(tree, best, samples);
  }
  if (evaluation.words === 0) throw new InputError(gold, 'no word with a HEAD could be scored');
  const measures = evaluation.result();
  return { measures, paths: withSamples ? paths.result() : undefined, unannotated, seenSentences };
}

async function scoreFile(
  goldFile: Input,
  systemFile: Input,
  options: EvaluateOptions,
): Promise<Scores> {
  const gold = await intactSentencesOf(goldFile, options);
  const system = await intactSentencesOf(systemFile, options);
  const subtypes = comparesWholeLabels(gold, options);
  let measures;
  try {
    measures = scoreSystem(
      gold.map(({ sentence }) => sentence),
      system.map(({ sentence }) => sentence),
      { subtypes },
    );
  } catch (error) {
    if (!(error instanceof DifferentTextError)) throw error;
    throw new InputError(systemFile.name, error.message, system[error.sentence].line + 1);
  }
  const unannotated: GapCounts = {};
  for (const { sentence } of gold) countGaps(unannotated, sentence, ['head', 'deprel', 'upos']);
  if (!options.paths) return { measures, unannotated };

  const paths = new PathEvaluation({ subtypes });
  const analyzer = await goldFile.analyzer();
  let seenSentences = 0;
  for await (const [{ sentence, number }, outcome] of outcomesOf(
    analyzer,
    'predict',
    { decoder: 'best', keep: false, withSamples: true },
    goldFile.name,
    gold,
  )) {
    const counterpart = system[Math.min(number, system.length) - 1];
    const [tree, best] = [annotatedTree(sentence), annotatedTree(counterpart.sentence)];
    if (best?.heads.length !== sentence.words.length) {
      throw new InputError(
        systemFile.name,
        `--paths needs a tree over the words of gold sentence ${number}`,
        counterpart.line + 1,
      );
    }
    if (!tree || !('result' in outcome)) continue;
    paths.add(tree, best, outcome.result.samples);
    seenSentences += Number(outcome.result.seen);
  }
  return { measures, paths: paths.result(), unannotated, seenSentences };
}

async function intactSentencesOf(
  input: Input,
  options: EvaluateOptions,
): Promise<PlacedSentence[]> {
  const sentences = await input.allSentences({ marked: options.paths });
  const broken = sentences.find(({ sentence }) => !sentence.intact);
  if (broken) {
    const [{ message, line }] = broken.sentence.problems;
    throw new InputError(input.name, message, broken.line + line + 1);
  }
  const checked = warningOfBadTrees(input.name, sentences, options);
  while (!(await checked.next()).done);
  return sentences;
}

async function* warningOfBadTrees(
  file: string,
  sentences: AsyncIterable<PlacedSentence> | Iterable<PlacedSentence>,
  options: EvaluateOptions,
): AsyncGenerator<PlacedSentence> {
  let count = 0;
  for await (const placed of sentences) {
    const fault = placed.sentence.intact && treeFault(placed.sentence, options);
    if (fault && ++count <= BAD_TREES_SHOWN) {
      const place = `${file}:${placed.line + fault.line + 1}`;
      say(
        `${place}: warning: sentence ${placed.number} is scored, but is no tree. ${fault.message}`,
      );
    }
    yield placed;
  }
  if (count > BAD_TREES_SHOWN) say(`${file}: warning: ${counted(count, 'sentence')} are no trees.`);
}

/** The first sentences of a stream, which tell its scheme, and the whole stream again. */
async function sampled(
  stream: AsyncGenerator<PlacedSentence>,
): Promise<{ sample: PlacedSentence[]; all: AsyncGenerator<PlacedSentence> }> {
  const sample: PlacedSentence[] = [];
  while (sample.length < SCHEME_SAMPLE_SIZE) {
    const next = await stream.next();
    if (next.done) break;
    sample.push(next.value);
  }
  async function* all(): AsyncGenerator<PlacedSentence> {
    yield* sample;
    yield* stream;
  }
  return { sample, all: all() };
}

function comparesWholeLabels(gold: readonly PlacedSentence[], options: EvaluateOptions): boolean {
  return options.subtypes ?? followsSud(gold.map(({ sentence }) => sentence));
}

const TITLES: Readonly<Record<string, string>> = {
  tokens: 'Tokens',
  sentences: 'Sentences',
  words: 'Words',
  ufeats: 'UFeats',
  lemmas: 'Lemmas',
};

/** A caveat is there only where it applies. */
function asJson({ measures, paths, unannotated, seenSentences }: Scores): string {
  const gaps = Object.keys(unannotated).length > 0 && { unannotated };
  return `${JSON.stringify({ ...measures, paths, ...gaps, seenSentences: seenSentences || undefined })}\n`;
}

function caveats({ unannotated, seenSentences }: Scores): string {
  const gaps = Object.entries(unannotated).map(
    ([column, words]) => `${counted(words, 'word')} without ${column.toUpperCase()}`,
  );
  const lines = [
    gaps.length > 0 &&
      `Not annotated in the gold, and left out where that is scored: ${gaps.join(', ')}.`,
    seenSentences &&
      `The model was trained on ${seenSentences.toLocaleString('en')} of these sentences, so it will do worse on new text.`,
  ].filter(Boolean);
  return lines.length > 0 ? `\n${lines.join('\n')}\n` : '';
}

function asText({ measures, paths }: Scores): string {
  const summary = table(
    Object.entries(measures).map(([name, value]) => [
      TITLES[name] ?? name.toUpperCase(),
      name === 'ece' ? coefficient(value, 4) : percent(value, 2),
    ]),
  );
  if (!paths) return summary;
  const point = ({ precision, recall }: PathScores['highConfidence']): string =>
    `${precision.toFixed(3)} / ${recall.toFixed(3)}`;
  const rows = paths.map((row) => [
    String(row.length),
    String(row.gold),
    row.best.toFixed(4),
    row.marginal.toFixed(4),
    row.threshold.toFixed(2),
    row.mcMap.toFixed(4),
    point(row.highConfidence),
    point(row.lowConfidence),
  ]);
  const heading = [
    'Length',
    'Gold paths',
    'Best F1',
    'Marginal F1',
    'Threshold',
    'MC-MAP F1',
    'P / R at ≥ 0.9',
    'P / R at ≥ 0.1',
  ];
  return `${summary}\n${table([heading, ...rows])}`;
}
