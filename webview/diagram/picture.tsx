import { h, type ComponentChildren, type JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Drawing } from '../../src/drawing/geometry';
import { svgElements, type SvgElement } from '../../src/drawing/svg-elements';

interface PictureProps {
  readonly drawing: Drawing;
  readonly zoom: number;
  /** Painted under the drawing, in its coordinates. */
  readonly children?: ComponentChildren;
}

/** A drawing as SVG. It is hidden from screen readers, which get the words as a list instead. */
export function Picture({ drawing, zoom, children }: PictureProps): JSX.Element {
  const { width, height, layout } = drawing;
  const elements = useMemo(() => <g>{svgElements(drawing).map(rendered)}</g>, [drawing]);
  return (
    <svg
      class={`picture ${layout}`}
      width={width * zoom}
      height={height * zoom}
      viewBox={`0 0 ${width} ${height}`}
      aria-hidden="true"
    >
      <g>{children}</g>
      {elements}
    </svg>
  );
}

function rendered({ tag, attributes, children }: SvgElement): JSX.Element {
  return h(tag, attributes, typeof children === 'string' ? children : children?.map(rendered));
}
