import { estimateTextWidth, type MeasureText } from '../../src/drawing/text';

const MOST_REMEMBERED = 10_000;

const canvas = document.createElement('canvas').getContext('2d');

export function measureIn(fontFamily: string): MeasureText {
  if (!canvas) return estimateTextWidth;
  const widths = new Map<string, number>();
  return (text, fontSize) => {
    const key = `${fontSize} ${text}`;
    let width = widths.get(key);
    if (width === undefined) {
      if (widths.size >= MOST_REMEMBERED) widths.clear();
      canvas.font = `${fontSize}px ${fontFamily}`;
      widths.set(key, (width = canvas.measureText(text).width));
    }
    return width;
  };
}

/** Measures in the font that the panel draws with. */
export const measureText = measureIn(getComputedStyle(document.body).fontFamily);
