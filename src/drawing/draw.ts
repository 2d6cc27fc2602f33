import { layOutArcs } from './arcs-layout';
import type { Diagram, DiagramToken } from './diagram';
import { sentenceDirection } from './direction';
import {
  mirror,
  type Drawing,
  type DrawOptions,
  type Layout,
  type LayoutContext,
  type Shapes,
} from './geometry';
import { layOutRows } from './rows-layout';
import { estimateTextWidth } from './text';
import { layOutTopDown } from './top-down-layout';

const LAYOUTS: Record<Layout, (diagram: Diagram, context: LayoutContext) => Shapes> = {
  arcs: layOutArcs,
  rows: layOutRows,
  topDown: layOutTopDown,
};

const DEFAULT_OPTIONS: DrawOptions = {
  measure: estimateTextWidth,
  width: Infinity,
  maxFormWidth: Infinity,
  roomAfterAlternative: 0,
};

/** `auto` is arcs where they fit the width, and otherwise whichever layout is narrower. */
export function draw(
  diagram: Diagram,
  layout: Layout | 'auto',
  options: Partial<DrawOptions> = {},
): Drawing {
  const direction = sentenceDirection(diagram.words);
  const context = { ...DEFAULT_OPTIONS, ...options, direction };
  const drawable = withoutStrays(diagram);
  const drawAs = (layout: Layout): Drawing => {
    const shapes = LAYOUTS[layout](drawable, context);
    return { ...(direction === 'rtl' ? mirror(shapes) : shapes), layout, direction };
  };
  if (layout !== 'auto') return drawAs(layout);
  const arcs = drawAs('arcs');
  if (arcs.width <= context.width) return arcs;
  const rows = drawAs('rows');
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
