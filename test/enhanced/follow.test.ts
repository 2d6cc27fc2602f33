import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readSentence } from '../../src/conllu/read';
import type { Column, Sentence } from '../../src/conllu/sentence';
import { changeRows } from '../../src/enhanced/follow';
import { EnhancedHabits } from '../../src/enhanced/habits';
import { findMismatches } from '../../src/enhanced/mismatches';
import { codesOf } from '../conllu/samples';
import { BOATS, changedDeps, edited, enhanced, FORKS, ROWING, THOROUGH } from './samples';

type Changes = Record<number, string | Partial<Record<Column, string>>>;

/** @param changes By word: an arc as `head:deprel`, or cells. */
function change(sentence: Sentence, changes: Changes, treebank = [sentence, ...THOROUGH]) {
  const rows = Object.entries(changes).map(([word, change]) => {
    const [, head, deprel] = /^(\w+):(.*)$/.exec(String(change)) ?? [];
    const cells = typeof change === 'string' ? { head, deprel } : change;
    return { row: sentence.words[Number(word) - 1], cells };
  });
  const { edits, leftEdges } = changeRows(sentence, rows, EnhancedHabits.of(treebank));
  const after = edited(sentence, edits);
  const left = leftEdges.map(
    ({ row, edge, fate }) =>
      `${row.form} ${{ kept: '', withheld: '+', dropped: '-' }[fate]}${edge}`,
  );
  return { after, deps: changedDeps(sentence, after), left };
}

describe('conjuncts', () => {
  it('follow the first one to its new head', () => {
    expect(change(FORKS, { 5: '2:obl' })).toMatchObject({
      deps: { forks: '2:obl:with', spoons: '2:obl:with|5:conj:or' },
      left: [],
    });
  });

  it('lose the copy when they leave the coordination, and get it when they join one', () => {
    const { after, deps } = change(FORKS, { 7: '5:appos' });
    expect(deps).toEqual({ spoons: '5:appos' });
    expect(change(after, { 7: '3:conj' }).deps).toEqual({ spoons: '2:obj|3:conj:or' });
  });

  it('get no copy and no suffix in a treebank that has none', () => {
    const plain = enhanced(
      'Ada/PROPN/2:nsubj ate/VERB/0:root pies/NOUN/2:obj or/CCONJ/5:cc figs/NOUN/3:conj nuts/NOUN/5:appos',
    );
    expect(change(plain, { 6: '3:conj' }, [plain]).deps).toEqual({ nuts: '3:conj' });
  });

  it('share a subject only while they have none of their own', () => {
    const { after, deps } = change(ROWING, { 7: '6:nsubj' });
    expect(deps).toEqual({ Bo: '2:nsubj|4:nsubj:xsubj', crews: '6:nsubj' });
    const back = change(after, { 7: '6:obj' }, THOROUGH);
    expect([back.deps, back.left]).toEqual([{ crews: '6:obj' }, ['Bo +6:nsubj']]);
  });

  it('keep a relation that was chosen for their part of speech', () => {
    const mixed =
      enhanced(`Tell/VERB/0:root friends/NOUN/1:obj at/ADP/4:case home/NOUN/1:obl/1:obl:at
      and/CCONJ/6:cc abroad/ADV/4:conj/1:advmod|4:conj:and`);
    expect(change(mixed, { 4: '2:nmod' }).deps).toEqual({
      home: '2:nmod:at',
      abroad: '2:advmod|4:conj:and',
    });
  });
});

describe('control', () => {
  it('goes with the subject', () => {
    expect(change(ROWING, { 1: '2:vocative' }).deps).toEqual({ Bo: '2:vocative' });
  });

  it('ends when the complement is no longer open', () => {
    expect(change(ROWING, { 4: '2:ccomp' }).deps).toEqual({
      Bo: '2:nsubj|6:nsubj',
      row: '2:ccomp',
    });
  });

  it('passes to a new object', () => {
    const asking = enhanced(`Bo/PROPN/2:nsubj/2:nsubj|5:nsubj:xsubj asked/VERB/0:root
      Cy/PROPN/2:vocative to/PART/5:mark row/VERB/2:xcomp`);
    expect(change(asking, { 3: '2:iobj' }).deps).toEqual({
      Bo: '2:nsubj',
      Cy: '2:iobj|5:nsubj:xsubj',
    });
  });

  it('goes to a new complement in place of the old one', () => {
    const trying = enhanced(`Cy/PROPN/2:nsubj/2:nsubj|3:nsubj:xsubj tries/VERB/0:root
      sailing/VERB/2:xcomp rowing/VERB/2:advcl`);
    const { deps, left } = change(trying, { 3: '2:advcl', 4: '2:xcomp' });
    expect([deps.Cy, left]).toEqual(['2:nsubj|4:nsubj:xsubj', []]);
  });

  it('is only pointed out for a word whose arc stays, spelled as the treebank spells it', () => {
    const bare = enhanced('Bo/PROPN/2:nsubj/2:nsubj|3:nsubj can/VERB/0:root row/VERB/2:xcomp');
    const trying = enhanced('Cy/PROPN/2:nsubj tries/VERB/0:root sailing/VERB/2:ccomp');
    expect(change(trying, { 3: '2:xcomp' }, [bare]).left).toEqual(['Cy +3:nsubj']);
    const { deps, left } = change(trying, { 3: '2:xcomp' });
    expect([deps, left]).toEqual([{ sailing: '2:xcomp' }, ['Cy +3:nsubj:xsubj']]);
  });
});

describe('a relative clause', () => {
  it('gives its noun the new relation of the pronoun', () => {
    expect(change(BOATS, { 2: '3:obj' }).deps).toEqual({ Boats: '3:obj|4:nsubj' });
  });

  it('takes both edges to another noun', () => {
    expect(change(BOATS, { 3: '5:acl:relcl' }).deps).toEqual({
      Boats: '4:nsubj',
      that: '5:ref',
      leak: '5:acl:relcl',
      tar: '3:nsubj|4:obj',
    });
  });

  it('gives the pronoun its own arc back when it is no longer one', () => {
    const { after, deps } = change(BOATS, { 3: '4:parataxis' });
    expect(deps).toEqual({ Boats: '4:nsubj', that: '3:nsubj', leak: '4:parataxis' });
    expect(change(after, { 3: '1:acl:relcl' }).after.source).toBe(BOATS.source);
  });
});

describe('a suffix', () => {
  it.each([{ form: 'on', lemma: 'on' }, { lemma: 'on' }])('follows the marker to %o', (cells) => {
    expect(change(FORKS, { 4: cells }).deps).toEqual({
      forks: '3:nmod:on',
      spoons: '3:nmod:on|5:conj:or',
    });
  });

  it('goes when its marker goes', () => {
    expect(change(FORKS, { 4: '2:compound:prt' }).deps).toMatchObject({ forks: '3:nmod' });
  });

  it('names the conjunction', () => {
    expect(change(FORKS, { 6: { lemma: 'and' } }).deps).toEqual({
      spoons: '3:nmod:with|5:conj:and',
    });
  });

  it('joins the words of a fixed expression', () => {
    const due = enhanced('Left/VERB/0:root due/ADJ/4:case to/ADP/1:dep rain/NOUN/1:obl/1:obl:due');
    expect(change(due, { 3: '2:fixed' }).deps.rain).toBe('1:obl:due_to');
  });

  it('never holds what a label cannot', () => {
    expect(change(FORKS, { 4: { form: '@', lemma: '@' } }).deps.forks).toBe('3:nmod');
  });

  it.each([
    ['1:obl:in:dat', '1:obl:in:acc'],
    ['1:obl:dat', '1:obl:acc'],
    ['1:obl:in', undefined],
    ['1:obl', undefined],
  ])('has the case where the treebank writes %s', (before, after) => {
    const house = enhanced(`Lauf/VERB/0:root in/ADP/3:case Haus/NOUN,Case=Dat/1:obl/${before}`);
    expect(change(house, { 3: { feats: 'Case=Acc' } }, [house]).deps.Haus).toBe(after);
  });

  it('is a bare case only for a kind of word that has had one', () => {
    const owner = (tags: string, arc: string) => enhanced(`Haus/NOUN/0:root x/${tags}/${arc}`);
    const treebank = [owner('NOUN,Case=Gen', '1:nmod/1:nmod:gen')];
    const relabel = (tags: string) =>
      change(owner(tags, '1:dep'), { 2: '1:nmod' }, treebank).deps.x;
    expect([relabel('NOUN,Case=Gen'), relabel('PRON,Case=Gen')]).toEqual(['1:nmod:gen', '1:nmod']);
  });

  it('is spelled as the treebank spells that marker', () => {
    const odd = enhanced('Go/VERB/0:root thru/ADP/3:case fog/NOUN/1:obl/1:obl:through');
    const fog = enhanced('Go/VERB/0:root in/ADP/3:case fog/NOUN/1:obl/1:obl:in');
    expect(change(fog, { 2: { lemma: 'thru' } }, [odd, odd, fog]).deps.fog).toBe('1:obl:through');
  });
});

describe('what was made by hand', () => {
  it('stays, and is pointed out', () => {
    const extra = enhanced('Ada/PROPN/2:nsubj ate/VERB/0:root pies/NOUN/2:obj/1:dep|2:obj');
    expect(change(extra, { 3: '2:iobj' })).toMatchObject({
      deps: { pies: '1:dep|2:iobj' },
      left: ['pies 1:dep'],
    });
  });

  it('includes an edge that was left out', () => {
    const own = enhanced(
      'Bo/PROPN/2:nsubj rows/VERB/0:root and/CCONJ/4:cc trains/VERB/2:conj/2:conj:and',
    );
    const treebank = [own, ...Array.from({ length: 99 }, () => ROWING)];
    expect(change(own, { 1: '2:nsubj:pass' }, treebank).deps).toEqual({ Bo: '2:nsubj:pass' });
  });

  it('includes a DEPS cell that the same change sets', () => {
    const { deps } = change(FORKS, { 5: '2:obl', 7: { deps: '5:conj' } });
    expect(deps).toEqual({ forks: '2:obl:with', spoons: '5:conj' });
  });
});

it('moves the edge of the empty node that a word stands in for', () => {
  const words = `Bo/PROPN/2:nsubj says/VERB/0:root rain/VERB/2:ccomp Cy/PROPN/3:conj/4.1:nsubj`;
  const gapped = readSentence(
    enhanced(words).source.replace(/\n$/, '4.1\t_\t_\t_\t_\t_\t_\t_\t3:conj\t_\n\n'),
  );
  expect(change(gapped, { 4: '2:conj' }, [gapped]).deps).toEqual({ _: '2:conj' });
});

it('keeps the edges of a detached word, and moves them when it is attached again', () => {
  const { after, deps } = change(FORKS, { 5: '_:_' });
  expect(deps).toEqual({});
  expect(change(after, { 5: '2:obl' }).after.source).toBe(
    change(FORKS, { 5: '2:obl' }).after.source,
  );
});

describe('any changes', () => {
  const RELATIONS = ['nsubj', 'obj', 'obl', 'conj', 'xcomp', 'acl:relcl', 'case', 'cc'];
  const steps = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.constantFrom(...RELATIONS)), {
    minLength: 1,
    maxLength: 6,
  });

  it('leave a valid graph without mismatches, even by way of cycles', () => {
    fc.assert(
      fc.property(fc.constantFrom(...THOROUGH), steps, (sentence, steps) => {
        for (const [index, headIndex, deprel] of steps) {
          const movable = sentence.words.filter(({ head }) => head !== '0');
          const { id } = movable[index % movable.length];
          const heads = sentence.words.filter((word) => word.id !== id);
          const arc = `${heads[headIndex % heads.length].id}:${deprel}`;
          sentence = change(sentence, { [id]: arc }, THOROUGH).after;
        }
        const codes = codesOf(sentence.source);
        if (codes.includes('non-tree')) return;
        // `edeps-identical-to-basic-trees` is a verdict on a whole treebank, not on a graph.
        const ofGraph = /deps(?!-identical)|egraph|ehead|edeprel|enhanced/;
        expect(codes.filter((code) => ofGraph.test(code))).toEqual([]);
        expect(findMismatches(sentence, EnhancedHabits.of(THOROUGH))).toEqual([]);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

it('forgets the habits of a sentence that is taken back', () => {
  const habits = EnhancedHabits.of([BOATS, ...THOROUGH]);
  for (const sentence of THOROUGH) habits.add(sentence, -1);
  expect(habits).toEqual(EnhancedHabits.of([BOATS]));
});

describe.each([
  ['@/SYM', 'at'],
  ['thru/ADP', 'through'],
])('a suffix chosen by hand for %s', (marker, suffix) => {
  const gate = (just: string) =>
    enhanced(
      `Meet/VERB/0:root just/ADV/4:${just} ${marker}/4:case gates/NOUN/1:obl/1:obl:${suffix}`,
    );

  it('stays while its marker does', () => {
    const { deps, left } = change(gate('case'), { 2: '4:advmod' });
    expect([deps, left]).toEqual([{ just: '4:advmod' }, []]);
    expect(change(gate('advmod'), { 2: '4:case' }).deps).toEqual({ just: '4:case' });
    expect(change(gate('case'), { 2: '4:advmod', 4: '1:nmod' }).deps.gates).toBe(
      `1:nmod:${suffix}`,
    );
  });

  it.each<[string, Changes, string]>([
    ['its marker', { 3: '1:dep' }, '1:obl'],
    ['a relation that has none', { 4: '1:obj' }, '1:obj'],
  ])('is named when it goes with %s', (_, changes, gates) => {
    expect(change(gate('advmod'), changes)).toMatchObject({
      deps: { gates },
      left: [`gates -1:obl:${suffix}`],
    });
  });
});
