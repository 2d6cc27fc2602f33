import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import spawn from 'cross-spawn';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { removeFolder, temporaryFolder } from '../../scripts/workbench/folders';

const scratch = temporaryFolder();
const clone = join(scratch, 'clone');
const sample = readFileSync('media/samples/figure-2.conllu', 'utf8');

function run(cwd: string, program: string, args: string[], input?: string) {
  const env = { ...process.env, npm_config_prefer_offline: 'true' };
  const { status, stdout, stderr, error } = spawn.sync(program, args, {
    cwd,
    env,
    input,
    encoding: 'utf8',
  });
  expect(status, `${program} ${args.join(' ')}\n${error ?? stderr}`).toBe(0);
  return stdout;
}

/** The working tree as a repository of its own, so that uncommitted changes are tested too. */
beforeAll(() => {
  const files = run('.', 'git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const file of files.split('\0').filter(existsSync)) cpSync(file, join(clone, file));
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
  run(clone, 'git', ['init']);
  run(clone, 'git', ['add', '.']);
  run(clone, 'git', [...identity, 'commit', '--no-gpg-sign', '--no-verify', '--message=Test']);
});
afterAll(() => removeFolder(scratch));

function checkInstallation(source: string) {
  const prefix = temporaryFolder(scratch);
  run(prefix, 'npm', ['install', '--prefix', prefix, source]);

  const unparsed = sample.replace(/\t\d\t[a-z]+\t/g, '\t_\t_\t');
  const program = join(prefix, 'node_modules', '.bin', 'treebank-lens');
  expect(unparsed).not.toBe(sample);
  expect(run(prefix, program, ['parse', '-'], unparsed)).toBe(sample);

  const installed = join(prefix, 'node_modules', 'treebank-lens');
  const expected = ['LICENSE', 'README.md', 'dist', 'media', 'package.json'];
  expect(readdirSync(installed).sort()).toEqual(expected);
  const notices = readFileSync(join(installed, 'dist', 'ThirdPartyNotices.txt'), 'utf8');
  expect(notices).toMatch(/^commander \d/m);
  expect(notices).not.toMatch(/^vitest \d/m);
}

describe('the command line parses outside the checkout', () => {
  it('when it is installed from a git URL', () => {
    checkInstallation(`git+${pathToFileURL(clone).href}`);
  });

  it('when it is installed from `npm pack`', () => {
    run(clone, 'npm', ['pack']);
    checkInstallation(
      join(
        clone,
        readdirSync(clone).find((name) => name.endsWith('.tgz'))!,
      ),
    );
  });
});
