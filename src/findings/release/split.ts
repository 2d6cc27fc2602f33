import { seededRandom, shuffled } from '../../trees/random';
import { PARTS, type Part } from './names';
import { leastWords, NEEDED_ABOVE } from './sizes';

/** The first two parts get as few words as they may, and the last the rest. Train is best last. */
const ORDERS = [
  ['test', 'dev', 'train'],
  ['dev', 'test', 'train'],
  ['train', 'dev', 'test'],
] as const;

/** Sentences that stay together. */
export interface Run {
  readonly words: number;
}

/**
 * Gives each run a part, so that UD's size rules hold. Undefined if no such split is found.
 * @param documents Drawn in a fixed random order, so that a part is not all of one genre. The runs of each are drawn in theirs.
 */
export function splitIntoParts(documents: readonly (readonly Run[])[]): Map<Run, Part> | undefined {
  const runs = shuffled(documents, seededRandom(1)).flat();
  const all = runs.reduce((sum, { words }) => sum + words, 0);
  if (all <= NEEDED_ABOVE.train) return new Map(runs.map((run) => [run, 'test']));

  for (const order of ORDERS) {
    const split = new Map<Run, Part>();
    const sizes = { train: 0, dev: 0, test: 0 };
    for (const part of order) {
      const left = runs.filter((run) => !split.has(run));
      // Until test is drawn, it is taken to be as small as it may be, or to leave train nine tenths.
      const inTest = sizes.train
        ? all - Math.ceil(sizes.train / 0.9)
        : sizes.test || leastWords('test', all, 0);
      for (const run of part === order[2] ? left : fewest(left, leastWords(part, all, inTest))) {
        split.set(run, part);
        sizes[part] += run.words;
      }
    }
    if (PARTS.every((part) => sizes[part] >= leastWords(part, all, sizes.test))) return split;
  }
  return undefined;
}

/** The runs with the smallest sum of at least `least` words, by the dynamic programme for subset sums. */
function fewest(runs: readonly Run[], least: number): Run[] {
  const lastOfSum = new Map<number, Run | undefined>([[0, undefined]]);
  let best = least === 0 ? 0 : Infinity;
  for (const run of runs) {
    if (best === least) break;
    for (const sum of [...lastOfSum.keys()]) {
      const next = sum + run.words;
      if (sum >= least || lastOfSum.has(next)) continue;
      lastOfSum.set(next, run);
      if (next >= least) best = Math.min(best, next);
    }
  }
  const chosen: Run[] = [];
  for (let run; (run = lastOfSum.get(best)); best -= run.words) chosen.push(run);
  return chosen;
}
