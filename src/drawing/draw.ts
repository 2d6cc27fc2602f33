import { layOutArcs } from './arcs-layout';
import type { Diagram, DiagramToken } from './diagram';
import { sentenceDirection } from './direction';
import { mirror, type Drawing, type Layout, type LayoutContext, type Shapes } from './geometry';
import { layOutRows } from './rows-layout';
import { estimateTextWidth, type MeasureText } from './text';

export interface DrawOptions {
  readonly measure?: MeasureText;
  /** Wider forms are cut short with an ellipsis. By default none is. */
  readonly maxFormWidth?: number;
}

const LAYOUTS: Record<Layout, (diagram: Diagram, context: LayoutContext) => Shapes> = {
  arcs: layOutArcs,
  rows: layOutRows,
};

export function draw(diagram: Diagram, layout: Layout, options: DrawOptions = {}): Drawing {
  const { measure = estimateTextWidth, maxFormWidth = Infinity } = options;
  const direction = sentenceDirection(diagram.words);
  const shapes = LAYOUTS[layout](withoutStrays(diagram), { measure, maxFormWidth, direction });
  return { ...(direction === 'rtl' ? mirror(shapes) : shapes), layout, direction };
}

/** Arcs where they fit the width, and otherwise whichever layout is narrower. */
export function drawToFit(diagram: Diagram, width: number, options: DrawOptions = {}): Drawing {
  const arcs = draw(diagram, 'arcs', options);
  if (arcs.width <= width) return arcs;
  const rows = draw(diagram, 'rows', options);
  return rows.width < arcs.width ? rows : arcs;
}

/** A sentence that is being typed may have arcs and ranges that name no word, or ranges that overlap. */
function withoutStrays({ words, multiwordTokens, arcs }: Diagram): Diagram {
  const isWord = (word: number): boolean => word >= 1 && word <= words.length;
  const tokens: DiagramToken[] = [];
  for (const token of multiwordTokens) {
    const isFree = token.first > (tokens.at(-1)?.last ?? 0);
    if (isFree && token.first <= token.last && isWord(token.last)) tokens.push(token);
  }
  return {
    words,
    multiwordTokens: tokens,
    arcs: arcs.filter(
      ({ word, head }) => isWord(word) && head !== word && (head === 0 || isWord(head)),
    ),
  };
}
