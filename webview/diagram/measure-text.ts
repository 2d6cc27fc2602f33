import { estimateTextWidth, type MeasureText } from '../../src/drawing/text';

const canvas = document.createElement('canvas').getContext('2d');

export function measureIn(fontFamily: string): MeasureText {
  if (!canvas) return estimateTextWidth;
  return (text, fontSize) => {
    canvas.font = `${fontSize}px ${fontFamily}`;
    return canvas.measureText(text).width;
  };
}

/** Measures in the font that the panel draws with. */
export const measureText = measureIn(getComputedStyle(document.body).fontFamily);
