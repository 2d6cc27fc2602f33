import type { Command } from 'commander';
import { InputError } from '../../storage/input-error';
import { checkWritable, openModel, writeModel } from '../../storage/model-files';
import type { Analyzer } from '../../workers/analyzer';
import {
  calibrate,
  USUAL_PASSES,
  type Calibration,
  type Reliability,
} from '../../workers/calibration';
import { formatOption } from '../arguments';
import {
  outcomesOf,
  withAnalyzer,
  withDistributionOptions,
  type DistributionOptions,
} from '../distribution';
import { sentencesOf } from '../input';
import { counted, print, say, table, UsageError } from '../output';
import { ProgressBar } from '../progress';
import type { PlacedSentence } from '../../conllu/sentence';

interface CalibrateOptions extends DistributionOptions {
  readonly out?: string;
  readonly format: 'text' | 'json';
}

export function addCalibrate(program: Command): void {
  withDistributionOptions(program.command('calibrate'))
    .description('fit the temperature by negative log-likelihood on held-out annotation')
    .argument('<file>')
    .option('--out <model>', 'save the model with the fitted temperature')
    .addOption(formatOption('text', 'json'))
    .action(async (file: string, options: CalibrateOptions) => {
      if (options.trees) throw new UsageError('Sampled trees have no temperature to fit.');
      if (options.scores && options.out) {
        throw new UsageError(
          'Imported scores are no model to save. Leave out --out, and pass the result as --temperature.',
        );
      }
      if (options.out) await checkWritable(options.out);
      await withAnalyzer(options, (analyzer) => run(analyzer, file, options));
    });
}

async function run(
  analyzer: Analyzer,
  file: string,
  { out, format }: CalibrateOptions,
): Promise<void> {
  const { source, settings } = analyzer;
  const sentences: PlacedSentence[] = [];
  for await (const [placed, outcome] of outcomesOf(
    analyzer,
    'likelihoods',
    { temperatures: [1] },
    file,
    sentencesOf(file),
  )) {
    if ('result' in outcome) sentences.push(placed);
  }

  const bar = new ProgressBar('Calibrating');
  let done = 0;
  const onSentence = (): void => bar.show(++done / (USUAL_PASSES * sentences.length));
  const result = await bar.during(() =>
    calibrate([{ analyzer, sentences }], analyzer.temperature, { onSentence }),
  );
  if (!result) throw new InputError(file, 'no word has a HEAD to fit the temperature on');
  if (result.seenSentences > 0) {
    say(
      `Warning: the model was trained on ${result.seenSentences} of these ${counted(sentences.length, 'sentence')}, so this temperature will make it too confident elsewhere.`,
    );
  }

  const { temperature } = result.after;
  if (out && 'model' in source) {
    const model = openModel(source.model);
    await writeModel(out, {
      ...model,
      temperatures: { ...model.temperatures, [settings.engine]: temperature },
    });
  }
  await print(
    format === 'json' ? `${JSON.stringify({ temperature, ...result })}\n` : asText(result),
  );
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
