import { expect, it } from 'vitest';
import { differenceNotes } from '../../src/service/features/comparing/versions';
import { shownComparison, shownDifferences } from '../../src/service/pages/panel/shown';
import { MemoryEditor } from '../support/memory-host';
import { conllu } from '../support/sentences';

it('notes their value at the cell that differs', async () => {
  const mine = conllu('Owls/NOUN/2/nsubj hoot/VERB/0/root', 'a');
  const editor = new MemoryEditor({ 'a.conllu': mine });
  const file = await editor.open('a.conllu');
  await editor.workspace.comparisons.start(file, {
    name: 'HEAD',
    read: async () => mine.replace('NOUN', 'PROPN'),
    watch: () => ({ dispose() {} }),
  });
  const notes = await differenceNotes(editor.workspace, file.spotAt(0)!);
  const shown = notes.map(({ line, span, text }) => [
    mine.split('\n')[line].slice(span.start, span.end),
    text,
  ]);
  expect(shown).toEqual([['NOUN', '≠ PROPN in HEAD']]);
});

it('shows a sentence that only they have, and one that differs in no word', async () => {
  const mine = conllu('Owls/NOUN/2/nsubj hoot/VERB/0/root', 'a');
  const editor = new MemoryEditor({ 'a.conllu': mine });
  const file = await editor.open('a.conllu');
  const { comparisons } = editor.workspace;
  const comparison = await comparisons.start(file, {
    name: 'HEAD',
    read: async () => mine.replace('= a', '= b') + conllu('Hi', 'hi'),
    watch: () => ({ dispose() {} }),
  });
  const gone = 'Only in HEAD: sentence 2 (hi), Hi';
  expect(shownComparison(comparison)).toMatchObject({
    unlisted: [gone],
    sentences: [{ number: 1, lines: ['sent_id'] }],
  });
  const spot = file.spotAt(0)!;
  expect(shownDifferences(comparison, comparison.sentence(spot.placed)).rest).toEqual(['sent_id']);
  expect(await differenceNotes(editor.workspace, spot)).toMatchObject([
    { line: 0, text: '≠ # sent_id = b in HEAD' },
  ]);
  comparisons.setColumns(file, []);
  expect(shownComparison(comparison)).toMatchObject({
    unlisted: [gone, 'Other lines differ: sent_id in 1 sentence.'],
    sentences: [],
  });
});
