import type { DiagramArc } from './diagram';
import { strokeWidth } from './strokes';

/** One line that leaves a head, and ends in an arrow at each of its arcs' words. */
export interface Route {
  readonly arcs: readonly DiagramArc[];
  readonly head: number;
  /** The first and last word that it touches. ROOT is not one. */
  readonly first: number;
  readonly last: number;
  /** From 1, next to the words. Routes that pass the same stretch have different levels. */
  readonly level: number;
}

export interface Routing {
  readonly routes: readonly Route[];
  /** For each word, the routes that touch it, in the order in which they cross least. */
  readonly ports: readonly (readonly Route[])[];
  readonly levels: number;
}

/**
 * Stacks lines beside `size` words, short ones innermost, so that only crossing arcs cross.
 * The arcs of one bundle share a head and a line.
 */
export function routeArcs(size: number, bundles: readonly (readonly DiagramArc[])[]): Routing {
  const spans = bundles.map((arcs) => {
    const { head } = arcs[0];
    const ends = [...arcs.map(({ word }) => word), ...(head === 0 ? [] : [head])];
    return { arcs, head, first: Math.min(...ends), last: Math.max(...ends) };
  });
  const reach = (span: Omit<Route, 'level'>): number =>
    span.head === 0 ? size : span.last - span.first;
  spans.sort((a, b) => reach(a) - reach(b));

  // skyline[g] is the highest level in use over the gap that follows word g.
  const skyline = new Int32Array(size + 1);
  const ports: Route[][] = Array.from({ length: size }, () => []);
  const routes = spans.map((span) => {
    const gaps =
      span.head === 0
        ? skyline.subarray(span.first - 1, span.first + 1)
        : skyline.subarray(span.first, span.last);
    const route = { ...span, level: Math.max(...gaps) + 1 };
    gaps.fill(route.level);
    for (const { word } of span.arcs) ports[word - 1].push(route);
    if (span.head !== 0) ports[span.head - 1].push(route);
    return route;
  });
  ports.forEach((touching, index) =>
    touching.sort((a, b) => portOrder(a, index + 1) - portOrder(b, index + 1)),
  );
  return { routes, ports, levels: Math.max(...skyline) };
}

/** Neighbouring dependents on one side of a head share a trunk when their lines look the same. */
export function bundleSiblings(arcsInWordOrder: readonly DiagramArc[]): DiagramArc[][] {
  const bundles: DiagramArc[][] = [];
  const latest = new Map<number, DiagramArc[]>();
  for (const arc of arcsInWordOrder) {
    const bundle = latest.get(arc.head);
    if (bundle && canShareTrunk(bundle[0], arc)) {
      bundle.push(arc);
    } else {
      bundles.push([arc]);
      latest.set(arc.head, bundles[bundles.length - 1]);
    }
  }
  return bundles;
}

function canShareTrunk(a: DiagramArc, b: DiagramArc): boolean {
  const onSameSide = Math.sign(a.word - a.head) === Math.sign(b.word - b.head);
  return a.head !== 0 && onSameSide && a.role === b.role && strokeWidth(a) === strokeWidth(b);
}

/** Lines from earlier words come first, lowest outermost; then ROOT's; then those to later words. */
function portOrder(route: Route, word: number): number {
  if (route.head === 0) return 0;
  const goesBack = route.head === word ? route.first < word : route.head < word;
  return (goesBack ? -1 : 1) / route.level;
}
