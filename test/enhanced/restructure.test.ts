import { expect, it } from 'vitest';
import type { Restructured, StructureOperation } from '../../src/conllu/structure/operations';
import { EnhancedHabits } from '../../src/enhanced/habits';
import { restructureWithDeps } from '../../src/enhanced/restructure';
import { edited, enhanced, FORKS, THOROUGH } from './samples';

it.each<[StructureOperation, string]>([
  [{ kind: 'setCell', node: '4', column: 'lemma', value: 'by' }, '3:nmod:by|5:conj:or'],
  [{ kind: 'setCell', node: '5', column: 'lemma', value: 'fork' }, '3:nmod:with|5:conj:or'],
  [{ kind: 'deleteWord', word: 4 }, '3:nmod|4:conj:or'],
  [{ kind: 'deleteWord', word: 6 }, '3:nmod:with|5:conj'],
  [{ kind: 'insertWord', after: 0, form: 'So' }, '4:nmod:with|6:conj:or'],
  [{ kind: 'splitWord', word: 1, forms: ['A', 'da'] }, '4:nmod:with|6:conj:or'],
  [{ kind: 'removeEdge', node: '7', edge: { head: '3', label: 'nmod:with' } }, '5:conj:or'],
])('%o leaves the last conjunct with %s', (operation, deps) => {
  const neighbourhood = { next: undefined, isIdTaken: () => false };
  const result = restructureWithDeps(FORKS, operation, neighbourhood, EnhancedHabits.of(THOROUGH));
  expect(edited(FORKS, (result as Restructured).edits).words.at(-1)!.deps).toBe(deps);
});

it('keeps a suffix chosen by hand until its marker is deleted, and then names it', () => {
  const gates = enhanced('Meet/VERB/0:root just/ADV/4:case @/SYM/4:case gates/NOUN/1:obl/1:obl:at');
  const without = (word: number) => {
    const neighbourhood = { next: undefined, isIdTaken: () => false };
    const operation = { kind: 'deleteWord', word } as const;
    const habits = EnhancedHabits.of(THOROUGH);
    const result = restructureWithDeps(gates, operation, neighbourhood, habits) as Restructured;
    return [edited(gates, result.edits).words[2].deps, ...result.warnings];
  };
  expect(without(2)).toEqual(['1:obl:at']);
  expect(without(3)).toEqual(['1:obl:just', expect.stringContaining('1:obl:at on ‘gates’')]);
});
