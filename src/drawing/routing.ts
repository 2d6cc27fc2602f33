import type { DiagramArc } from './diagram';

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

/** Lines from earlier words come first, lowest outermost; then ROOT's; then those to later words. */
function portOrder(route: Route, word: number): number {
  if (route.head === 0) return 0;
  const goesBack = route.head === word ? route.first < word : route.head < word;
  return (goesBack ? -1 : 1) / route.level;
}
