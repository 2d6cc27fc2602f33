import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Comparison } from '../../src/compare/comparison';
import { arcsToTake } from '../../src/compare/taking';
import { readSentence, readSentences } from '../../src/conllu/read';
import { scoreSystem } from '../../src/evaluation/scoring';
import { isTree } from '../../src/trees/tree';
import { conllu, sentence, sentencesOf } from '../support/sentences';
import { tree, treesOf } from './random-trees';

const compare = (mine: string[], theirs: string[]) =>
  new Comparison(readSentences(mine.join('')), readSentences(theirs.join('')));
const partners = (comparison: Comparison) =>
  comparison.mine.map((placed) => comparison.of(placed).theirs?.sentence ?? null);
const numbered = (...texts: string[]) =>
  texts.map((text, index) => conllu(text, String(index + 1)));
const nameless = (...texts: string[]) => texts.map((text) => conllu(text).replace(/.*\n/, ''));

describe('matching sentences', () => {
  it('goes by id among equal texts', () => {
    expect(
      partners(
        compare([conllu('Hi', 'a'), conllu('Hi', 'b')], [conllu('Hi', 'b'), conllu('Hi', 'a')]),
      ),
    ).toEqual([2, 1]);
  });

  it('is not misled by ids that have shifted', () => {
    const comparison = compare(
      numbered('new one', 'a b', 'c d'),
      numbered('a b', 'c d', 'old one'),
    );
    expect(partners(comparison)).toEqual([null, 1, 2]);
    expect(comparison.summary().onlyTheirs).toMatchObject([
      { sentence: 3, text: 'old one', line: 11 },
    ]);
  });

  it('tells repeated texts by their neighbours, and otherwise does not guess', () => {
    expect(
      partners(compare(nameless('b', 'Thanks'), nameless('a', 'Thanks', 'b', 'Thanks'))),
    ).toEqual([3, 4]);
    expect(partners(compare(nameless('Thanks'), nameless('Thanks', 'Thanks')))).toEqual([null]);
  });

  it.each([
    ['tokenization', 'c/X/0/root anot/X/1/dep', 'word 1 is ‘ca’ here and ‘c’ there'],
    ['text', 'ca/X/0/root not/X/1/dep go/X/1/dep', 'word 3 is missing here and ‘go’ there'],
  ])('reports another %s, and scores none of it', (status, theirs, where) => {
    expect(compare([conllu('ca/X/2/aux not/X/0/root')], [conllu(theirs)]).summary()).toMatchObject({
      compared: 0,
      words: 0,
      uas: null,
      kappa: null,
      sentences: [{ status, reason: expect.stringContaining(where), differences: [] }],
    });
  });

  it('compares no arcs across a broken line', () => {
    const text = tree([0, 1, 1]);
    expect(compare([text], [text.replace('\n3\t', '\n4\t')]).summary().sentences).toMatchObject([
      { status: 'unreadable' },
    ]);
  });
});

describe('agreement', () => {
  const mine = conllu('a/X/0/root b/X/1/obj c/X/1/obl:arg d/X/1/obl e/X/1/obj');
  const theirs = conllu('a/X/0/root b/X/3/obj c/X/1/obl d/X/1/obj e/X');

  it('lists every difference, and scores the words that both sides annotate', () => {
    const summary = compare([mine], [theirs]).summary();
    expect(summary.sentences[0].differences.map(({ word, kind }) => [word, kind])).toEqual([
      [2, 'head'],
      [3, 'subtype'],
      [4, 'relation'],
      [5, 'head'],
    ]);
    expect(summary).toMatchObject({ words: 4, unannotated: 1, uas: 0.75, las: 0.5 });
    expect(summary.confusion).toContainEqual({ mine: 'obl', theirs: 'obj', count: 1 });
    expect(compare([mine], [theirs]).summary({ subtypes: true }).las).toBe(0.25);
  });

  it('gives kappa 0.4 for 70% agreement where chance gives 50%', () => {
    const labels = (...counts: number[]) =>
      counts.flatMap((count, index) => Array(count).fill(index % 2 ? 'obl' : 'obj'));
    const heads = Array(50).fill(0);
    expect(
      compare([tree(heads, labels(25, 25))], [tree(heads, labels(20, 5, 10, 15))]).summary().kappa,
    ).toBeCloseTo(0.4, 12);
  });

  it('has no kappa when there is one label', () => {
    expect(compare([tree([0, 1])], [tree([0, 1])]).summary()).toMatchObject({
      las: 1,
      kappa: null,
    });
  });

  it('matches the shared-task scorer, and kappa from counting all pairs of words', async () => {
    const labels = fc.array(fc.constantFrom('obj', 'obl', 'nmod', 'amod'), {
      minLength: 12,
      maxLength: 12,
    });
    await fc.assert(
      fc.asyncProperty(treesOf(12), labels, treesOf(12), labels, async (headsA, a, headsB, b) => {
        const [textA, textB] = [tree(headsA, a), tree(headsB, b)];
        const { uas, las, kappa } = compare([textA], [textB]).summary();
        expect(
          await scoreSystem(sentencesOf(textA), sentencesOf(textB), { subtypes: false }),
        ).toMatchObject({ uas, las });
        const observed = a.filter((label, index) => label !== b[index]).length / 12;
        const byChance = a.flatMap((one) => b.filter((other) => other !== one)).length / 144;
        expect(kappa).toBeCloseTo(1 - observed / byChance, 12);
      }),
      { seed: 6 },
    );
  });
});

describe('taking their side', () => {
  it('always leaves a tree that has their arc, and only arcs of one side or the other', () => {
    fc.assert(
      fc.property(treesOf(7), treesOf(7), fc.integer({ min: 1, max: 7 }), (mine, theirs, word) => {
        fc.pre(mine[word - 1] !== theirs[word - 1]);
        const result = arcsToTake(readSentence(tree(mine)), readSentence(tree(theirs)), word);
        const arcs = 'arcs' in result ? result.arcs : [];
        expect(arcs[0].word).toBe(word);
        for (const arc of arcs) expect(arc.head).toBe(theirs[arc.word - 1]);
        expect(
          isTree(
            arcs.reduce((heads, arc) => heads.with(arc.word - 1, arc.head), mine),
            true,
          ),
        ).toBe(true);
        if (isTree(mine.with(word - 1, theirs[word - 1]), true)) expect(arcs).toHaveLength(1);
      }),
      { seed: 6, numRuns: 300 },
    );
  });

  it('keeps my arc where they have none', () => {
    expect(
      arcsToTake(sentence('a/X/0/root b/X/1/obj c/X/1/obj'), sentence('a b c/X/2/nmod'), null),
    ).toEqual({
      arcs: [{ word: 3, head: 2, deprel: 'nmod' }],
    });
  });

  it('refuses a cycle that their side cannot mend', () => {
    expect(arcsToTake(sentence('a/X/0/root b/X/1/obj'), sentence('a/X/2/dep b'), 1)).toEqual({
      refusal: expect.stringContaining('words 1 and 2 in a cycle'),
    });
  });
});
