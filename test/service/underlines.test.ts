import { expect, it } from 'vitest';
import { underlinesOf } from '../../src/service/features/underlines';
import { MemoryEditor } from '../support/memory-host';
import { conllu } from '../support/sentences';

it('links a rule’s finding to the rule, and leaves the old side of a diff bare', async () => {
  const text = conllu('Frogs/NOUN/2/nsubj croak/VERB/0/root', 'frogs');
  const rules = 'version 1\nrule noun { message "A noun." pattern { X [upos=NOUN] } }\n';
  const editor = new MemoryEditor({ 'pond.conllu': text, 'treebank-lens.rules': rules });
  const { workspace } = editor;
  const { uri } = await editor.open('pond.conllu');
  workspace.treebanks.open(uri.replace('file:', 'git:'), text);
  await editor.diagnostics('pond.conllu');

  const all = underlinesOf(workspace, (file) => workspace.findings.diagnostics(file));
  const rulesUri = editor.uri('treebank-lens.rules');
  expect([...all.keys()]).toEqual([uri, rulesUri]);
  expect(all.get(uri)?.find(({ code }) => code === 'rule/noun')?.url).toBe(`${rulesUri}#L2`);
});
