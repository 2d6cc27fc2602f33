export interface Measurement {
  readonly name: string;
  readonly value: number;
  readonly unit: string;
}

export async function secondsOf(work: () => unknown): Promise<{ cpu: number; wall: number }> {
  const [cpuBefore, wallBefore] = [cpuSeconds(), performance.now()];
  await work();
  return { cpu: cpuSeconds() - cpuBefore, wall: (performance.now() - wallBefore) / 1e3 };
}

/** Of all this process's threads. */
function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

const ROUNDS = 3;

/** A shared machine's speed drifts, so rivals take turns, and each figure is the median of its rounds. */
export async function inTurns(
  rivals: Record<string, () => Promise<number>>,
): Promise<Record<string, number>> {
  const rounds = Object.entries(rivals).map(([name, run]) => ({
    name,
    run,
    values: [] as number[],
  }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { run, values } of rounds) values.push(await run());
  }
  return Object.fromEntries(rounds.map(({ name, values }) => [name, percentile(values, 0.5)]));
}

/** The least value that so great a share of the values do not exceed. */
export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

/** The median and the 95th percentile. */
export function spreadRows(name: string, milliseconds: readonly number[]): Measurement[] {
  return [
    { name: `${name}, median`, value: percentile(milliseconds, 0.5), unit: 'ms' },
    { name: `${name}, 95th percentile`, value: percentile(milliseconds, 0.95), unit: 'ms' },
  ];
}

/** Prints the heading of a Markdown table, and returns what prints each row. */
export function startTable(...heading: string[]): (...cells: (string | number)[]) => void {
  const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(' | ')} |`);
  console.log();
  row(...heading);
  row(...heading.map(() => '---'));
  return row;
}

export function percent(share: number, digits = 1): string {
  return (100 * share).toFixed(digits);
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
