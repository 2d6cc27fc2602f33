import type { Diagram } from '../../src/drawing/diagram';
import { draw } from '../../src/drawing/draw';
import type { Layout } from '../../src/drawing/geometry';
import { latexDocumentOf, tikzOf } from '../../src/drawing/latex';
import { EXPORT_FONTS, svgOf } from '../../src/drawing/svg';
import type { Exported } from '../../src/protocol/messages';
import { measureIn } from '../diagram/measure-text';
import { panelChannel } from '../channel';
import { announce } from '../requests';

/** Sharp in print. A larger picture gets less, to stay within what a canvas can hold. */
const PNG_SCALE = 3;
const LONGEST_PNG_SIDE = 16_000;

interface Figure {
  readonly diagram: Diagram;
  readonly layout: Layout;
  readonly title: string;
}

/** LaTeX is a whole document in a file, and only the figure on the clipboard. */
export async function exportDiagram(
  { diagram, layout, title }: Figure,
  format: Exported['format'],
  to: Exported['to'],
): Promise<void> {
  const deliver = (content: string): void =>
    panelChannel.send({ type: 'export', format, to, content });
  if (format === 'latex')
    return deliver(to === 'file' ? latexDocumentOf(diagram) : tikzOf(diagram));
  const svg = svgOf(draw(diagram, layout, { measure: measureIn(EXPORT_FONTS) }), title);
  if (format === 'svg') return deliver(svg);

  const canvas = await rasterised(svg);
  if (to === 'file') return deliver(canvas.toDataURL('image/png').split(',')[1]);
  // An extension can put only text on the clipboard.
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error('The picture is too large for PNG.');
  await navigator.clipboard.write([new ClipboardItem({ 'image/png': png })]);
  announce({ type: 'notice', notice: { text: 'Copied as PNG.', isWarning: false } });
}

async function rasterised(svg: string): Promise<HTMLCanvasElement> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.min(PNG_SCALE, LONGEST_PNG_SIDE / Math.max(image.width, image.height));
  const canvas = document.createElement('canvas');
  canvas.width = scale * image.width;
  canvas.height = scale * image.height;
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}
