import { rm } from 'node:fs/promises';
import { Option, type Command } from 'commander';
import type { Sentence } from '../../conllu/sentence';
import { FINE_TUNING, FROM_SCRATCH } from '../../model/training/recipe';
import { InputError } from '../../storage/input-error';
import { checkWritable, loadModel, openModel, writeModel } from '../../storage/model-files';
import { findTreebankFiles } from '../../storage/treebank-files';
import { checkpointPaths, FEWEST_SENTENCES, isLearnable, learn } from '../../workers/learning';
import type { TrainingProgress } from '../../workers/trainer';
import { threadsOption, wholeNumber } from '../arguments';
import { installation } from '../distribution';
import { allSentencesOf } from '../input';
import { counted, say } from '../output';
import { ProgressBar } from '../progress';

interface TrainOptions {
  readonly out: string;
  readonly model?: string;
  readonly fromScratch?: boolean;
  readonly dev?: string;
  readonly epochs?: number;
  readonly seed: number;
  readonly threads: number;
}

const EXIT_INTERRUPTED = 130;

export function addTrain(program: Command): void {
  program
    .command('train')
    .description('fine-tune the bundled model; an interrupted run resumes when called again')
    .argument('<file...>', 'annotated files, or folders of them')
    .requiredOption('--out <model>', 'where to write the model')
    .option('--model <file>', 'the model to start from (default: the bundled one)')
    .addOption(new Option('--from-scratch', 'start from random weights').conflicts('model'))
    .option('--dev <file>', 'sentences for fitting the temperature, never trained on')
    .option('--epochs <n>', 'passes over the data', wholeNumber(1, 10_000))
    .option(
      '--seed <k>',
      'fixes the order of sentences and the dropout',
      wholeNumber(0, 2 ** 24),
      0,
    )
    .addOption(threadsOption())
    .action(train);
}

async function train(paths: string[], options: TrainOptions): Promise<void> {
  const { out, seed, threads } = options;
  await checkWritable(out);
  const sentences = await learnableSentences(paths);
  if (sentences.length < FEWEST_SENTENCES) {
    const found = counted(sentences.length, 'sentence');
    throw new InputError(
      paths.join(', '),
      `training needs at least ${FEWEST_SENTENCES} sentences with some HEAD filled in; found ${found}`,
    );
  }
  const development = options.dev ? await learnableSentences([options.dev]) : [];
  const base = options.fromScratch
    ? null
    : openModel(await loadModel(options.model ?? installation.bundledModel));
  const usual = base ? FINE_TUNING : FROM_SCRATCH;
  const recipe = { ...usual, epochs: options.epochs ?? usual.epochs, seed };

  const interruption = new AbortController();
  process.once('SIGINT', () => interruption.abort());
  const { signal } = interruption;
  const checkpointPath = `${out}.checkpoint`;
  const bar = new ProgressBar('Training', { logs: true });
  const onProgress = ({ done, lossPerWord }: TrainingProgress): void =>
    bar.show(done, `(loss ${lossPerWord.toFixed(2)})`);
  const onResume = (done: number): void =>
    say(`Resuming from a checkpoint at ${Math.round(100 * done)}%.`);
  try {
    const model = await bar.during(() =>
      learn(
        { base, sentences, development, recipe },
        { installation, threads, checkpointPath, signal, onProgress, onResume },
      ),
    );
    await writeModel(out, model);
    await Promise.all(checkpointPaths(checkpointPath).map((path) => rm(path, { force: true })));
    say(
      `Wrote ${out}: ${counted(sentences.length, 'sentence')}, temperature ${model.temperatures.graph.toFixed(2)}.`,
    );
  } catch (error) {
    if (!signal.aborted) throw error;
    say('Interrupted. Run the same command again to resume.');
    process.exitCode = EXIT_INTERRUPTED;
  }
}

async function learnableSentences(paths: readonly string[]): Promise<Sentence[]> {
  const placed = await allSentencesOf(await findTreebankFiles(paths));
  return placed.map(({ sentence }) => sentence).filter(isLearnable);
}
