import type { DiagramArc } from './diagram';
import type { TextDirection } from './direction';
import type { MeasureText, TextRun } from './text';

export type Layout = 'arcs' | 'rows' | 'topDown';

/** A laid-out diagram as plain data, in pixels from its top left corner. */
export interface Drawing extends Shapes {
  readonly layout: Layout;
  readonly direction: TextDirection;
}

export interface Shapes {
  readonly width: number;
  readonly height: number;
  readonly words: readonly DrawnWord[];
  readonly tokens: readonly DrawnToken[];
  readonly arcs: readonly DrawnArc[];
}

export interface DrawOptions {
  readonly measure: MeasureText;
  /** The room there is. Lines close up to keep within it, but text does not, so it may be passed. */
  readonly width: number;
  /** Wider forms are cut short with an ellipsis. */
  readonly maxFormWidth: number;
  /** In rows, the room left after an alternative's label, as for a button. */
  readonly roomAfterAlternative: number;
}

/** Layouts place words left to right. `direction` only tells them how to set the text. */
export interface LayoutContext extends DrawOptions {
  readonly direction: TextDirection;
}

export interface DrawnWord {
  readonly word: number;
  /** The area that belongs to the word, for highlighting and pointing. */
  readonly box: Box;
  readonly form: Label;
  readonly notes: readonly Label[];
  /** Where lines do not meet the form itself, the numbered box that they meet. */
  readonly node?: { readonly box: Box; readonly number: Label };
}

export interface DrawnToken {
  readonly label: Label;
  readonly bracket: readonly Point[];
}

export interface DrawnArc {
  readonly arc: DiagramArc;
  /** Corners from the head to the tip of the arrow. Empty when another arc's line serves for both. */
  readonly points: readonly Point[];
  /** True when a sibling further from the head draws the line up to the last corner. */
  readonly isBranch: boolean;
  readonly strokeWidth: number;
  readonly label: Label;
}

/** One line of text, centred vertically in its box. No two labels of a drawing overlap. */
export interface Label extends Box {
  readonly runs: readonly TextRun[];
  /** The edge that the text keeps to when its true width is not the measured one. */
  readonly align: 'left' | 'centre' | 'right';
}

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

/** Flips the positions, but not the text, for scripts that run right to left. */
export function mirror(shapes: Shapes): Shapes {
  const opposite = { left: 'right', centre: 'centre', right: 'left' } as const;
  const flipPoint = ({ x, y }: Point): Point => ({ x: shapes.width - x, y });
  const flipBox = (box: Box): Box => ({ ...box, x: shapes.width - box.x - box.width });
  const flipLabel = (label: Label): Label => ({
    ...label,
    ...flipBox(label),
    align: opposite[label.align],
  });
  return {
    ...shapes,
    words: shapes.words.map(({ word, box, form, notes, node }) => ({
      word,
      box: flipBox(box),
      form: flipLabel(form),
      notes: notes.map(flipLabel),
      node: node && { box: flipBox(node.box), number: flipLabel(node.number) },
    })),
    tokens: shapes.tokens.map(({ label, bracket }) => ({
      label: flipLabel(label),
      bracket: bracket.map(flipPoint),
    })),
    arcs: shapes.arcs.map((drawn) => ({
      ...drawn,
      points: drawn.points.map(flipPoint),
      label: flipLabel(drawn.label),
    })),
  };
}

/** The largest of some lengths, or 0. Unlike `Math.max(...)`, it takes any number of them. */
export function largest(lengths: readonly number[]): number {
  return lengths.reduce((most, length) => Math.max(most, length), 0);
}
