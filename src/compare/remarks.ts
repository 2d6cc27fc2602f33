import type { Annotations, Ballot } from './annotations';
import { differingLines, LINE_NAMES, type LineKind } from './lines';
import { countReordered } from './order';

// How annotations differ besides the cells that are voted on.

/** For each kind of line that is not the same in all versions, who differs from the first. */
export function unevenLines({ versions: [first, ...others] }: Ballot): Map<LineKind, string[]> {
  const uneven = new Map<LineKind, string[]>();
  for (const { annotator, placed } of others)
    for (const { kind } of differingLines(first.placed.sentence, placed.sentence))
      uneven.set(kind, [...(uneven.get(kind) ?? []), annotator.name]);
  return uneven;
}

/** Each goes on from the name of the sentence. */
export function remarksOn({ annotators }: Annotations, ballot: Ballot): string[] {
  const present = new Set(
    [...ballot.versions, ...ballot.leftOut].map(({ annotator }) => annotator),
  );
  const absent = annotators.filter((one) => !present.has(one)).map(({ name }) => name);
  return [
    ...(absent.length > 0 ? [`is missing from ${absent.join(', ')}.`] : []),
    ...[...unevenLines(ballot)].map(
      ([kind, names]) => `differs from ${names.join(', ')} in its ${LINE_NAMES[kind]}.`,
    ),
  ];
}

/** The annotators who have sentences in another order than the first, and how many. */
export function reorderings(annotations: Annotations): { annotator: string; sentences: number }[] {
  const [first, ...others] = annotations.files;
  const firsts = new Map(
    Array.from(annotations.ballots(), ({ versions, leftOut }) => {
      const all = [...versions, ...leftOut];
      const own = all.find(({ annotator }) => annotator === annotations.annotators[0]);
      return all.map(({ placed }) => [placed, own?.placed] as const);
    }).flat(),
  );
  return others
    .map(({ name, sentences }) => ({
      annotator: name,
      sentences: countReordered(sentences, first.sentences, (placed) => {
        const partner = firsts.get(placed);
        return partner?.file === placed.file ? partner : undefined;
      }),
    }))
    .filter(({ sentences }) => sentences > 0);
}
