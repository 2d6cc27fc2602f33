import { arcIndex, type ArcMatrix } from './tree';

/**
 * Scores over the temperature, shifted towards 0 in ways that move every tree's total alike: each
 * row by itself and, with one root, ROOT's column too. The diagonal is -Infinity.
 */
export interface LogWeights extends ArcMatrix {
  readonly singleRoot: boolean;
  /**
   * A word that is the root of some tree. With one root every word can reach it, so that as long as
   * it is not eliminated, no pivot is 0.
   */
  readonly anchor: number;
  /** What the shifts took from ln Z. */
  readonly shift: number;
}

export function logWeights(
  scores: ArcMatrix,
  temperature: number,
  singleRoot: boolean,
  anchor: number,
): LogWeights {
  const { size } = scores;
  const values = scores.values.slice();
  let shift = 0;
  for (let word = 1; word <= size; word++) {
    const row = arcIndex(size, word, 0);
    values[row + word] = -Infinity;
    let greatest = -Infinity;
    for (let head = singleRoot ? 1 : 0; head <= size; head++) {
      if (values[row + head] > greatest) greatest = values[row + head];
    }
    if (greatest === -Infinity) greatest = values[row];
    // The anchor's two shifts add up to its root score; adding them apart could round it away.
    shift += singleRoot && word === anchor ? values[row] : greatest;
    for (let head = 0; head <= size; head++) {
      values[row + head] = (values[row + head] - greatest) / temperature;
    }
  }
  if (singleRoot) {
    const rootShift = values[arcIndex(size, anchor, 0)];
    for (let word = 1; word <= size; word++) values[arcIndex(size, word, 0)] -= rootShift;
  }
  return { size, values, singleRoot, anchor, shift: shift / temperature };
}
