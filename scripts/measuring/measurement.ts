export interface Measurement {
  readonly name: string;
  readonly value: number;
  readonly unit: string;
}

/** CPU time is that of all this process's threads. */
export async function secondsOf(work: () => unknown): Promise<{ cpu: number; wall: number }> {
  const [cpuBefore, wallBefore] = [process.cpuUsage(), performance.now()];
  await work();
  const { user, system } = process.cpuUsage(cpuBefore);
  return { cpu: (user + system) / 1e6, wall: (performance.now() - wallBefore) / 1e3 };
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
