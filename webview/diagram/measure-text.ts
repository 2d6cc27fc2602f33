import { estimateTextWidth } from '../../src/drawing/text';

const canvas = document.createElement('canvas').getContext('2d');
const fontFamily = getComputedStyle(document.body).fontFamily;

/** Measures in the font that the panel draws with. */
export function measureText(text: string, fontSize: number): number {
  if (!canvas) return estimateTextWidth(text, fontSize);
  canvas.font = `${fontSize}px ${fontFamily}`;
  return canvas.measureText(text).width;
}
