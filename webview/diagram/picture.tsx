import type { ComponentChildren, JSX } from 'preact';
import type { Drawing, DrawnArc, Label } from '../../src/drawing/geometry';
import { arcPaths, roundedPath } from '../../src/drawing/strokes';
import { FONT_SIZES } from '../../src/drawing/text';

/** The gap between a label and the line that it interrupts. */
const LABEL_CLEARANCE = 2.5;

interface PictureProps {
  readonly drawing: Drawing;
  readonly zoom: number;
  /** Painted under the drawing, in its coordinates. */
  readonly children?: ComponentChildren;
}

/** A drawing as SVG. It is hidden from screen readers, which get the words as a list instead. */
export function Picture({ drawing, zoom, children }: PictureProps): JSX.Element {
  const { width, height, layout, words, tokens, arcs } = drawing;
  return (
    <svg
      class={`picture ${layout}`}
      width={width * zoom}
      height={height * zoom}
      viewBox={`0 0 ${width} ${height}`}
      aria-hidden="true"
    >
      {children}
      {arcs.map((arc) => arc.points.length > 0 && <Line drawn={arc} />)}
      {arcs.map(({ arc, label }) => (
        <g class={`arc-label ${arc.role}`}>
          {layout === 'arcs' && label.width > 0 && (
            <rect
              x={label.x - LABEL_CLEARANCE}
              y={label.y}
              width={label.width + 2 * LABEL_CLEARANCE}
              height={label.height}
              rx={3}
            />
          )}
          <Text label={label} />
        </g>
      ))}
      {tokens.map(({ label, bracket }) => (
        <g>
          <path class="bracket" d={roundedPath(bracket)} />
          <Text label={label} />
        </g>
      ))}
      {words.map(
        ({ node }) =>
          node && (
            <g>
              <rect class="node" {...node.box} rx={5} />
              <Text label={node.number} />
            </g>
          ),
      )}
      {words.flatMap(({ form, notes }) => [form, ...notes].map((label) => <Text label={label} />))}
    </svg>
  );
}

function Line({ drawn }: { drawn: DrawnArc }): JSX.Element {
  const { line, arrowhead } = arcPaths(drawn);
  return (
    <g class={`arc ${drawn.arc.role}`}>
      <path class="line" d={line} stroke-width={drawn.strokeWidth} />
      <path class="arrowhead" d={arrowhead} />
    </g>
  );
}

const ALIGNMENTS = {
  left: { anchor: 'start', share: 0 },
  centre: { anchor: 'middle', share: 0.5 },
  right: { anchor: 'end', share: 1 },
} as const;

/** Centres lower-case letters in the box. `dominant-baseline` would differ between scripts' fonts. */
const BASELINE = 0.75;

function Text({ label: { x, y, width, height, align, runs } }: { label: Label }): JSX.Element {
  const { anchor, share } = ALIGNMENTS[align];
  return (
    <text x={x + share * width} y={y + BASELINE * height} text-anchor={anchor}>
      {runs.map(({ text, style }) => (
        <tspan class={style} font-size={FONT_SIZES[style]}>
          {text}
        </tspan>
      ))}
    </text>
  );
}
