/** An axis from 0 to `max`. */
export interface Axis {
  readonly title: string;
  readonly max: number;
  readonly ticks: readonly number[];
  readonly format: (value: number) => string;
}

const MOST_INTERVALS = 4;

/** Ends at the first round number that reaches `largest`. */
export function roundAxis(title: string, largest: number, format: Axis['format'] = String): Axis {
  const reach = largest > 0 ? largest : 1;
  const magnitude = 10 ** Math.floor(Math.log10(reach / MOST_INTERVALS));
  const step = magnitude * ([1, 2, 5].find((n) => n * magnitude * MOST_INTERVALS >= reach) ?? 10);
  const ticks = Array.from({ length: Math.ceil(reach / step) + 1 }, (_, index) =>
    Number((index * step).toPrecision(6)),
  );
  return { title, max: ticks[ticks.length - 1], ticks, format };
}

export function percentAxis(title: string): Axis {
  return roundAxis(title, 1, formatPercent);
}

export function formatPercent(share: number): string {
  return `${Math.round(100 * share)}%`;
}
