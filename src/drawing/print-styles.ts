import type { ArcRole } from './diagram';

export interface PrintStyle {
  readonly colour: string;
  /** Lengths of dash and gap, in pixels. */
  readonly dashes?: readonly [number, number];
}

/** An export is for white paper, whatever the editor's theme. */
export const PRINT_STYLES: Readonly<Record<ArcRole, PrintStyle>> = {
  plain: { colour: '#404040' },
  doubted: { colour: '#946200' },
  predicted: { colour: '#005FB8' },
  unreviewed: { colour: '#005FB8', dashes: [2, 2] },
  alternative: { colour: '#005FB8', dashes: [5, 3] },
  enhanced: { colour: '#1A7F37' },
  compared: { colour: '#8250DF', dashes: [5, 3] },
};
