import { Option, type Command } from 'commander';
import { wordCount } from '../../conllu/sentence';
import { activeDescription } from '../../model/model';
import { fineTuning, FROM_SCRATCH } from '../../model/training/recipe';
import { checkpointsAt, removeCheckpoints } from '../../host/node/checkpoints';
import { MODEL } from '../../storage/file-kinds';
import { loadModel } from '../../host/node/model-files';
import { openModel, storedModel, describeAdaptation } from '../../storage/stored-model';
import { adapt, adaptationRecipe } from '../../training/adaptation';
import { checkReplaceable, replaceFile } from '../../host/node/writing';
import { learn, MOST_RUNS } from '../../training/learning';
import { positiveNumber, threadsOption, wholeNumber } from '../arguments';
import { installation } from '../host';
import { withInputs } from '../inputs';
import { learnableIn, trainingTreebanks, withTrainingBar } from '../learning';
import { counted, say } from '../output';

interface TrainOptions {
  readonly out: string;
  readonly model?: string;
  readonly fromScratch?: boolean;
  readonly thorough?: boolean;
  readonly crossValidate?: boolean;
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
    .addOption(
      new Option(
        '--cross-validate',
        'make an adapted model, which can fairly judge these same files',
      ).conflicts(['fromScratch', 'dev']),
    )
    .option('--thorough', 'keep the long schedule of --from-scratch, for a large corpus')
    .option('--dev <file>', 'sentences for fitting the temperature, never trained on')
    .option('--epochs <n>', 'passes over the data (default: by its size)', positiveNumber)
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
  const stamp = await checkReplaceable(out, MODEL);
  const { treebanks, development } = await withInputs({}, async (inputs) => ({
    treebanks: await trainingTreebanks(await inputs.treebanks(paths)),
    development: (await learnableIn(await inputs.files(options.dev ? [options.dev] : [])))
      .sentences,
  }));
  const sentences = treebanks.flatMap((treebank) => treebank.sentences);
  const base = options.fromScratch
    ? null
    : await loadModel(options.model ?? installation.bundledModel);
  const short =
    base && options.crossValidate
      ? adaptationRecipe(base, sentences)
      : fineTuning(wordCount(sentences));
  const usual = base && !options.thorough ? short : FROM_SCRATCH;
  const recipe = { ...usual, epochs: options.epochs ?? usual.epochs, seed };

  const interruption = new AbortController();
  process.once('SIGINT', () => interruption.abort());
  const { signal } = interruption;
  const checkpointPath = `${out}.checkpoint`;
  const onResume = (done: number): void =>
    say(`Resuming from a checkpoint at ${Math.round(100 * done)}%.`);
  try {
    const bytes = await withTrainingBar('Training', (onProgress) => {
      const checkpoints = checkpointsAt(checkpointPath);
      const training = { installation, threads, checkpoints, signal, onProgress, onResume };
      return base && options.crossValidate
        ? adapt(base, sentences, training, { recipe, language: treebanks[0].language })
        : learn({ base: base && openModel(base), treebanks, development, recipe }, training);
    });
    await replaceFile(out, bytes, stamp);
    await removeCheckpoints(checkpointPath, MOST_RUNS);

    const model = storedModel(bytes);
    if (model.adaptation) say(describeAdaptation(model));
    say(
      `Wrote ${out}: ${counted(sentences.length, 'sentence')}, temperature ${activeDescription(model).temperatures.graph.toFixed(2)}.`,
    );
  } catch (error) {
    if (!signal.aborted) throw error;
    say('Interrupted. Run the same command again to resume.');
    process.exitCode = EXIT_INTERRUPTED;
  }
}
