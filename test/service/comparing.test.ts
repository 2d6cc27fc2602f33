import { expect, it } from 'vitest';
import { differenceNotes } from '../../src/service/features/comparing/versions';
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
