import type { Command } from 'commander';
import { nodePaths } from '../../host/node/treebank-files';
import { installHook } from '../commit-hook';
import { withInputs } from '../inputs';
import { say } from '../output';

export function addRepository(program: Command): void {
  program
    .command('init')
    .description('make a UD repository from annotated files')
    .argument('<folder>', 'such as UD_Irish-Tales: a new folder, or a clone without data')
    .argument('<file...>', 'annotated files, or folders of them')
    .option('--language <code>', 'its ISO code (default: from the folder’s or the files’ names)')
    .action((folder: string, paths: string[], { language }: { language?: string }) =>
      withInputs({}, async (inputs, service) => {
        const sources = (await inputs.files(paths)).map(({ uri }) => uri);
        for (const line of await service.newRepository(nodePaths.uriOf(folder), sources, language))
          say(line);
        say(`Then run: treebank-lens check ${folder} --only release`);
        say(`To have git check each commit: treebank-lens hook ${folder}`);
      }),
    );
  program
    .command('hook')
    .description('have git refuse a commit that brings errors to a release')
    .argument('[folder]', 'a git repository', '.')
    .action(async (folder: string) => say(`Wrote ${await installHook(folder)}.`));
}
