import type { Command } from 'commander';
import type { PlacedSentence } from '../../conllu/sentence';
import { checkReplaceable, replaceFile, type Stamp } from '../../host/node/writing';
import { activeDescription } from '../../model/model';
import { reviewedPart, type Input } from '../../service/inputs';
import { MODEL } from '../../storage/file-kinds';
import { InputError } from '../../storage/input-error';
import { openModel } from '../../storage/stored-model';
import { calibrate, USUAL_PASSES, withFittedArcTerms } from '../../training/calibration';
import type { Calibration, Reliability } from '../../training/calibration-result';
import type { Analyzer } from '../../workers/analyzer';
import { formatOption } from '../arguments';
import {
  outcomesOf,
  settingsOf,
  withDistributionOptions,
  type DistributionOptions,
} from '../distribution';
import { withInputs } from '../inputs';
import { counted, print, say, table, UsageError } from '../output';
import { ProgressBar } from '../progress';

interface CalibrateOptions extends DistributionOptions {
  readonly out?: string;
  readonly arcTerms?: boolean;
  readonly format: 'text' | 'json';
}

export function addCalibrate(program: Command): void {
  withDistributionOptions(program.command('calibrate'))
    .description('fit the temperature by negative log-likelihood on held-out annotation')
    .argument('<file>')
    .option('--out <model>', 'save the model with the fitted temperature')
    .option(
      '--arc-terms',
      'also fit terms for distance, direction and tag pair, which can change the tree',
    )
    .addOption(formatOption('text', 'json'))
    .action(async (file: string, options: CalibrateOptions) => {
      if (options.trees) throw new UsageError('Sampled trees have no temperature to fit.');
      if (options.scores && options.out) {
        throw new UsageError(
          'Imported scores are no model to save. Leave out --out, and pass the result as --temperature.',
        );
      }
      if (options.arcTerms && (options.scores || options.engine === 'transition'))
        throw new UsageError('--arc-terms needs a model’s graph engine.');
      const stamp = options.out ? await checkReplaceable(options.out, MODEL) : null;
      await withInputs(settingsOf(options), async (inputs) =>
        run(await inputs.file(file), options, stamp),
      );
    });
}

async function run(
  input: Input,
  { out, format, arcTerms }: CalibrateOptions,
  stampOfOut: Stamp,
): Promise<void> {
  const given = await input.analyzer();
  const sentences = await usableSentences(given, input);
  const bar = new ProgressBar('Calibrating');
  let done = 0;
  const onSentence = (): void => bar.show(++done / (USUAL_PASSES * sentences.length));
  const calibrated = (analyzer: Analyzer): Promise<Calibration | null> =>
    bar.during(() =>
      calibrate([{ analyzer, sentences }], given.settings.temperature, { onSentence }),
    );

  const plain = await calibrated(given);
  if (!plain) throw new InputError(input.name, 'no word has a HEAD to fit the temperature on');
  const analyzer = arcTerms
    ? await withFittedArcTerms(given, sentences, plain.after.temperature)
    : given;
  const result = {
    ...plain,
    after: (arcTerms && (await calibrated(analyzer))?.after) || plain.after,
  };
  if (result.seenSentences > 0) {
    say(
      `Warning: the model was trained on ${result.seenSentences} of these ${counted(sentences.length, 'sentence')}, so this temperature will make it too confident elsewhere.`,
    );
  }

  const { source, settings } = analyzer;
  const { temperature } = result.after;
  if (out && source.model) {
    const temperatures = {
      ...activeDescription(source.model).temperatures,
      [settings.engine]: temperature,
    };
    await replaceFile(out, openModel(source.model).revised({ temperatures }), stampOfOut);
  }
  await print(
    format === 'json' ? `${JSON.stringify({ temperature, ...result })}\n` : asText(result),
  );
}

/** Says once which sentences are skipped, and leaves out the arcs that only the model vouches for. */
async function usableSentences(analyzer: Analyzer, input: Input): Promise<PlacedSentence[]> {
  const sentences: PlacedSentence[] = [];
  for await (const [placed, outcome] of outcomesOf(
    analyzer,
    'likelihoods',
    { temperatures: [] },
    input.name,
    input.sentences({ marked: true }),
  )) {
    if ('result' in outcome) sentences.push({ ...placed, sentence: reviewedPart(placed.sentence) });
  }
  return sentences;
}

function asText({ words, before, after }: Calibration): string {
  const row = (name: string, { temperature, nll, ece }: Reliability): string[] => [
    name,
    temperature.toFixed(3),
    nll.toFixed(4),
    ece.toFixed(4),
  ];
  const heading = `Temperature ${after.temperature.toFixed(3)}, fitted on ${counted(words, 'word')}.\n\n`;
  return (
    heading + table([['', 'Temperature', 'NLL', 'ECE'], row('Before', before), row('After', after)])
  );
}
