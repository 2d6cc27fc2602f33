import { describe, expect, it } from 'vitest';
import type { Cells } from '../../src/findings/finding';
import { quoted } from '../../src/findings/likeness';
import { familyOf, ruleFor, type FamilyRule } from '../../src/service/features/review/family';
import { Review } from '../../src/service/features/review/review';
import { MemoryEditor } from '../support/memory-host';
import { scoresLine, type LabelledMarginals } from '../support/scored-sentences';
import { conllu } from '../support/sentences';

type Entry = [words: string, marginals: LabelledMarginals];

const FILE = 'a.conllu';

/** Its first word has only this chance of being right. */
const marker = (form: string, verb: string, chance: number, upos = 'ADV'): Entry => [
  `${form}/${upos}/2/mark ${verb}/VERB/0/root`,
  [{ '2 advmod': 1 - chance, '2 mark': chance }, { '0 root': 1 }],
];

const MARKERS = [
  marker('when', 'go', 1e-6),
  marker('when', 'sit', 0.99),
  marker('where', 'run', 1e-3),
  marker('when', 'eat', 1e-4),
  marker('if', 'nap', 1e-3, 'SCONJ'),
  marker('once', 'hop', 0.99),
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
  const family = (await familyOf(workspace, review, item, cells ?? item.cells!))!;
  return { editor, review, item, family };
}

/** The sentences that the search engine marks by a rule, in the file as it is on disk. */
async function markedBy({ name, message, pattern }: FamilyRule, text: string) {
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

describe('a family', () => {
  it('has the words doubted in the same way, then the same word annotated alike', async () => {
    const { family } = await corrected(MARKERS);
    expect(family.title).toBe('mark → advmod');
    expect(family.members).toMatchObject([
      { sentence: 4, isDoubted: true },
      { sentence: 3, isDoubted: true },
      { sentence: 2, isDoubted: false, cells: { deprel: 'advmod' } },
    ]);
  });

  it('follows the correction that was made, and not the suggestion', async () => {
    const { family } = await corrected(MARKERS, { head: '2', deprel: 'obl' });
    expect(family.members).toMatchObject([
      { sentence: 2, cells: { deprel: 'obl' } },
      { sentence: 4, cells: { deprel: 'obl' } },
    ]);
  });

  it('leaves out a word that was kept', async () => {
    const { editor, review, item, family } = await corrected(MARKERS);
    await review.keep([family.members[0]]);
    const again = await familyOf(editor.workspace, review, item, item.cells!);
    expect(again!.members.map(({ sentence }) => sentence)).toEqual([3, 2]);
  });

  it('is corrected in the chosen words alone, as one undo step', async () => {
    const { editor, review, family } = await corrected(MARKERS);
    const before = editor.text(FILE);
    await review.apply(family.members.slice(1));
    const relations = editor.file(FILE).sentences.map(({ words }) => words[0].deprel);
    expect(relations).toEqual(['advmod', 'advmod', 'advmod', 'mark', 'mark', 'mark']);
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
    const { family } = await corrected([nouns('go', 1e-4), nouns('sit', 1e-3)]);
    expect(family.title).toBe('another head, obl → nmod');
    expect(family.members.filter(({ sentence }) => sentence === 2)).toHaveLength(1);
  });
});

describe('a family’s rule', () => {
  it.each([
    ['goes by tags where that marks nothing else', MARKERS.slice(0, 5), [0, 1, 2], 'H [upos', 0],
    ['names the words where it must', MARKERS, [0, 1, 2], 'W [lemma=when|where]', 0],
    ['names their heads where it must', MARKERS, [0], 'H [lemma=go|eat]', 0],
    ['counts what it cannot spare', [...MARKERS, marker('where', 'go', 0.99)], [1], 'H [lemma', 1],
  ])('%s', async (_, entries, picked, last, othersMarked) => {
    const { editor, review, family } = await corrected(entries);
    const chosen = picked.map((index) => family.members[index]);
    await review.apply(chosen);
    const rule = await ruleFor(family, chosen);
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
    const entries = [marker(form, 'go', 1e-6), marker(form, 'go1', 0.99), ...MARKERS.slice(1)];
    const { editor, review, family } = await corrected(entries, cells);
    expect(family.members).toMatchObject([{ sentence: 2, cells }]);
    await review.apply(family.members);
    const rule = await ruleFor(family, family.members);
    expect(await markedBy(rule, editor.stored(FILE)!)).toEqual(['1:1', '2:1']);
    expect(await markedBy(rule, editor.text(FILE)!)).toEqual([]);
  });
});
