import type { Command } from 'commander';
import { sentenceFields } from '../../analysis/reports';
import {
  outcomesOf,
  withAnalyzer,
  withDistributionOptions,
  type DistributionOptions,
} from '../distribution';
import { sentencesOf } from '../input';
import { print } from '../output';

export function addAnalyze(program: Command): void {
  withDistributionOptions(program.command('analyze'))
    .description('print each sentence’s best tree, marginals, entropy and samples, as JSON Lines')
    .argument('<file>')
    .action((file: string, options: DistributionOptions) =>
      withAnalyzer(options, async (analyzer) => {
        for await (const [{ sentence, number }, outcome] of outcomesOf(
          analyzer,
          'analyze',
          null,
          file,
          sentencesOf(file),
        )) {
          const fields = 'result' in outcome ? outcome.result : { skipped: outcome.skipped };
          await print(`${JSON.stringify({ ...sentenceFields(sentence, number), ...fields })}\n`);
        }
      }),
    );
}
