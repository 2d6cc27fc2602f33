// `npm test [-- SUITE... FILTER... --forbid-skips]`: builds, runs the suites and adds them up.
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { hasData } from '../test/support/data';
import type { Outcome } from './testing/outcome';
import { build, runSuite, suites } from './testing/suites';

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { 'forbid-skips': { type: 'boolean' }, 'no-build': { type: 'boolean' } },
  });
  const names = suites.map((suite) => suite.name);
  const chosen = positionals.filter((word) => names.includes(word));
  const filters = positionals.filter((word) => !names.includes(word));
  if (chosen.length === 0 && filters.length > 0) {
    console.error(`Name a suite before the files to run: ${names.join(', ')}.`);
    process.exit(2);
  }

  const outcomes = values['no-build'] ? [] : await runSuite(build, { filters, live: true });
  if (outcomes.some(({ status }) => status === 'failed')) return summarize(outcomes);

  // Three at a time, since each often waits. More would starve the workbench on a small machine.
  const queue = suites.filter(({ name }) => chosen.length === 0 || chosen.includes(name)).values();
  const work = async (): Promise<void> => {
    for (const suite of queue) {
      outcomes.push(...(await runSuite(suite, { filters, live: chosen.length === 1 })));
    }
  };
  await Promise.all([work(), work(), work()]);

  summarize(values['forbid-skips'] ? outcomes.map(forbidSkip) : outcomes);
}

function forbidSkip(outcome: Outcome): Outcome {
  if (outcome.status !== 'skipped' || lacksData(outcome)) return outcome;
  return { ...outcome, status: 'failed', title: `${outcome.title} (may not be skipped)` };
}

function lacksData({ file }: Outcome): boolean {
  return !hasData && file !== undefined && readFileSync(file, 'utf8').includes('hasData');
}

function summarize(outcomes: Outcome[]): void {
  const [passed, failed, skipped] = (['passed', 'failed', 'skipped'] as const).map((status) =>
    outcomes.filter((outcome) => outcome.status === status),
  );
  console.log();
  for (const { status, title } of [...skipped, ...failed]) console.log(`${status}: ${title}`);
  console.log(`${passed.length} passed, ${failed.length} failed, ${skipped.length} skipped`);
  process.exitCode = failed.length > 0 ? 1 : 0;
}

void main();
