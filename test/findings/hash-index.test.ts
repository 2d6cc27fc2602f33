import fc from 'fast-check';
import { expect, it } from 'vitest';
import { HashIndex } from '../../src/lexicon/hash-index';

const HASHES = [0, 1, 64, 128, 4096, 65_537, 2 ** 30 - 1];

it('holds what a plain list does, through growth and deletions', () => {
  const step = fc.tuple(fc.nat(3), fc.constantFrom(...HASHES), fc.nat(30));
  fc.assert(
    fc.property(fc.array(step, { minLength: 300, maxLength: 900 }), fc.nat(90), (steps, most) => {
      const index = new HashIndex<number>();
      const list: [number, number][] = [];
      for (const [kind, hash, item] of steps) {
        if (kind > 0) {
          index.add(hash, item);
          list.push([hash, item]);
          continue;
        }
        index.delete(hash, item);
        const at = list.findIndex((entry) => entry[0] === hash && entry[1] === item);
        if (at >= 0) list.splice(at, 1);
      }
      for (const hash of HASHES) {
        const items = list.filter(([other]) => other === hash).map(([, item]) => item);
        expect(index.itemsAt(hash, most).sort()).toEqual(items.length > most ? [] : items.sort());
      }
    }),
    { seed: 1, numRuns: 30 },
  );
});
