import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import spawn from 'cross-spawn';
import type { JsonTestResults } from 'vitest/reporters';
import { writeVsix } from '../packaging/vsix';
import { findChromium } from '../workbench/chromium';
import { provideCodeServer } from '../workbench/code-server';
import { downloadVSCode, hasDisplay } from '../workbench/desktop';
import { temporaryFolder } from '../workbench/folders';
import type { Outcome } from './outcome';

export interface Suite {
  name: string;
  /** Fetches what the suite needs, and answers with the reason if it cannot run. */
  prepare?(): Promise<string | undefined>;
  /** `filters` are parts of the names of the test files to run. */
  command(report: string, filters: string[]): string[];
  /** A suite that reads no report counts as one test. */
  readReport?(json: string): Outcome[];
}

export const build = npmScript('build');

const editor: Suite = {
  name: 'editor',
  prepare: async () => (hasDisplay && (await downloadVSCode()) ? undefined : browserObstacle()),
  command: (report, filters) => [
    'node',
    '--import=tsx',
    'scripts/testing/editor-suite.ts',
    report,
    ...filters,
  ],
  readReport: (json) => JSON.parse(json),
};

const browser: Suite = {
  ...vitestProject('browser'),
  async prepare() {
    const obstacle = browserObstacle();
    if (!obstacle) process.env.TREEBANK_LENS_VSIX ??= await writeVsix(temporaryFolder());
    return obstacle;
  },
};

/** The long ones first, so that the short ones fill the gaps. */
export const suites: Suite[] = [
  browser,
  vitestProject('unit'),
  editor,
  ...['cli', 'package', 'grammar'].map(vitestProject),
  ...['typecheck', 'lint'].map(npmScript),
];

/** Unless it is `live`, a suite's output is held back until its end, so that outputs do not mix. */
export async function runSuite(
  suite: Suite,
  { filters, live }: { filters: string[]; live: boolean },
): Promise<Outcome[]> {
  const started = performance.now();
  const obstacle = await suite.prepare?.();
  if (obstacle) return [{ title: `the ${suite.name} suite: ${obstacle}`, status: 'skipped' }];

  const report = join(temporaryFolder(), 'report.json');
  const [program, ...args] = suite.command(report, filters);
  const stream = live ? 'inherit' : 'pipe';
  const child = spawn(program, args, { stdio: ['ignore', stream, stream] });
  const output: Buffer[] = [];
  child.stdout?.on('data', (chunk: Buffer) => output.push(chunk));
  child.stderr?.on('data', (chunk: Buffer) => output.push(chunk));
  const [code] = await once(child, 'close');
  process.stdout.write(Buffer.concat(output));

  const outcomes = collectOutcomes(suite, report, code === 0);
  const verdict = outcomes.some(({ status }) => status === 'failed') ? '✗' : '✓';
  console.log(`${verdict} ${suite.name} (${Math.round((performance.now() - started) / 1000)} s)`);
  return outcomes;
}

function collectOutcomes(suite: Suite, report: string, exitedWell: boolean): Outcome[] {
  if (!suite.readReport) return [{ title: suite.name, status: exitedWell ? 'passed' : 'failed' }];

  const reported = existsSync(report) ? suite.readReport(readFileSync(report, 'utf8')) : [];
  const outcomes = reported.map((test) => ({ ...test, title: `${suite.name}: ${test.title}` }));
  const has = (status: string): boolean => outcomes.some((test) => test.status === status);
  // An exit status proves little: a workbench whose extension host has died reports success.
  if (!has('failed') && !(exitedWell && has('passed'))) {
    outcomes.push({ title: `the ${suite.name} suite crashed or ran no test`, status: 'failed' });
  }
  return outcomes;
}

function browserObstacle(): string | undefined {
  if (!findChromium()) return 'Chromium is not installed';
  if (!provideCodeServer()) return 'code-server could not be installed with micromamba';
  return undefined;
}

function npmScript(name: string): Suite {
  return { name, command: () => ['npm', 'run', '--silent', name] };
}

function vitestProject(name: string): Suite {
  const reporters = ['--reporter=default', '--reporter=json'];
  return {
    name,
    command: (report, filters) => [
      ...['vitest', 'run', `--project=${name}`, ...reporters, `--outputFile=${report}`],
      ...filters,
    ],
    readReport: (json) =>
      (JSON.parse(json) as JsonTestResults).testResults.flatMap((file) => {
        const tests = file.assertionResults.map(({ fullName, status }): Outcome => ({
          title: fullName,
          status: status === 'passed' || status === 'failed' ? status : 'skipped',
          file: file.name,
        }));
        // A file fails on its own when it cannot be loaded, or when a hook throws.
        const isBroken =
          file.status === 'failed' && tests.every((test) => test.status !== 'failed');
        return isBroken ? [...tests, { title: file.name, status: 'failed' }] : tests;
      }),
  };
}
