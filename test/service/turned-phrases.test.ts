import { describe, expect, it } from 'vitest';
import { checkTreebank } from '../../src/service/features/check';
import { quickFixes } from '../../src/service/features/fixes/quick-fixes';
import { applyRequest, hoverOn, type CorrectionRequest } from '../../src/service/features/hover';
import { Review } from '../../src/service/features/review/review';
import { recordOf } from '../../src/service/records';
import { MemoryEditor } from '../support/memory-host';
import { scoresLine, type LabelledMarginals } from '../support/scored-sentences';
import { conllu } from '../support/sentences';

const FILE = 'a.conllu';

/** With an enhanced graph that mirrors the tree. */
const enhanced = (words: string) => conllu(words.replace(/\/(\d+)\/(\S+)/g, '$&/$1:$2'));

/** A parser that is sure of one annotation, and gives each arc of another a chance that grows along the sentence. */
function preferring(right: string, wrong: string): LabelledMarginals {
  const arcs = (words: string) => words.split(' ').map((one) => one.split('/').slice(2).join(' '));
  return arcs(right).map((arc, at) => ({ [arcs(wrong)[at]]: 1e-5 * (at + 1), [arc]: 1 }));
}

async function opened(text: string, marginals: LabelledMarginals) {
  const editor = new MemoryEditor({ [FILE]: text, 'a.scores.jsonl': scoresLine(marginals) });
  const file = await editor.open(FILE);
  const { workspace } = editor;
  const codes = ['unlikely-attachment'];
  const review = await Review.start(workspace, [file.treebank.members], { codes });
  return { editor, workspace, file, review };
}

describe('a phrase with the wrong word for its head', () => {
  const WRONG = 'Buy/VERB/0/root the/DET/3/det garden/NOUN/1/obj hose/NOUN/3/nmod';
  const RIGHT = 'Buy/VERB/0/root the/DET/4/det garden/NOUN/4/compound hose/NOUN/1/obj';
  const MOVED = [
    { word: 3, head: 4, deprel: 'compound' },
    { word: 2, head: 4, deprel: 'det' },
  ];
  const start = () => opened(enhanced(WRONG), preferring(RIGHT, WRONG));

  it('is one finding, wherever it is listed', async () => {
    const { editor, workspace, file, review } = await start();
    const one = [
      {
        word: 4,
        cells: { head: '1', deprel: 'obj' },
        moved: MOVED,
        message:
          '‘hose’ is nmod of ‘garden’, where obj of ‘Buy’ is expected; ‘garden’ and ‘the’ would move with it',
      },
    ];
    const check = (top?: number) =>
      checkTreebank(workspace, file.treebank, { kinds: ['model'], top });
    expect((await editor.diagnostics(FILE)).filter(({ chance }) => chance)).toMatchObject(one);
    expect(await review.queue()).toMatchObject(one);
    expect((await check()).findings).toMatchObject(one);
    expect((await check(9)).top).toMatchObject([...one, { word: 1 }]);
  });

  type Opened = Awaited<ReturnType<typeof start>>;

  it.each<[string, (opened: Opened) => Promise<unknown>]>([
    ['Apply', async ({ review }) => review.apply(await review.queue())],
    [
      'the quick fix',
      async ({ workspace, file }) => {
        const [fix] = await quickFixes(workspace, file.spotAt(5)!, 5);
        return workspace.changes.commit(fix.transaction);
      },
    ],
    [
      'the hover’s link',
      async ({ workspace, file }) => {
        const links: CorrectionRequest[] = [];
        const linkTo = (request: CorrectionRequest) => `link${links.push(request)}`;
        await hoverOn(workspace, { ...file.spotAt(5)!, word: 4 }, linkTo, file.lifetime.signal);
        return applyRequest(workspace, JSON.parse(JSON.stringify(links[0])));
      },
    ],
  ])('is put right by %s, with DEPS, in one undo step', async (_, fix) => {
    const started = await start();
    const { editor, review } = started;
    await fix(started);
    expect([editor.text(FILE), await review.queue()]).toEqual([enhanced(RIGHT), []]);
    await editor.press('undo');
    expect(editor.text(FILE)).toBe(enhanced(WRONG));
    expect(await review.queue()).toMatchObject([{ word: 4 }]);
  });

  it('is answered as a whole by Keep', async () => {
    const { review } = await start();
    await review.keep(await review.queue());
    expect(await review.queue()).toEqual([]);
  });

  it('names the relations that Apply writes, and not the parser’s subtypes', async () => {
    const marginals = preferring(RIGHT.replace('compound', 'compound:nn'), WRONG);
    const [item] = await (await opened(conllu(WRONG), marginals)).review.queue();
    expect(recordOf(FILE, item).moved).toEqual(MOVED);
  });
});

it('a word that the parser agrees with joins no turn when every word is ranked', async () => {
  const words = 'is/AUX/0/root warm/ADJ/1/xcomp now/ADV/2/advmod';
  const { workspace, file } = await opened(conllu(words), [
    { '2 cop': 1, '0 root': 1e-6, '0 dep': 1e-3 },
    { '0 root': 1, '1 xcomp': 1e-1, '3 amod': 1e-1 },
    { '2 advmod': 1, '0 root': 1e-1 },
  ]);
  const { top } = await checkTreebank(workspace, file.treebank, { kinds: ['model'], top: 9 });
  expect(top).toMatchObject([{ word: 1, moved: [{ word: 2, head: 0 }] }, { word: 3 }]);
});

describe('several findings of one sentence, applied at once', () => {
  it('each take their own arcs along', async () => {
    const wrong =
      'Farm/NOUN/3/nsubj dogs/NOUN/1/nmod chase/VERB/0/root the/DET/5/det mail/NOUN/3/obj van/NOUN/5/nmod';
    const right =
      'Farm/NOUN/2/compound dogs/NOUN/3/nsubj chase/VERB/0/root the/DET/6/det mail/NOUN/6/compound van/NOUN/3/obj';
    const { editor, review } = await opened(enhanced(wrong), preferring(right, wrong));
    const items = await review.queue();
    expect(items).toHaveLength(2);
    await review.apply(items);
    expect(editor.text(FILE)).toBe(enhanced(right));
    await editor.press('undo');
    expect(editor.text(FILE)).toBe(enhanced(wrong));
  });

  it('close no cycle: the later one is left out, and stays open', async () => {
    const words = 'Sell/VERB/0/root oak/NOUN/1/obl planks/NOUN/1/obl';
    const { editor, review } = await opened(conllu(words), [
      { '0 root': 1 },
      { '3 compound': 1, '1 obl': 1e-5 },
      { '1 obj': 1, '1 obl': 1e-3 },
    ]);
    const [oak, planks] = await review.queue();
    // As a source other than the parser might suggest.
    const underOak = { ...planks, cells: { head: '2', deprel: 'nmod' } };
    expect(await review.apply([oak, underOak])).toEqual({
      notes: [expect.stringMatching(/^Left out: The change of ‘planks’.* would not make a tree/)],
    });
    expect(editor.text(FILE)).toBe(conllu(words.replace('1/obl', '3/compound')));
    expect(review.decisions).toMatchObject([{ items: [{ word: 2 }] }]);
    expect(await review.queue()).toMatchObject([{ word: 3 }]);
  });

  it('force nothing if they are a tree together, though not alone', async () => {
    const wrong = 'Go/VERB/0/root home/NOUN/1/obl';
    const right = 'Go/VERB/2/csubj home/NOUN/0/root';
    const { editor, review } = await opened(conllu(wrong), preferring(right, wrong));
    const [item] = await review.queue();
    const result = await review.apply([
      { ...item, word: 1, cells: { head: '2', deprel: 'csubj' }, moved: undefined },
      { ...item, word: 2, cells: { head: '0', deprel: 'root' }, moved: undefined },
    ]);
    expect([editor.text(FILE), result]).toEqual([conllu(right), { notes: [] }]);
  });

  it('give no word two heads', async () => {
    const wrong = 'Buy/VERB/0/root garden/NOUN/1/obj hose/NOUN/2/nmod';
    const right = 'Buy/VERB/0/root garden/NOUN/3/compound hose/NOUN/1/obj';
    const { editor, review } = await opened(conllu(wrong), preferring(right, wrong));
    const [turn] = await review.queue();
    const relabelling = { ...turn, word: 2, cells: { deprel: 'obj:lvc' }, moved: undefined };
    await review.apply([turn, relabelling]);
    expect(editor.text(FILE)).toBe(conllu(right));
  });
});
