import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { InputError } from '../storage/input-error';
import { WorkerError } from '../workers/thread';
import { addAccept } from './commands/accept';
import { addAnalyze } from './commands/analyze';
import { addCalibrate } from './commands/calibrate';
import { addCheck } from './commands/check';
import { addEvaluate } from './commands/evaluate';
import { addFix } from './commands/fix';
import { addLexicon } from './commands/lexicon';
import { addParse } from './commands/parse';
import { addQuery } from './commands/query';
import { addReplace } from './commands/replace';
import { addExtract } from './commands/extract';
import { addRoles } from './commands/roles';
import { addCompare } from './commands/compare';
import { addRepository } from './commands/repository';
import { addRender } from './commands/render';
import { addSample } from './commands/sample';
import { addTrain } from './commands/train';
import { OWN_OPTIONS_FIRST } from './help';
import { EXIT_UNUSABLE, say, UsageError, watchOutput } from './output';

async function main(): Promise<void> {
  watchOutput();
  // A file over the size limit then fails its write, with a message, and does not end the process.
  process.on('SIGXFSZ', () => {});
  const program = new Command('treebank-lens')
    .description('Trees, marginals, entropy and doubtful attachments of CoNLL-U treebanks.')
    .version(version)
    .configureHelp(OWN_OPTIONS_FIRST)
    .exitOverride();
  for (const add of [
    addCheck,
    addAccept,
    addRepository,
    addFix,
    addAnalyze,
    addParse,
    addSample,
    addEvaluate,
    addQuery,
    addReplace,
    addExtract,
    addLexicon,
    addRoles,
    addCompare,
    addRender,
    addTrain,
    addCalibrate,
  ])
    add(program);

  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError) process.exit(error.exitCode && EXIT_UNUSABLE);
    const isExpected = [InputError, UsageError, WorkerError].some((kind) => error instanceof kind);
    say(
      error instanceof Error ? ((isExpected ? error.message : error.stack) ?? '') : String(error),
      { oneLine: isExpected },
    );
    process.exitCode = EXIT_UNUSABLE;
  }
}

void main();
