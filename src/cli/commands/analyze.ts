import type { Command } from 'commander';
import { sentenceFields } from '../../inference/reports';
import {
  outcomesOf,
  withDistributionOptions,
  type DistributionOptions,
  settingsOf,
} from '../distribution';
import { withInputs } from '../inputs';
import { print } from '../output';
import { blocksOf, withTextOptions, type TextOption } from '../plain-text';

export function addAnalyze(program: Command): void {
  withDistributionOptions(withTextOptions(program.command('analyze')))
    .description('print each sentence’s best tree, marginals, entropy and samples, as JSON Lines')
    .argument('<file>')
    .action((file: string, options: DistributionOptions & TextOption) =>
      withInputs(settingsOf(options), async (inputs) => {
        const input = await inputs.file(file);
        const analyzer = await input.analyzer(options);
        for await (const [{ sentence, number }, outcome] of outcomesOf(
          analyzer,
          'analyze',
          null,
          file,
          blocksOf(input, options, analyzer),
        )) {
          if (number === 0) continue;
          const fields = 'result' in outcome ? outcome.result : { skipped: outcome.skipped };
          // Of plain text, nothing else would tell what the words are.
          const forms = options.text && sentence.words.map(({ form }) => form);
          await print(
            `${JSON.stringify({ ...sentenceFields(sentence, number), forms, ...fields })}\n`,
          );
        }
      }),
    );
}
