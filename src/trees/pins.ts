import { nameWords, NoTreeError, type Pin } from './distribution';
import { RelationDistribution, type RelationScorer } from './relations';
import { findCycle, NO_HEAD } from './tree';

/** Each word's pinned head, or `NO_HEAD`. Throws if the pins contradict one another. */
export function pinnedHeads(size: number, pins: readonly Pin[], singleRoot: boolean): number[] {
  const heads = new Array<number>(size).fill(NO_HEAD);
  const deprels = new Map<number, string>();
  for (const { word, head, deprel } of pins) {
    if (!isBetween(word, 1, size) || !isBetween(head, 0, size)) {
      throw new NoTreeError(
        `Word ${word} is pinned to ${nameHead(head)}, but the sentence ends at word ${size}.`,
      );
    }
    if (word === head) throw new NoTreeError(`Word ${word} is pinned to itself.`);
    const earlier = heads[word - 1];
    if (earlier !== NO_HEAD && earlier !== head) {
      throw new NoTreeError(
        `Word ${word} is pinned to two heads: ${nameHead(earlier)} and ${nameHead(head)}.`,
      );
    }
    heads[word - 1] = head;
    if (deprel === undefined) continue;
    if ((deprels.get(word) ?? deprel) !== deprel) {
      throw new NoTreeError(
        `Word ${word} is pinned to two relations: ${deprels.get(word)} and ${deprel}.`,
      );
    }
    deprels.set(word, deprel);
  }
  const roots = heads.flatMap((head, index) => (head === 0 ? [index + 1] : []));
  if (singleRoot && roots.length > 1) {
    throw new NoTreeError(`A tree has one root, but ${nameWords(roots)} are pinned to ROOT.`);
  }
  const cycle = findCycle(heads);
  if (cycle) throw new NoTreeError(`The pins on ${nameWords(cycle)} form a cycle.`);
  return heads;
}

/** Makes each pinned relation certain, even one that the source does not know. */
export function pinnedRelations(
  relations: RelationScorer | null,
  pins: readonly Pin[],
): RelationScorer | null {
  const certain = new Map<number, { head: number; relation: RelationDistribution }>();
  for (const { word, head, deprel } of pins) {
    if (deprel === undefined) continue;
    certain.set(word, {
      head,
      relation: RelationDistribution.fromProbabilities({ [deprel]: 1 }, 1),
    });
  }
  if (!relations || certain.size === 0) return relations;
  return (arcs) =>
    relations(arcs).map((relation, index) => {
      const pin = certain.get(arcs[index].word);
      return pin?.head === arcs[index].head ? pin.relation : relation;
    });
}

export function nameHead(head: number): string {
  return head === 0 ? 'ROOT' : `word ${head}`;
}

function isBetween(value: number, least: number, greatest: number): boolean {
  return Number.isInteger(value) && value >= least && value <= greatest;
}
