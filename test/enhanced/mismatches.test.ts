import { describe, expect, it } from 'vitest';
import { setCells } from '../../src/conllu/edits';
import type { Column, Sentence } from '../../src/conllu/sentence';
import { followText } from '../../src/conllu/structure/set-metadata';
import { changeRows } from '../../src/enhanced/follow';
import { EnhancedHabits } from '../../src/enhanced/habits';
import { depsEdits } from '../../src/enhanced/merge';
import { findMismatches, mendMismatch } from '../../src/enhanced/mismatches';
import { hasData, readData } from '../support/data';
import { sentence, sentencesOf } from '../support/sentences';
import { BOATS, edited, enhanced, FORKS, ROWING, THOROUGH } from './samples';

function messages(sentence: Sentence, treebank = [sentence]) {
  return findMismatches(sentence, EnhancedHabits.of(treebank)).map(({ message }) => message);
}

describe('a change that forgets DEPS', () => {
  const habits = EnhancedHabits.of(THOROUGH);
  it.each<[string, Sentence, number, Partial<Record<Column, string>>, string]>([
    ['a head', FORKS, 5, { head: '2', deprel: 'obl' }, 'forks'],
    ['a relation', ROWING, 1, { deprel: 'vocative' }, 'Bo'],
    ['a subtype', ROWING, 7, { deprel: 'obj:lvc' }, 'crews'],
    ['a preposition', FORKS, 4, { form: 'on', lemma: 'on' }, 'forks'],
    ['a conjunction', FORKS, 6, { form: 'and', lemma: 'and' }, 'spoons'],
    ['a conjunct', FORKS, 7, { head: '3' }, 'spoons'],
    ['a relative pronoun', BOATS, 2, { deprel: 'obj' }, 'that'],
    ['a relative clause', BOATS, 3, { head: '5' }, 'leak'],
  ])('is found for %s, and mended as if DEPS had followed', (_, sound, word, cells, marked) => {
    const row = sound.words[word - 1];
    const rows = sound.rows.with(word - 1, { ...row, ...cells });
    const stale = edited(sound, [...setCells(sound, row, cells), ...followText(sound, rows)]);
    const [first] = findMismatches(stale, habits);
    expect(first.row.form).toBe(marked);
    expect(edited(stale, depsEdits(stale, mendMismatch(stale, first, habits))).source).toBe(
      edited(sound, changeRows(sound, [{ row, cells }], habits).edits).source,
    );
  });
});

it('finds and mends a conjunct that was left behind', () => {
  const stale = edited(FORKS, setCells(FORKS, FORKS.words[4], { head: '2', deps: '2:nmod:with' }));
  const habits = EnhancedHabits.of([stale]);
  const [mismatch] = findMismatches(stale, habits);
  expect(mismatch.message).toBe(
    'DEPS has 3:nmod:with, but the first conjunct, ‘forks’, is 2:nmod.',
  );
  expect(edited(stale, depsEdits(stale, mendMismatch(stale, mismatch, habits))).words[6].deps).toBe(
    '2:nmod:with|5:conj:or',
  );
});

it('names the edge that a relative pronoun’s antecedent has for it', () => {
  const stale = edited(BOATS, setCells(BOATS, BOATS.words[1], { deprel: 'obj' }));
  expect(messages(stale, THOROUGH)).toEqual([
    'The basic arc is 3:obj, but its antecedent, ‘Boats’, has 3:nsubj in DEPS.',
  ]);
});

it('says what contradicts what, from one sentence alone', () => {
  const stale = enhanced(`Ada/PROPN/2:nsubj/2:obj sat/VERB/0:root in/ADP/4:case
    sand/NOUN/2:obl/2:obl:on Bo/PROPN/2:nsubj:pass/2:nsubj`);
  expect(messages(stale)).toEqual([
    'The basic arc is 2:nsubj, but DEPS has 2:obj.',
    'DEPS has obl:on, but ‘on’ is not the marker or the case of ‘sand’.',
    'The relation is nsubj:pass, but DEPS has nsubj.',
  ]);
});

it.each([
  ...THOROUGH,
  sentence('No/DET/2/det graph/NOUN/0/root'),
  enhanced('One/NUM/3:nummod/2:dep|3:nummod more/ADJ/3:amod edge/NOUN/0:root'),
  enhanced('Sit/VERB/0:root on/ADP/3:case nothing/PRON/1:obl'),
  enhanced('Tea/NOUN/0:root &/CCONJ/3:cc cake/NOUN/1:conj/1:conj:and'),
  enhanced('Bo/PROPN/0:root/1.1:nsubj tea/NOUN/1:orphan/1.1:obj'),
  enhanced('Not/PART/2:advmod/junk readable/ADJ/0:root'),
])('accepts sentence %#', (sound) => {
  expect(messages(sound)).toEqual([]);
});

it('accepts labels without subtypes from a treebank that writes them so', () => {
  const bare = enhanced('Bo/PROPN/2:nsubj:cop/2:nsubj tall/ADJ/0:root');
  expect(messages(bare, [bare, bare, bare])).toEqual([]);
});

it.skipIf(!hasData)('marks under 0.1% of the words of English EWT dev', () => {
  const sentences = sentencesOf(readData('base/dev/en_ewt.conllu.gz'));
  const habits = EnhancedHabits.of(sentences);
  const marked = sentences.flatMap((sentence) => findMismatches(sentence, habits));
  expect(marked.length / sentences.flatMap(({ words }) => words).length).toBeLessThan(0.001);
});
