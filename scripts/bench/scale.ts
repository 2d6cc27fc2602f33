import { costOfCommand } from '../measuring/command';
import type { Measurement } from '../measuring/measurement';
import { CHANGES, JobFiles } from './jobs';

const WORDS = 1_000_000;

const JOBS: Record<string, (files: JobFiles) => string[]> = {
  evaluate: ({ gold, system }) => ['evaluate', gold, system],
  'compare --no-probabilities': ({ gold, system }) => [
    'compare',
    '--no-probabilities',
    gold,
    system,
  ],
  compare: ({ gold, system }) => ['compare', gold, system],
  'replace --write, a rare relation': (files) => replacing('a rare relation', files),
  'replace --write, a common relation': (files) => replacing('a common relation', files),
};

/** Commands on a million words, and on a tenth of that. */
export function benchScale(): Measurement[] {
  const sizes = [new JobFiles(WORDS / 10), new JobFiles(WORDS)];
  return Object.entries(JOBS).flatMap(([name, job]) => {
    const [small, large] = sizes.map((files) => costOfCommand(...job(files)));
    return [
      { name: `${name}, a million words`, value: large.seconds, unit: 'CPU s' },
      { name: 'Against a tenth of them', value: large.seconds / small.seconds, unit: 'times' },
      { name: 'Its peak memory', value: large.megabytes, unit: 'MB' },
    ];
  });
}

function replacing(change: keyof typeof CHANGES, files: JobFiles): string[] {
  return ['replace', '--write', ...CHANGES[change].grew, files.copy()];
}
