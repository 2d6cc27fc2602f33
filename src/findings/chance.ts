import WEIGHTS from './weights.json';

/** What speaks for or against a finding, by name. Each is a number near 1 in size, and 0 where it is absent. */
export type Signs = Readonly<Record<string, number>>;

/** By code, what each sign adds to the log odds. `base` is the sign that every finding has. */
export type Weights = Readonly<Record<string, Readonly<Record<string, number>> | undefined>>;

/** Stands among the codes for the weights that all kinds share. A kind's own are added to them. */
export const ALL_KINDS = 'all';

/**
 * The log odds that a maintainer would change a finding's cells, before any decision.
 * `npm run experiment chance` fits the weights.
 */
export function priorOf(code: string, signs: Signs, weights: Weights = WEIGHTS): number {
  const [shared, own] = [weights[ALL_KINDS], weights[code]];
  let logOdds = (shared?.base ?? 0) + (own?.base ?? 0);
  for (const name in signs) logOdds += signs[name] * ((shared?.[name] ?? 0) + (own?.[name] ?? 0));
  return logOdds;
}

export function logistic(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

export function logOddsOf(chance: number): number {
  return Math.log(chance / (1 - chance));
}

/** The fractions that people say, from the least up. */
const FRACTIONS = [50, 20, 10, 5, 4, 3, 2]
  .map((whole) => [1, whole])
  .concat([3, 4, 5, 10].map((whole) => [whole - 1, whole]));

/** "about 1 in 3". It is rounded, since a chance fitted on other treebanks is never exact. */
export function describeChance(chance: number): string {
  if (chance < 0.015) return 'under 1 in 50';
  if (chance > 0.94) return 'over 9 in 10';
  const distance = ([part, whole]: number[]): number =>
    Math.abs(logOddsOf(part / whole) - logOddsOf(chance));
  const [part, whole] = FRACTIONS.reduce((a, b) => (distance(b) < distance(a) ? b : a));
  return `about ${part} in ${whole}`;
}

/** "About 1 in 3 like this get corrected" */
export function leadOf(chance: number): string {
  return `${describeChance(chance).replace(/^./, (letter) => letter.toUpperCase())} like this get corrected`;
}

/** A finding's message as a user reads it, with its chance first. */
export function headlineOf({ chance, message }: { chance?: number; message: string }): string {
  return chance === undefined ? message : `${leadOf(chance)}: ${message}`;
}
