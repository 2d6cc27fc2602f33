import type { TextDirection } from '../../src/drawing/direction';

const PAGE = 10;

/** Where a navigation key leads in a list, consuming the key; null for any other key. */
export function indexAfterKey(
  event: KeyboardEvent,
  index: number,
  length: number,
  direction: TextDirection = 'ltr',
): number | null {
  const forwards = direction === 'rtl' ? -1 : 1;
  const steps: Partial<Record<string, number>> = {
    ArrowDown: 1,
    ArrowUp: -1,
    ArrowRight: forwards,
    ArrowLeft: -forwards,
    PageDown: PAGE,
    PageUp: -PAGE,
    Home: -length,
    End: length,
  };
  const step = steps[event.key];
  if (step === undefined || length === 0 || event.ctrlKey || event.metaKey || event.altKey)
    return null;
  event.preventDefault();
  return Math.max(0, Math.min(length - 1, index + step));
}
