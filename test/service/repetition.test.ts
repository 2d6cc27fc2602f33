import { describe, expect, it } from 'vitest';
import type { Cells } from '../../src/findings/finding';
import { quoted } from '../../src/findings/likeness';
import {
  repetitionOf,
  ruleFor,
  type CorrectionRule,
} from '../../src/service/features/review/repetition';
import { Review } from '../../src/service/features/review/review';
import { MemoryEditor } from '../support/memory-host';
import { scoresLine, type LabelledMarginals } from '../support/scored-sentences';
import { conllu } from '../support/sentences';

type Entry = [words: string, marginals: LabelledMarginals];

const FILE = 'a.conllu';

/** Its first word has only this chance of being right. */
const adverb = (form: string, verb: string, chance: number, upos = 'ADV'): Entry => [
  `${form}/${upos}/2/obl ${verb}/VERB/0/root`,
  [{ '2 advmod': 1 - chance, '2 obl': chance }, { '0 root': 1 }],
];

const ADVERBS = [
  adverb('when', 'go', 1e-6),
  adverb('when', 'sit', 0.99),
  adverb('where', 'run', 1e-3),
  adverb('when', 'eat', 1e-4),
  adverb('today', 'nap', 1e-3, 'NOUN'),
  adverb('once', 'hop', 0.99),
];

/** Gives the queue's first word these cells, or else its suggestion. */
async function corrected(entries: Entry[], cells?: Cells) {
  const editor = new MemoryEditor({
    [FILE]: entries.map(([words], index) => conllu(words, `s${index + 1}`)).join(''),
    'a.scores.jsonl': entries.map(([, marginals]) => scoresLine(marginals)).join('\n'),
  });
  const { workspace } = editor;
  await editor.open(FILE);
  const review = await Review.start(workspace, await workspace.treebanks.inWorkspace(), {
    codes: ['unlikely-attachment'],
  });
  const [item] = await review.queue();
  await (cells ? review.correct(item, cells) : review.apply([item]));
  const repetition = (await repetitionOf(workspace, review, item, cells ?? item.cells!))!;
  return { editor, review, item, repetition };
}

/** The sentences that the search engine marks by a rule, in the file as it is on disk. */
async function markedBy({ name, message, pattern }: CorrectionRule, text: string) {
  const editor = new MemoryEditor({
    [FILE]: text,
    'treebank-lens.rules': `version 1\nrule ${name} {\nmessage ${quoted(message)}\n${pattern}\n}\n`,
  });
  const file = await editor.open(FILE);
  expect((await editor.workspace.rules.check(file))?.failure).toBeUndefined();
  return file.sentences.flatMap((sentence, index) =>
    editor.workspace.rules.matchesIn(file, sentence).map(({ row }) => `${index + 1}:${row?.id}`),
  );
}

describe('a repetition', () => {
  it('has the words doubted in the same way, then the same word annotated alike', async () => {
    const { repetition } = await corrected(ADVERBS);
    expect(repetition.title).toBe('obl → advmod');
    expect(repetition.members).toMatchObject([
      { sentence: 4, isDoubted: true },
      { sentence: 3, isDoubted: true },
      { sentence: 2, isDoubted: false, cells: { deprel: 'advmod' } },
    ]);
  });

  it('of a function word has that word alone', async () => {
    const entries = ['when', 'where', 'when'].map((form, at) =>
      adverb(form, `go${at}`, 10 ** (at - 6), 'SCONJ'),
    );
    expect((await corrected(entries)).repetition.members).toMatchObject([{ sentence: 3 }]);
  });

  it('follows the correction that was made, and not the suggestion', async () => {
    const { repetition } = await corrected(ADVERBS, { head: '2', deprel: 'dep' });
    expect(repetition.members).toMatchObject([
      { sentence: 2, cells: { deprel: 'dep' } },
      { sentence: 4, cells: { deprel: 'dep' } },
    ]);
  });

  it('leaves out a word that was kept', async () => {
    const { editor, review, item, repetition } = await corrected(ADVERBS);
    await review.keep([repetition.members[0]]);
    const again = await repetitionOf(editor.workspace, review, item, item.cells!);
    expect(again!.members.map(({ sentence }) => sentence)).toEqual([3, 2]);
  });

  it('is corrected in the chosen words alone, as one undo step', async () => {
    const { editor, review, repetition } = await corrected(ADVERBS);
    const before = editor.text(FILE);
    await review.apply(repetition.members.slice(1));
    const relations = editor.file(FILE).sentences.map(({ words }) => words[0].deprel);
    expect(relations).toEqual(['advmod', 'advmod', 'advmod', 'obl', 'obl', 'obl']);
    await editor.press('undo');
    expect(editor.text(FILE)).toBe(before);
    await editor.press('redo');
    editor.undo(FILE);
    expect(editor.text(FILE)).toBe(before);
  });

  it('moves one head in a sentence, since two could close a cycle', async () => {
    const nouns = (verb: string, chance: number): Entry => [
      `${verb}/VERB/0/root a/NOUN/1/obl b/NOUN/1/obl c/NOUN/1/obj`,
      [
        { '0 root': 1 },
        { '4 nmod': 1 - chance, '1 obl': chance },
        { '4 nmod': 1 - 2 * chance, '1 obl': 2 * chance },
        { '1 obj': 1 },
      ],
    ];
    const { repetition } = await corrected([nouns('go', 1e-4), nouns('sit', 1e-3)]);
    expect(repetition.title).toBe('another head, obl → nmod');
    expect(repetition.members.filter(({ sentence }) => sentence === 2)).toHaveLength(1);
  });
});

describe('a correction’s rule', () => {
  it.each([
    ['goes by tags where that marks nothing else', ADVERBS.slice(0, 5), [0, 1, 2], 'H [upos', 0],
    ['names the words where it must', ADVERBS, [0, 1, 2], 'W [lemma=when|where]', 0],
    ['names their heads where it must', ADVERBS, [0], 'H [lemma=go|eat]', 0],
    ['counts what it cannot spare', [...ADVERBS, adverb('where', 'go', 0.99)], [1], 'H [lemma', 1],
  ])('%s', async (_, entries, picked, last, othersMarked) => {
    const { editor, review, repetition } = await corrected(entries);
    const chosen = picked.map((index) => repetition.members[index]);
    await review.apply(chosen);
    const rule = await ruleFor(repetition, chosen);
    expect(rule.pattern.split('\n').at(-2)).toContain(last);
    expect(rule.othersMarked).toBe(othersMarked);
    expect(await markedBy(rule, editor.text(FILE)!)).toHaveLength(othersMarked);
    const before = await markedBy(rule, editor.stored(FILE)!);
    expect(before).toHaveLength(1 + chosen.length + othersMarked);
    for (const { sentence, word } of chosen) expect(before).toContain(`${sentence}:${word}`);
  });

  it.each<[Cells]>([
    [{ lemma: 'x' }],
    [{ feats: 'Number[psor]=Sing' }],
    [{ xpos: '``' }],
    [{ upos: 'SCONJ' }],
  ])('finds the fault again, whatever the word looks like: %o', async (cells) => {
    const form = '"a\\|b';
    const entries = [adverb(form, 'go', 1e-6), adverb(form, 'go1', 0.99), ...ADVERBS.slice(1)];
    const { editor, review, repetition } = await corrected(entries, cells);
    expect(repetition.members).toMatchObject([{ sentence: 2, cells }]);
    await review.apply(repetition.members);
    const rule = await ruleFor(repetition, repetition.members);
    expect(await markedBy(rule, editor.stored(FILE)!)).toEqual(['1:1', '2:1']);
    expect(await markedBy(rule, editor.text(FILE)!)).toEqual([]);
  });
});
