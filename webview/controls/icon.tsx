import type { JSX } from 'preact';

const OUTLINES = {
  previous: 'M10 3 5 8l5 5',
  next: 'M6 3l5 5-5 5',
  down: 'M5 6.5l3 3 3-3',
  plus: 'M3 8h10M8 3v10',
  minus: 'M3 8h10',
  close: 'M4 4l8 8M12 4l-8 8',
  settings: 'M2 5h7M12 5h2M2 11h2M7 11h7M9 3v4h3V3zM4 9v4h3V9z',
};

export type IconName = keyof typeof OUTLINES;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={OUTLINES[name]} />
    </svg>
  );
}
