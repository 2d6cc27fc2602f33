import { describe, expect, it } from 'vitest';
import { REVIEW_FILE } from '../../src/decisions/format';
import { arcsOf } from '../../src/findings/detectors/attachments';
import { DEFAULT_THRESHOLDS } from '../../src/findings/thresholds';
import { checkTreebank } from '../../src/service/features/check';
import { bringBack, keepWord, quietConstructions } from '../../src/service/features/keeping';
import { Review } from '../../src/service/features/review/review';
import { ReviewList } from '../../src/service/features/review/review-list';
import { MemoryEditor } from '../support/memory-host';
import { scoresLine, type LabelledMarginals } from '../support/scored-sentences';
import { conllu } from '../support/sentences';

type Entry = [words: string, marginals: LabelledMarginals];

const CODE = 'unlikely-attachment';
const FILE = 'a.conllu';

/** Two families, in each of which the first word has only this chance of being right. */
const adverb = (verb: string, chance: number): Entry => [
  `when/ADV/2/mark ${verb}/VERB/0/root`,
  [{ '2 advmod': 1 - chance, '2 mark': chance }, { '0 root': 1 }],
];
const noun = (head: string, chance: number): Entry => [
  `stone/NOUN/2/nmod ${head}/NOUN/0/root`,
  [{ '2 compound': 1 - chance, '2 nmod': chance }, { '0 root': 1 }],
];

const MIXED = [
  adverb('go', 1e-5),
  noun('wall', 2e-5),
  noun('age', 3e-5),
  adverb('run', 4e-5),
  noun('floor', 5e-5),
  adverb('sit', 6e-5),
];

function editorWith(entries: Entry[]) {
  return new MemoryEditor({
    [FILE]: entries.map(([words], index) => conllu(words, `s${index + 1}`)).join(''),
    'a.scores.jsonl': entries.map(([, marginals]) => scoresLine(marginals)).join('\n'),
  });
}

async function reviewIn({ workspace }: MemoryEditor) {
  return Review.start(workspace, await workspace.treebanks.inWorkspace(), { codes: [CODE] });
}

const order = async (review: Review) => (await review.queue()).map(({ sentence }) => sentence);
const scores = async (review: Review) =>
  (await review.queue()).map(({ sentence, score }) => [sentence, score]);
const first = async (review: Review) => (await review.queue()).slice(0, 1);

describe('a decision', () => {
  it('raises the relatives of an error, until it is undone', async () => {
    const editor = editorWith(MIXED);
    const review = await reviewIn(editor);
    const before = await scores(review);
    await review.apply(await first(review));
    expect(await order(review)).toEqual([4, 6, 2, 3, 5]);
    await editor.press('undo');
    expect(await scores(review)).toEqual(before);
  });

  it('sinks the relatives of a false alarm, until it is undone', async () => {
    const editor = editorWith(MIXED);
    const review = await reviewIn(editor);
    const before = await scores(review);
    await review.keep(await first(review));
    expect(await order(review)).toEqual([2, 3, 5, 4, 6]);
    await editor.press('undo');
    expect(await scores(review)).toEqual(before);
  });

  it('teaches the same after a reload, with its line repeated, and to check', async () => {
    const editor = editorWith(MIXED);
    const review = await reviewIn(editor);
    await review.apply(await first(review));
    await review.keep(await first(review));
    await editor.save(FILE);
    const learned = await scores(review);

    const lines = editor.stored(REVIEW_FILE)!;
    await editor.write(REVIEW_FILE, lines + lines.replaceAll(FILE, 'former.conllu'));
    await editor.reload();
    const again = await reviewIn(editor);
    expect(await scores(again)).toEqual(learned);
    // The last has sunk too far for an underline.
    for (const [top, listed] of [
      [undefined, 3],
      [4, 4],
    ]) {
      const options = { kinds: ['model'], top };
      const checked = await checkTreebank(editor.workspace, again.treebanks[0], options);
      const ranked = [...checked.findings, ...checked.top];
      expect(ranked.map(({ sentence, score }) => [sentence, score]).sort()).toEqual(
        learned.slice(0, listed).sort(),
      );
    }
  });

  it('leads the list on to what has risen', async () => {
    const editor = editorWith(MIXED);
    const list = await ReviewList.of(editor.workspace, await reviewIn(editor));
    await list.refresh();
    await list.review.apply([list.current!]);
    await list.refresh();
    expect(list.current!.sentence).toBe(4);
  });
});

it('a word that only the unadapted model doubts is in the queue, with no underline, and rises with its like', async () => {
  const editor = editorWith([adverb('go', 1e-5), adverb('run', 0.1), noun('wall', 2e-5)]);
  const review = await reviewIn(editor);
  // As if adapting had taught the model the second sentence's annotation.
  const { judgements } = editor.workspace;
  const file = editor.file(FILE);
  const judged = judgements.get(file.sentences[1])!;
  const result = structuredClone(judgements.judgementOf(file.sentences[1])!);
  const [doubt] = arcsOf(result).doubts;
  const annotated = { ...doubt.annotated, probability: 0.99 };
  Object.assign(doubt, { surprisal: 0.01, annotated, isOverruled: true });
  judgements.record(file, new Map([[file.sentences[1], { ...judged, outcome: { result } }]]));

  const queue = await review.queue();
  expect(queue).toMatchObject([
    { sentence: 1 },
    { sentence: 3 },
    { sentence: 2, cells: { deprel: 'advmod' } },
  ]);
  expect(editor.workspace.findings.marked(file).map(({ sentence }) => sentence)).toEqual([1, 3]);
  await review.apply(await first(review));
  const risen = (await review.queue()).find(({ sentence }) => sentence === 2)!;
  expect(risen.chance).toBeGreaterThan(queue[2].chance!);
});

it('the queue is in the order of the chances, whatever the families', async () => {
  const entries = [adverb('sit', 3e-5), noun('age', 4e-5), adverb('go', 1e-5), adverb('run', 2e-5)];
  expect(await order(await reviewIn(editorWith(entries)))).toEqual([3, 4, 1, 2]);
});

it('a finding that counting gives is learned from too, in the queue and by hand', async () => {
  const plurals = ['cats', 'dogs', 'hens'].flatMap((form) =>
    ['a', 'b', 'c', 'd', 'e', 'f', 'g'].map((verb) =>
      conllu(`${form}/NOUN/2/nsubj ${verb}/VERB/0/root`, form + verb).replace(
        `${form}\tNOUN`,
        `${verb === 'a' ? form : form.slice(0, -1)}\tNOUN`,
      ),
    ),
  );
  const editor = new MemoryEditor({ [FILE]: plurals.join('') });
  const { workspace } = editor;
  const file = await editor.open(FILE);
  const review = await Review.start(workspace, [file.treebank.members], {
    codes: ['unlikely-lemma'],
  });
  const scoreOfHens = async () =>
    (await review.queue()).find(({ sentence }) => sentence === 15)!.score!;
  const untaught = await scoreOfHens();

  await review.keep(await first(review));
  expect(await scoreOfHens()).toBeLessThan(untaught);
  await editor.press('undo');
  await editor.diagnostics(FILE);
  editor.type(FILE, (text) => text.replace('dogs\tNOUN', 'dog\tNOUN'));
  await editor.diagnostics(FILE);
  expect(await scoreOfHens()).toBeGreaterThan(untaught);
});

describe('a correction by hand', () => {
  async function typed(...relations: string[]) {
    const editor = editorWith(MIXED);
    const review = await reviewIn(editor);
    await editor.open(FILE);
    for (const relation of relations) {
      editor.type(FILE, (text) => text.replace(/(?<=\twhen\t.*\t2\t)[^\t]*/, relation));
      await review.queue();
    }
    return { editor, review };
  }

  it('counts like Apply, however it was typed, until it is undone', async () => {
    const { editor, review } = await typed('_', 'adv', 'advmod');
    expect(await order(review)).toEqual([4, 6, 2, 3, 5]);
    await expect
      .poll(() => editor.stored(REVIEW_FILE))
      .toMatch(/\tapplied\t.*\t2:mark\t2:advmod\t312\n/);
    expect(editor.stored(REVIEW_FILE)).not.toContain('corrected');
    for (let times = 3; times > 0; times--) editor.undo(FILE);
    expect(await order(review)).toEqual([1, 2, 3, 4, 5, 6]);
  });

  it('settles nothing while the word is still doubted', async () => {
    const { editor, review } = await typed('obj');
    expect(await order(review)).toContain(1);
    expect(editor.stored(REVIEW_FILE)).toBeUndefined();
  });
});

it('a pattern that keeps being kept goes quiet, and can be brought back', async () => {
  const verbs = ['go', 'run', 'sit', 'eat', 'nap', 'hop'];
  const entries = [
    adverb('fly', 1e-8),
    noun('age', 2e-6),
    ...verbs.map((verb) => adverb(verb, 1e-4)),
  ];
  const editor = editorWith(entries);
  // So lenient that the keeps alone do not sink the first word too far for an underline.
  editor.workspace.settings.update({ thresholds: { ...DEFAULT_THRESHOLDS, unlikelyBelow: 1 } });
  const underlined = async () =>
    (await editor.diagnostics(FILE)).flatMap(({ code, sentence }) =>
      code === CODE && sentence <= 2 ? sentence : [],
    );
  const file = await editor.open(FILE);
  const told: string[] = [];
  for (const sentence of file.sentences.slice(3)) {
    expect(told).toEqual([]);
    expect(await underlined()).toEqual([1, 2]);
    const kept = await keepWord(
      editor.workspace,
      { file, placed: file.find(sentence)!, word: 1 },
      { code: CODE },
    );
    told.push(...kept.notes);
  }
  expect(await underlined()).toEqual([2]);
  expect(told).toEqual([expect.stringContaining('kept 5 times')]);
  const checked = await checkTreebank(editor.workspace, file.treebank, { kinds: ['model'] });
  expect(checked.findings).toMatchObject([{ sentence: 2 }]);
  expect(checked.notes).toContainEqual(
    expect.stringContaining('is mark, where advmod is expected'),
  );
  expect(await order(await reviewIn(editor))).toContain(1);

  const patterns = quietConstructions(editor.workspace);
  expect(patterns).toMatchObject([{ name: '‘when’ is mark, where advmod is expected' }]);
  editor.workspace.settings.update({ thresholds: DEFAULT_THRESHOLDS });
  await bringBack(editor.workspace, patterns);
  expect(await underlined()).toEqual([1, 2]);
  await editor.reload();
  await editor.open(FILE);
  expect(await underlined()).toEqual([1, 2]);
});

describe('a false alarm', () => {
  it('is raised once where the parser has lost its way', async () => {
    const words =
      'Ada/PROPN/0/root Bea/PROPN/1/flat Cy/PROPN/1/flat Di/PROPN/1/flat Ed/PROPN/1/flat';
    const chain = [1e-4, 1e-5, 2e-4].map((chance, index) => ({
      [`${index + 2} nmod`]: 1 - chance,
      '1 flat': chance,
    }));
    const editor = editorWith([
      [words, [{ '0 root': 1 }, { '1 nmod': 0.999, '1 flat': 0.001 }, ...chain]],
    ]);
    const review = await reviewIn(editor);
    const marks = async () => (await editor.diagnostics(FILE)).filter(({ code }) => code === CODE);
    await editor.open(FILE);
    expect(await review.queue()).toMatchObject([{ word: 4 }]);
    expect(await marks()).toMatchObject([{ word: 4 }]);
    await review.keep(await first(review));
    expect([await review.queue(), await marks()]).toEqual([[], []]);
  });

  it.each([
    ['is likely and valid', { '2 obl': 0.99, '2 obj': 0.01 }, 'obl', false],
    ['has under half', { '2 obl': 0.45, '2 iobj': 0.35, '2 obj': 0.2 }, 'obl', true],
    ['makes a second subject', { '2 nsubj': 0.99, '2 obj': 0.01 }, 'nsubj', true],
  ])(
    'offers a fix or a possibility: a reading that %s',
    async (_, readings, deprel, isTentative) => {
      const words = 'We/PRON/2/nsubj left/VERB/0/root Monday/PROPN/2/obj';
      const editor = editorWith([[words, [{ '2 nsubj': 1 }, { '0 root': 1 }, readings]]]);
      const [item] = await (await reviewIn(editor)).queue();
      expect(item).toMatchObject({ isTentative, cells: { head: '2', deprel } });
      expect(item.message).toContain(isTentative ? 'is possible' : 'is expected');
    },
  );
});
