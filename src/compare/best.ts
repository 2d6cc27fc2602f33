/** The item with the greatest scores, where each score breaks the ties of those before it; then the earliest. */
export function bestOf<Item>(
  items: readonly Item[],
  scoresOf: (item: Item) => readonly number[],
): Item | undefined {
  return items
    .map((item) => ({ item, scores: scoresOf(item) }))
    .sort((a, b) => b.scores.map((score, at) => score - a.scores[at]).find(Boolean) ?? 0)
    .at(0)?.item;
}
