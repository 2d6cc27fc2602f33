import { expect, it } from 'vitest';
import { checkTreebank } from '../../src/service/features/check';
import { MemoryEditor } from '../support/memory-host';
import { conllu } from '../support/sentences';

const OWLS = conllu('Owls/NOUN/2/nsubj hoot/VERB/0/root softly/ADV/2/advmod', 'owls');

it.each(['global', 'height', 'proj_size', 'shift', 'list'])(
  'a rule may call a node %s, and quote it',
  async (name) => {
    const rules = `version 1
      rule named {
        message "‘" + ${name}.form + "’ is a subject."
        mark ${name}
        pattern { V -> ${name}; ${name}.upos = NOUN; !${name}.Case; global.is_projective }
        without { ${name}.lemma = V.lemma; ${name}.form = V.form }
      }`;
    const { workspace } = new MemoryEditor({ 'a.conllu': OWLS, 'treebank-lens.rules': rules });
    const { treebank } = await workspace.treebanks.hold(
      (await workspace.treebanks.inWorkspace())[0],
    );
    const { findings } = await checkTreebank(workspace, treebank, { kinds: ['rules'] });
    expect(findings).toMatchObject([{ line: 2, message: '‘Owls’ is a subject.' }]);
  },
);
