import { expect, it } from 'vitest';
import { doubtBeside } from '../../src/service/features/navigation';
import type { SettingValues } from '../../src/service/state/settings';
import { MemoryEditor } from '../support/memory-host';
import { conllu } from '../support/sentences';

const SOUND =
  'The/DET/2/det miller/NOUN/3/nsubj opened/VERB/0/root the/DET/5/det gate/NOUN/3/obj ./PUNCT/3/punct';
const sentence = (noun: string, isWrong: boolean) =>
  conllu(SOUND.replace('gate', noun).replace('The/DET/2', `The/DET/${isWrong ? 5 : 2}`), noun);
const [OLD, NEW] = [sentence('gate', true), sentence('door', true)];

/** The sentences that the key leads to in three presses from the top, after an error is added to a committed one. */
async function visited(settings: Partial<SettingValues>, added = NEW) {
  const editor = new MemoryEditor({ 'mill.conllu': OLD });
  const { workspace } = editor;
  editor.history.commit();
  workspace.settings.update(settings);
  const file = await editor.open('mill.conllu');
  editor.type('mill.conllu', (text) => text + added);
  await editor.diagnostics('mill.conllu');
  const stops = [];
  for (let line = 0; stops.length < 3;) {
    const mark = await doubtBeside(workspace, file, line, 'next');
    if (typeof mark === 'string') return mark;
    stops.push(mark.sentence);
    line = mark.line;
  }
  return stops;
}

it('goes round the unlikely attachments', async () => {
  expect(await visited({})).toEqual([1, 2, 1]);
});

it('passes over those that a revision had', async () => {
  expect(await visited({ since: 'HEAD' })).toEqual([2, 2, 2]);
  expect(await visited({ since: 'HEAD' }, sentence('door', false))).toMatch(/since HEAD/);
});

it('reaches new ones that an editor has no room to mark', async () => {
  const faults = Array.from({ length: 500 }, (_, index) => conllu('Ho/OOPS/0/root', `ho${index}`));
  const added = faults.join('') + NEW;
  expect(await visited({ since: 'HEAD' }, added)).toEqual([502, 502, 502]);
});

it('passes over those that are turned off', async () => {
  const severities = { 'unlikely-attachment': 'off' } as const;
  expect(await visited({ severities })).toBe('No attachment in this file is doubtful.');
});
