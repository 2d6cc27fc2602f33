import { expect, it } from 'vitest';
import { applyEdits } from '../../src/conllu/edits';
import { changeRows } from '../../src/enhanced/follow';
import { EnhancedHabits } from '../../src/enhanced/habits';
import { sentence } from '../support/sentences';

const moored = (label: string) =>
  sentence(`moor/VERB/0/root/0:root at/ADP/3/case/3:case dusk/NOUN/1/obl/1:${label}`);
const SAILING = sentence('sail/VERB/0/root/0:root by/ADP/3/case/3:case night/NOUN/1/dep/1:dep');

/** The DEPS of `night` after a change of its cells. */
function depsAfter(cells: { deprel?: string; lemma?: string }, habits: EnhancedHabits) {
  const { edits } = changeRows(SAILING, [{ row: SAILING.words[2], cells }], habits);
  return applyEdits(SAILING.source, edits).trimEnd().split('\t').at(-2);
}

it('counts the sentences that wait when a change asks about a label, and no sooner', () => {
  const habits = new EnhancedHabits();
  const waiting = moored('obl:at');
  let readings = 0;
  habits.addWhenAsked({
    ...waiting,
    get source() {
      readings++;
      return waiting.source;
    },
  });
  expect([depsAfter({ lemma: 'dark' }, habits), readings]).toEqual(['1:dep', 0]);
  expect([depsAfter({ deprel: 'obl' }, habits), readings]).toEqual(['1:obl:by', 1]);
});

it('answers by the counts as they are now', () => {
  const habits = new EnhancedHabits();
  const marked = moored('obl:at');
  habits.add(marked);
  expect(depsAfter({ deprel: 'obl' }, habits)).toBe('1:obl:by');
  habits.add(marked);
  habits.add(marked, -1);
  expect(depsAfter({ deprel: 'obl' }, habits)).toBe('1:obl:by');
  habits.add(marked, -1);
  expect(depsAfter({ deprel: 'obl' }, habits)).toBe('1:obl');
});
