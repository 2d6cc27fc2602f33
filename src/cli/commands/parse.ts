import type { Command } from 'commander';
import {
  decoderOf,
  decoderOption,
  outcomesOf,
  withAnalyzer,
  withDistributionOptions,
  type DistributionOptions,
} from '../distribution';
import { blocksOf } from '../input';
import { print } from '../output';

interface ParseOptions extends DistributionOptions {
  readonly keep?: boolean;
}

export function addParse(program: Command): void {
  withDistributionOptions(program.command('parse'))
    .description('print the file with HEAD and DEPREL predicted')
    .argument('<file>')
    .addOption(decoderOption())
    .option('--keep', 'hold the arcs that are there, and fill the rest')
    .action(parse);
}

async function parse(file: string, options: ParseOptions): Promise<void> {
  const parsing = { decoder: decoderOf(options), keep: options.keep ?? false };
  await withAnalyzer(options, async (analyzer) => {
    for await (const [{ sentence }, outcome] of outcomesOf(
      analyzer,
      'parse',
      parsing,
      file,
      blocksOf(file),
    )) {
      await print('result' in outcome ? outcome.result : sentence.source);
    }
  });
}
