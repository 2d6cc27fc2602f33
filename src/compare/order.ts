import { documentsOf, type FiledSentence } from './matching';

/**
 * The fewest of my sentences that must move to stand as their counterparts do. Whole documents may
 * change places, since each reads the same wherever it stands.
 */
export function countReordered(
  mine: readonly FiledSentence[],
  theirs: readonly FiledSentence[],
  partnerOf: (placed: FiledSentence) => FiledSentence | undefined,
): number {
  const places = new Map(theirs.map((other, index) => [other, index]));
  const theirDocuments = documentsOf(theirs);
  const byDocument = new Map<object, FiledSentence[]>();
  for (const [placed, document] of documentsOf(mine)) {
    const partner = partnerOf(placed);
    if (partner && !byDocument.get(document)?.push(partner)) byDocument.set(document, [partner]);
  }
  let count = 0;
  for (const partners of byDocument.values()) {
    // A document that has lost its `newdoc` is at home in the one before it.
    const starts = partners.filter(
      (other, at) => at === 0 || theirDocuments.get(other)?.first === other,
    );
    const homes = new Set(starts.map((other) => theirDocuments.get(other)));
    const atHome = partners.filter((other) => homes.has(theirDocuments.get(other)));
    count += partners.length - longestRise(atHome.map((other) => places.get(other) ?? 0));
  }
  return count;
}

/** The length of the longest increasing subsequence, by patience sorting. Files are nearly in order, so piles are tried from the last. */
function longestRise(values: readonly number[]): number {
  const piles: number[] = [];
  for (const value of values) piles[piles.findLastIndex((top) => top < value) + 1] = value;
  return piles.length;
}
