/** What speaks for or against a finding, by name. Each is a number near 1 in size, and 0 where it is absent. */
export type Signs = Readonly<Record<string, number>>;

/** That a maintainer would change the cells of a finding with this score. */
export function chanceOf(score: number): number {
  return 1 / (1 + Math.exp(-(score - 20) / 8));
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
    Math.abs(Math.log(part / (whole - part)) - Math.log(chance / (1 - chance)));
  const [part, whole] = FRACTIONS.reduce((a, b) => (distance(b) < distance(a) ? b : a));
  return `about ${part} in ${whole}`;
}
