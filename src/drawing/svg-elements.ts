import type { Box, Drawing, DrawnArc, Label } from './geometry';
import { arcPaths, roundedPath } from './strokes';
import { FONT_SIZES } from './text';

/** It has a shape and classes, but no colours: the panel's theme or an export supplies those. */
export interface SvgElement {
  readonly tag: 'g' | 'path' | 'rect' | 'text' | 'tspan';
  readonly attributes: {
    readonly class?: string;
    readonly [name: string]: string | number | undefined;
  };
  readonly children?: readonly SvgElement[] | string;
}

/** The gap between a label and the line that it interrupts. */
const LABEL_CLEARANCE = 2.5;

const ALIGNMENTS = {
  left: { anchor: 'start', share: 0 },
  centre: { anchor: 'middle', share: 0.5 },
  right: { anchor: 'end', share: 1 },
} as const;

/** Centres lower-case letters in the box. `dominant-baseline` would differ between scripts' fonts. */
const BASELINE = 0.75;

/** In painting order. */
export function svgElements({ layout, words, tokens, arcs }: Drawing): SvgElement[] {
  const wordLabels = words.flatMap(({ form, notes }) => [form, ...notes]);
  return [
    ...arcs.filter(({ points }) => points.length > 0).map(line),
    ...arcs.map(({ arc, label }) => {
      const isBacked = (layout !== 'rows' || arc.isPinned) && label.width > 0;
      const paper = isBacked ? [backing(label, arc.isPinned ? 'backing pinned' : 'backing')] : [];
      return group(`arc-label ${arc.role}`, [...paper, text(label)]);
    }),
    ...tokens.flatMap(({ label, bracket }) => [path('bracket', roundedPath(bracket)), text(label)]),
    ...words.flatMap(({ node }) =>
      node ? [rectangle(node.box, 'node', 5), text(node.number)] : [],
    ),
    // Only in this layout can a line pass behind a word.
    ...(layout === 'topDown' ? wordLabels.map((label) => backing(label, 'backing')) : []),
    ...wordLabels.map(text),
  ];
}

function line(drawn: DrawnArc): SvgElement {
  const { line, arrowhead } = arcPaths(drawn);
  return group(`arc ${drawn.arc.role}`, [
    { tag: 'path', attributes: { class: 'line', d: line, 'stroke-width': drawn.strokeWidth } },
    path('arrowhead', arrowhead),
  ]);
}

function text({ x, y, width, height, align, runs }: Label): SvgElement {
  const { anchor, share } = ALIGNMENTS[align];
  return {
    tag: 'text',
    attributes: { x: x + share * width, y: y + BASELINE * height, 'text-anchor': anchor },
    children: runs.map(({ text, style }) => ({
      tag: 'tspan',
      attributes: { class: style, 'font-size': FONT_SIZES[style] },
      children: text,
    })),
  };
}

function backing(label: Label, classes: string): SvgElement {
  return rectangle(
    { ...label, x: label.x - LABEL_CLEARANCE, width: label.width + 2 * LABEL_CLEARANCE },
    classes,
    3,
  );
}

function rectangle({ x, y, width, height }: Box, classes: string, rx: number): SvgElement {
  return { tag: 'rect', attributes: { class: classes, x, y, width, height, rx } };
}

function path(classes: string, d: string): SvgElement {
  return { tag: 'path', attributes: { class: classes, d } };
}

function group(classes: string, children: readonly SvgElement[]): SvgElement {
  return { tag: 'g', attributes: { class: classes }, children };
}
