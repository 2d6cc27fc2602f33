import type { DiagramArc } from './diagram';
import type { DrawnArc, Point } from './geometry';

const PLAIN_STROKE = 1.25;
const THINNEST_STROKE = 0.75;
const THICKEST_STROKE = 2;
const CORNER_RADIUS = 7;

/** In steps of a quarter pixel, so that arcs that are about as likely can share a line. */
export function strokeWidth({ probability }: DiagramArc): number {
  if (probability === null) return PLAIN_STROKE;
  return Math.round(4 * (THINNEST_STROKE + probability * (THICKEST_STROKE - THINNEST_STROKE))) / 4;
}

/** SVG path data for an arc's line and for its filled arrowhead. The arc must have points. */
export function arcPaths({ points, isBranch, strokeWidth }: Omit<DrawnArc, 'arc' | 'label'>): {
  line: string;
  arrowhead: string;
} {
  const [before, tip] = points.slice(-2);
  const length = 4.5 + strokeWidth;
  const base = towards(tip, before, length);
  const wing = { x: (tip.y - base.y) * 0.48, y: (base.x - tip.x) * 0.48 };
  const corners = [1, -1].map((side) => ({ x: base.x + side * wing.x, y: base.y + side * wing.y }));
  // A trunk drawn once for each branch would grow darker with each.
  const start = isBranch
    ? [towards(before, points[points.length - 3], 1.5 * CORNER_RADIUS), before]
    : points.slice(0, -1);
  return {
    // The line stops inside the arrowhead, or a thick one would blunt the tip.
    line: roundedPath([...start, towards(tip, before, length - 1)]),
    arrowhead: `M${[tip, ...corners].map(coordinates).join('L')}Z`,
  };
}

/** SVG path data for a line through the points, with its corners rounded. */
export function roundedPath(points: readonly Point[]): string {
  return points
    .map((point, index) => {
      if (index === 0) return `M${coordinates(point)}`;
      if (index === points.length - 1) return `L${coordinates(point)}`;
      const neighbours = [points[index - 1], points[index + 1]];
      const radius = Math.min(CORNER_RADIUS, ...neighbours.map((n) => distance(point, n) / 1.5));
      const [entry, exit] = neighbours.map((n) => coordinates(towards(point, n, radius)));
      return `L${entry}Q${coordinates(point)} ${exit}`;
    })
    .join('');
}

function towards(from: Point, to: Point, length: number): Point {
  const share = length / (distance(from, to) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function coordinates({ x, y }: Point): string {
  return `${Number(x.toFixed(2))} ${Number(y.toFixed(2))}`;
}
