import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { AlphaTally } from '../../src/compare/alpha';
import { Annotations } from '../../src/compare/annotations';
import { Comparison } from '../../src/compare/comparison';
import { mergedSentence, type Merge } from '../../src/compare/merge';
import { ReliabilityTally } from '../../src/compare/reliability';
import { pollsOf } from '../../src/compare/votes';
import { readSentence, readSentences } from '../../src/conllu/read';
import { annotatedHeads } from '../../src/conllu/sentence';
import { isTree } from '../../src/trees/tree';
import { conllu } from '../support/sentences';
import { tree, treesOf } from './random-trees';

const annotations = (...texts: string[]) =>
  new Annotations(
    texts.map((text, index) => ({ name: 'ABCD'[index], sentences: readSentences(text) })),
  );
const merged = (merge: Merge, ...texts: string[]) =>
  [...annotations(...texts).ballots()].map((ballot) => mergedSentence(ballot, merge).text).join('');
function reliability(...texts: string[]) {
  const all = annotations(...texts);
  const tally = new ReliabilityTally(all);
  for (const ballot of all.ballots()) tally.add(ballot, pollsOf(ballot));
  return tally.result();
}

describe('alpha', () => {
  // A row for each observer, with a dot for a missing value.
  it.each([
    [
      'Krippendorff (2011)',
      0.743,
      ['123321412...', '1233224125.3', '.3332342251.', '12332441251.'],
    ],
    ['Wikipedia', 0.691, ['.....34121133.3', '1.213343.......', '..21344.21133.4']],
  ])('matches the worked example of %s', (_, published, observers) => {
    const files = observers.map((row) =>
      conllu([...row].map((value, unit) => `w${unit}/${value.replace('.', '_')}`).join(' ')),
    );
    expect(reliability(...files).alpha.upos).toBeCloseTo(published, 3);
  });

  it('equals its definition over all pairs of values', () => {
    const unit = fc.array(fc.constantFrom('a', 'b', 'c'), { maxLength: 5 });
    fc.assert(
      fc.property(fc.array(unit, { minLength: 3 }), (units) => {
        const tally = new AlphaTally();
        for (const values of units) tally.add(values);
        const pairable = units.filter(({ length }) => length > 1);
        const all = pairable.flat();
        const unequal = (values: string[]) =>
          values.flatMap((one) => values.filter((other) => other !== one)).length /
          (values.length - 1);
        if (new Set(all).size < 2) return void expect(tally.result()).toBeNull();
        const observed = pairable.reduce((sum, values) => sum + unequal(values), 0);
        expect(tally.result()).toBeCloseTo(1 - observed / unequal(all), 12);
      }),
      { seed: 17 },
    );
  });

  it('takes heads by their distance, and has none for a column that nobody fills', () => {
    // The values are root, −1, −1 and root, −1, −2: one of three units is split.
    expect(reliability(tree([0, 1, 2]), tree([0, 1, 1])).alpha).toMatchObject({
      head: expect.closeTo(1 - (5 * 2) / 22, 12),
      lemma: 1,
      xpos: null,
      feats: null,
    });
  });
});

it('gives each pair the scores of a comparison of the two', () => {
  const texts = [
    tree([0, 1, 1], ['root', 'obj', 'obl']) + conllu('Hi/X/0/root', 'hi'),
    conllu('Hi/X/0/root', 'hi') + tree([0, 1, 2], ['root', 'obj', 'nmod']),
    tree([2, 0, 2], ['nsubj', 'root', 'nmod']),
  ];
  const { pairs } = reliability(...texts);
  expect(pairs).toHaveLength(3);
  for (const { annotators, ...scores } of pairs) {
    const [first, second] = annotators.map((name) => readSentences(texts['ABC'.indexOf(name)]));
    expect(new Comparison(first, second).summary()).toMatchObject(scores);
  }
});

describe('merging', () => {
  const withFeats = (text: string, feats: string) =>
    text.replace('NOUN\t_\t_', `NOUN\t_\t${feats}`);

  it('fills in what nobody disputes, down to a head or one feature', () => {
    expect(
      merged(
        'unanimous',
        withFeats(conllu('a/VERB/0/root b/NOUN/1/obj c/ADV/1/advmod'), 'Case=Acc|Number=Sing'),
        withFeats(conllu('a/VERB/0/root b/NOUN/1/obl c/ADJ/2/advmod'), 'Case=Dat|Number=Sing'),
        conllu('a b c'),
      ),
    ).toBe(withFeats(conllu('a/VERB/0/root b/NOUN/1/_ c/_/_/advmod'), 'Number=Sing'));
  });

  it('keeps every sentence, with the words that most have, however its file ends', () => {
    const [split, whole, hi] = [conllu('can not', 'c'), conllu('cannot', 'c'), conllu('Hi', 'h')];
    const windows = `\uFEFF${split.replaceAll('\n', '\r\n').trimEnd()}`;
    expect(merged('unanimous', whole, windows, hi + split)).toBe(hi + split);
  });

  it('gives a tree that has as many votes as any, by a list of all trees', () => {
    const every = Array.from({ length: 5 ** 4 }, (_, code) =>
      [...code.toString(5).padStart(4, '0')].map(Number),
    ).filter((heads) => isTree(heads, true));
    fc.assert(
      fc.property(fc.array(treesOf(4), { minLength: 3, maxLength: 4 }), (trees) => {
        const votes = (heads: number[]) =>
          trees.flatMap((voted) => voted.filter((head, at) => head === heads[at])).length;
        const isVoted = (heads: number[]) =>
          heads.every((head, at) => trees.some((voted) => voted[at] === head));
        const heads = annotatedHeads(
          readSentence(merged('consensus', ...trees.map((one) => tree(one)))),
        );
        expect(isTree(heads, true)).toBe(true);
        expect(votes(heads)).toBe(Math.max(...every.filter(isVoted).map(votes)));
      }),
      { seed: 17 },
    );
  });

  it('takes DEPS from those whose arc it takes', () => {
    const last = (cells: string) => conllu(`a/X/0/root/0:root b/X/1/obj/1:obj c/X/${cells}`);
    expect(
      merged('consensus', last('2/nmod/2:nmod'), last('1/obl/1:obl:on'), last('1/obl/1:obl:at')),
    ).toBe(last('1/obl/1:obl:on'));
  });
});
