import type { Random } from './random';
import { defaultDeprel, type RelationScorer } from './relations';
import { arcIndex, arcsOf, type Arc, type CountedTree, type Heads, type Tree } from './tree';

/** Gives each arc its best relation. */
export function withBestRelations(heads: Heads, relations: RelationScorer | null): Tree {
  const deprels = relations?.(arcsOf(heads)).map(
    (relation, index) => relation?.best() ?? defaultDeprel(heads[index]),
  );
  return { heads, deprels: deprels ?? null };
}

/** Draws a relation for each arc of each sample. All distinct arcs are scored in one batch. */
export function withDrawnRelations(
  samples: readonly Heads[],
  relations: RelationScorer | null,
  random: Random,
): CountedTree[] {
  if (!relations) return samples.map((heads) => ({ heads, deprels: null, count: 1 }));
  const arcs: Arc[] = [];
  const places = new Map<number, number>();
  const placesOfSamples = samples.map((heads) =>
    heads.map((head, index) => {
      const key = arcIndex(heads.length, index + 1, head);
      let place = places.get(key);
      if (place === undefined) places.set(key, (place = arcs.push({ word: index + 1, head }) - 1));
      return place;
    }),
  );
  const scored = relations(arcs);
  return samples.map((heads, sample) => ({
    heads,
    deprels: placesOfSamples[sample].map(
      (place) => scored[place]?.draw(random) ?? defaultDeprel(arcs[place].head),
    ),
    count: 1,
  }));
}
