import { expect, it } from 'vitest';
import { readSentence } from '../../src/conllu/read';
import { applyOperation } from '../../src/service/changes/operations';
import { checkTreebank } from '../../src/service/features/check';
import { quickFixes } from '../../src/service/features/fixes/quick-fixes';
import { applyRequest, requestFor } from '../../src/service/features/hover';
import { enhanced, FORKS } from '../enhanced/samples';
import { MemoryEditor } from '../support/memory-host';
import { conllu } from '../support/sentences';

/** @param word Of the first sentence, which has two comments. */
async function opened(text: string, word: number) {
  const editor = new MemoryEditor({ 'a.conllu': text });
  await editor.open('a.conllu');
  const { workspace } = editor;
  const file = editor.file('a.conllu')!;
  const spot = file.spotAt(word + 1)!;
  return {
    editor,
    workspace,
    file,
    spot,
    deps: () => file.sentences[0].words.map(({ deps }) => deps),
    fixes: async () =>
      (await quickFixes(workspace, spot, word + 1)).map(({ title, transaction }) => ({
        title,
        text: transaction.changes[0].after,
      })),
  };
}

it('lets DEPS follow an applied arc, in one undo step', async () => {
  const { editor, workspace, spot, deps } = await opened(FORKS.source, 5);
  await applyRequest(workspace, requestFor(spot, { word: 5, cells: { head: '2', deprel: 'obl' } }));
  expect(deps().slice(4)).toEqual(['2:obl:with', '7:cc', '2:obl:with|5:conj:or']);
  editor.undo('a.conllu');
  expect(editor.text('a.conllu')).toBe(FORKS.source);
});

it('lets DEPS follow a lemma that is set', async () => {
  const { workspace, spot, deps } = await opened(FORKS.source, 4);
  const operation = { kind: 'setCell', node: '4', column: 'lemma', value: 'by' } as const;
  await applyOperation(workspace, spot, operation);
  expect(deps()[4]).toBe('3:nmod:by');
});

it('reports a mismatch apart from the format, and mends it with its copies', async () => {
  const stale = FORKS.source.replace('3\tnmod\t', '2\tobl\t');
  const { workspace, file, fixes } = await opened(stale, 5);
  await workspace.treebanks.settled();
  const found = async (kind: string) =>
    (await checkTreebank(workspace, file.treebank, { kinds: [kind] })).findings.filter(
      ({ code }) => code === 'deps-mismatch',
    );
  expect(await found('deps')).toMatchObject([{ line: 6, word: 5, cells: { deps: '2:obl:with' } }]);
  expect(await found('format')).toEqual([]);
  expect(await fixes()).toEqual([
    { title: 'Update DEPS from the basic tree', text: stale.replaceAll('3:nmod', '2:obl') },
  ]);
});

it('judges a large file by its own habits, once they are counted', async () => {
  const bare = (name: number) => enhanced(`n${name}/PROPN/2:nsubj:cop/2:nsubj tall/ADJ/0:root`);
  const sentences = Array.from({ length: 150 }, (_, index) => bare(index));
  const stale = enhanced('Bo/PROPN/2:nsubj/2:obj rows/VERB/0:root');
  const editor = new MemoryEditor({});
  const { workspace } = editor;
  const opening = editor.open(
    'a.conllu',
    [...sentences, stale].map(({ source }) => source).join(''),
  );
  const file = editor.file('a.conllu')!;
  const index = workspace.findings.index('warnings');
  expect(index.of(file)).toEqual([]);
  await opening;
  await workspace.treebanks.settled();
  expect(index.of(file)).toMatchObject([{ code: 'deps-mismatch', sentence: 151 }]);
});

it('offers to attach a mark that is in error, or all marks', async () => {
  const text = conllu(
    'Buy/VERB/0/root hot/ADJ/4/amod ,/PUNCT/1/punct tea/NOUN/1/obj ,/PUNCT/1/punct cake/NOUN/4/conj ./PUNCT/6/punct',
  );
  const fixes = await (await opened(text, 3)).fixes();
  expect(
    fixes.map(({ title, text }) => [
      title,
      readSentence(text)
        .words.map(({ head }) => head)
        .join(' '),
    ]),
  ).toEqual([
    ['Make ‘,’ punct of ‘hot’', '0 4 2 1 1 4 6'],
    ['Attach all punctuation in this sentence', '0 4 2 1 6 4 1'],
  ]);
});
