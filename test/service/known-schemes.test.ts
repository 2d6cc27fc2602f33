import { expect, it } from 'vitest';
import { sentence } from '../conllu/samples';
import { MemoryEditor } from '../support/memory-host';

const SWAPPED = sentence(
  '1 Two CD 3 nummod xpos:NUM',
  '2 old JJ 3 amod xpos:ADJ',
  '3 geese NNS 4 nsubj xpos:NOUN',
  '4 left VBD 0 root xpos:VERB',
  '5 early RB 4 advmod xpos:ADV',
);
const DECLARED = '{ "version": 1, "validation": { "scheme": "other-labels" } }';

it.each([
  ['geese.conllu', {}, false],
  ['xx_geese-ud-dev.conllu', {}, true],
  ['UD_Goose-Pond/not-to-release/day.conllu', {}, true],
  ['clone/days/one.conllu', { 'clone/.git': '', 'clone/xx_pond-ud-test.conllu': '' }, true],
  ['clone/days/one.conllu', { 'clone/.git': '' }, false],
  ['xx_geese-ud-dev.conllu', { 'treebank-lens.json': DECLARED }, false],
  ['UD_Goose-Pond/old/day.conllu', { 'UD_Goose-Pond/old/treebank-lens.json': DECLARED }, false],
])('takes the foreign tags of %s beside %o for errors: %s', async (name, others, isUd) => {
  const editor = new MemoryEditor({ [name]: SWAPPED, ...others });
  await editor.open(name);
  const found = JSON.stringify(await editor.diagnostics(name));
  expect(found.includes('unknown-upos')).toBe(isUd);
});
