import { expect, it } from 'vitest';
import { parseText, type TextReading } from '../../src/service/features/parse-text';
import { MemoryEditor } from '../support/memory-host';

const parse = (text: string, reading?: TextReading) =>
  parseText(new MemoryEditor({}).workspace, text, undefined, reading);
const textsOf = ({ conllu }: { conllu: string }) => conllu.match(/(?<=^# text = ).*/gm);

it('finds the sentences and their language, or keeps the lines', async () => {
  const text = 'The ferry left the harbour\nbefore the storm came in.';
  const parsed = await parse(text);
  expect([textsOf(parsed), parsed.found]).toEqual([[text.replace('\n', ' ')], ['en']]);
  const byLines = await parse(text, { split: 'lines' });
  expect(textsOf(byLines)).toEqual(text.split('\n'));
});

it.each([
  ['no words', ' \n'],
  ['binary data', 'PK\0'],
  ['too long', 'ho '.repeat(1_000_001)],
])('refuses a text, and says that it is or has %s', async (reason, text) => {
  await expect(parse(text)).rejects.toThrow(reason);
});
