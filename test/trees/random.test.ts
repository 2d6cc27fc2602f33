import { describe, expect, it } from 'vitest';
import { drawIndex, hashText, seededRandom, shuffled } from '../../src/trees/random';
import { expectFrequency } from './statistics';

function expectUniform(cells: number[], cellCount: number) {
  const counts = new Array(cellCount).fill(0);
  for (const cell of cells) counts[cell]++;
  expect(Object.keys(counts)).toHaveLength(cellCount);
  for (const count of counts) expectFrequency(count, cells.length, 1 / cellCount);
}

const times = (make) => Array.from({ length: 40_000 }, (_, index) => make(index));
const pairCell = (first, second) => Math.floor(first * 8) * 8 + Math.floor(second * 8);

describe('seeded random numbers', () => {
  it('are uniform, and independent of the one before', () => {
    const random = seededRandom(0);
    expectUniform(
      times(() => pairCell(random(), random())),
      64,
    );
  });

  it.each([1, -1, 2 ** 32])('are independent between seeds %d apart', (gap) => {
    expectUniform(
      times((index) =>
        pairCell(seededRandom(2 * index * gap)(), seededRandom((2 * index + 1) * gap)()),
      ),
      64,
    );
  });

  it('shuffle into every order alike, and leave the items as they were', () => {
    const random = seededRandom(0);
    const items = Object.freeze(['a', 'b', 'c']);
    const orders = ['abc', 'acb', 'bac', 'bca', 'cab', 'cba'];
    expectUniform(
      times(() => orders.indexOf(shuffled(items, random).join(''))),
      6,
    );
  });

  it('never draw an impossible index, even at the ends of the range', () => {
    expect(
      [0, 1 - 2 ** -53].map((value) => drawIndex([0, 0.5, 0.4999999, 0], () => value)),
    ).toEqual([1, 2]);
  });
});

describe('the hash of a text', () => {
  it('stays what model files have stored', () => {
    expect(['', 'She cut the bread', '猫 🐈'].map(hashText)).toEqual([
      3644699663744875, 1799358113204815, 4835131926683970,
    ]);
  });

  it('spreads similar texts over its low and high bits, without collisions', () => {
    const hashes = times((index) => hashText(`word${index}`));
    expect(new Set(hashes).size).toBe(hashes.length);
    expectUniform(
      hashes.map((hash) => hash % 64),
      64,
    );
    expectUniform(
      hashes.map((hash) => Math.floor(hash / 2 ** 47)),
      64,
    );
  });
});
