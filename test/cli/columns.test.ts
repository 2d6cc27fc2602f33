import { expect, it } from 'vitest';
import { run, scratch } from '../support/cli';
import { faulty, SOUND } from '../support/column-faults';

const files = {
  'a.conllu': faulty('unlikely-lemma') + faulty('unlikely-xpos'),
  'b.conllu': SOUND.join(''),
};
const output = async (args: string) =>
  (await run(args.split(' '), { cwd: scratch(files) })).stdout.split('\n');

it('prints a finding with its sentence and precedents, unless it is to be brief', async () => {
  const finding =
    'a.conllu:11: warning: About 1 in 2 like this get corrected: ‘mice’ has the XPOS NN, where NNS is expected. The treebank has NNS in 30 of 31 uses of ‘mice’ as NOUN and nsubj with the same lemma and features [unlikely-xpos]';
  expect(await output('check . --only xpos')).toEqual([
    finding,
    '    unlikely-xpos  Her [mice] saw xpos',
    '    evidence: 1 of 31 as annotated, 30 of 31 as suggested',
    '    as annotated: nowhere else for ‘mice’ as NOUN and nsubj with the same lemma and features',
    '    as suggested: 30× elsewhere',
    '      Her [mice] saw Ann0  (b.conllu:4)',
    '      Her [mice] saw Ann1  (b.conllu:11)',
    '',
  ]);
  expect(await output('check . --only xpos --brief')).toEqual([finding, '']);
});

it('ranks one column with --top', async () => {
  const found = JSON.parse((await output('check . --only lemmas --top 1 --format json')).join(''));
  expect(found).toMatchObject([{ code: 'unlikely-lemma', word: 2, cells: { lemma: 'mouse' } }]);
});

it('prints the lexicon, its conflicts and its paradigms', async () => {
  expect(await output('lexicon . --conflicts --format tsv')).toEqual([
    'form\tlemma\tupos\txpos\tfeats\tcount',
    'mice\tmouse\tNOUN\tNNS\tNumber=Plur\t30',
    'mice\tmice\tNOUN\tNNS\tNumber=Plur\t1',
    'mice\tmouse\tNOUN\tNN\tNumber=Plur\t1',
    '',
  ]);
  expect((await output('lexicon . --by lemma')).join('\n')).toContain(
    'see VERB\n     32  saw  VBD  Tense=Past\nshe PRON\n',
  );
});
