import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { REVIEW_FILE } from '../../src/decisions/format';
import { RANKING_DETECTORS } from '../../src/findings/detectors';
import { KIND_NAMES } from '../../src/findings/kinds';
import type {
  FromReviewScreen,
  ShownReview,
  ToReviewScreen,
} from '../../src/protocol/review-messages';
import type { CorrectionRule } from '../../src/service/features/review/repetition';
import { ReviewScreen } from '../../src/service/pages/screen/screen';
import { FAULTS, faulty, SOUND } from '../support/column-faults';
import { MemoryEditor } from '../support/memory-host';
import { pageEditorOf } from '../support/page';
import {
  KNIFE,
  knifeMarginals,
  scoresLine,
  type LabelledMarginals,
} from '../support/scored-sentences';
import { conllu, sentencesOf } from '../support/sentences';

type Entry = [words: string, marginals: LabelledMarginals];

const knife = (subject: string, chance?: number): Entry => [
  KNIFE.replace('She', subject),
  knifeMarginals(chance),
];
const when = (verb: string): Entry => [
  `when/ADV/2/mark ${verb}/VERB/0/root`,
  [{ '2 advmod': 0.999, '2 mark': 0.001 }, { '0 root': 1 }],
];

/** The screen's service, with the test as its page. */
async function screenOn(entries: Entry[], edit = (text: string) => text) {
  const editor = new MemoryEditor({
    'a.conllu': edit(entries.map(([words], index) => conllu(words, `s${index + 1}`)).join('')),
    'a.scores.jsonl': entries.map(([, marginals]) => scoresLine(marginals)).join('\n'),
  });
  const posted: ToReviewScreen[] = [];
  const rules: CorrectionRule[] = [];
  const page = {
    isShown: true,
    post: (message: ToReviewScreen) => posted.push(structuredClone(message)),
  };
  const screen = new ReviewScreen(editor.workspace, page, {
    inHand: () => undefined,
    ...pageEditorOf(editor),
    saveRule: async (_, rule) => (rules.push(rule), 'the.rules'),
    adapt: () => {},
  });
  onTestFinished(() => screen.dispose());
  await screen.start({});
  const shown = () => posted.findLast((message) => message.type === 'state')!.state as ShownReview;
  /** It is about what is on show, unless it names a revision. */
  async function ask(type: FromReviewScreen['type'], rest = {}) {
    const request = { type, ...rest } as FromReviewScreen;
    const { revision } = shown();
    const answer = await screen.receive({ revision, ...request } as never);
    return { ...shown(), ...answer };
  }
  return { editor, screen, rules, shown, ask };
}

const marked = ({ parts }: { parts: readonly { text: string; names: readonly string[] }[] }) =>
  parts.map(({ text, names }) => (names.length > 0 ? `${text}<${names}>` : text)).join('');

it('has a filter for each kind of finding that is ranked', () => {
  expect([...KIND_NAMES.keys()].sort()).toEqual(RANKING_DETECTORS.map(({ code }) => code).sort());
});

describe('an item', () => {
  it('has its sentence, translation, reason, and precedents for each side', async () => {
    const right: Entry = [KNIFE.replace('3/nmod', '2/obl').replace('She', 'He'), knifeMarginals()];
    const { shown } = await screenOn([knife('She', 1e-5), right], (text) =>
      text.replace('# text', '# text_fr = Elle coupe.\n# text'),
    );
    const item = shown().item!;
    expect(marked(item).trim()).toBe('She cut<suggested> bread<annotated> with knife<word>');
    expect(item).toMatchObject({
      id: 's1',
      place: { name: 'a.conllu:8' },
      translations: [{ language: 'fr', text: 'Elle coupe.' }],
      reasons: ['The parser would attach ‘knife’ to ‘cut’, not to ‘bread’.'],
      annotated: { text: 'nmod of ‘bread’', count: 0, lines: [] },
      suggested: { text: 'obl of ‘cut’', meaning: 'oblique nominal', count: 1 },
    });
    expect(marked(item.suggested!.lines[0]).trim()).toBe(
      'He cut<suggested> bread with knife<word>',
    );
  });

  it.each(Object.entries(FAULTS))(
    'of %s has precedents that differ',
    async (code, [word, , cells]) => {
      const text = [...SOUND, faulty(code as keyof typeof FAULTS)].join('');
      const marginals = sentencesOf(text).map(({ words }) =>
        words.map(({ head, deprel }) => ({ [`${head} ${deprel}`]: 1 })),
      );
      const { shown } = await screenOn(
        marginals.map((one) => ['a', one]),
        () => text.replace(/Ann[0-2]\b/g, 'Ann'),
      );
      const item = shown().item!;
      expect(item).toMatchObject({
        kind: KIND_NAMES.get(code),
        word,
        cells,
        annotated: { count: 0 },
      });
      expect(item.annotated.text).not.toBe('_');
      expect(item.likeness).toMatch(/^for ‘(her|mice|saw)’/i);
      expect(item.suggested!.count).toBe(SOUND.length);
      const lines = item.suggested!.lines.map(marked);
      expect([lines.length > 0, new Set(lines).size]).toEqual([true, lines.length]);
    },
  );

  it('names the other arcs that its suggestion would move', async () => {
    const words =
      'She/PRON/0/root cut/VERB/1/acl bread/NOUN/2/obj with/ADP/5/case knife/NOUN/2/obl';
    const { shown } = await screenOn([[words, knifeMarginals()]]);
    await vi.waitFor(() => expect(shown().item!.forced).toHaveLength(1), 10_000);
    expect([shown().item!.word, shown().item!.forced[0].word].sort()).toEqual([1, 2]);
  });

  it('is not decided by a key that was aimed at another', async () => {
    const { editor, shown, ask } = await screenOn([knife('She'), knife('He')]);
    const { revision } = shown();
    await ask('skip');
    expect(await ask('apply', { revision })).toMatchObject({
      halts: true,
      outcome: { notice: { isWarning: true } },
    });
    expect(editor.text('a.conllu')).toBe(editor.stored('a.conllu'));
  });

  it('takes another correction, checked and put in order', async () => {
    const { editor, ask } = await screenOn([knife('She')]);
    await editor.open('a.conllu');
    for (const cells of [{ upos: 'THING' }, { lemma: 'a\tb' }, { deprel: 'a b' }, { upos: 'NOUN' }])
      expect(await ask('correct', { cells })).toMatchObject({
        halts: true,
        outcome: { notice: { isWarning: true } },
      });
    expect(editor.text('a.conllu')).toBe(editor.stored('a.conllu'));
    const after = await ask('correct', { cells: { feats: 'Number=Sing Case=Acc' } });
    expect(after.outcome.unsavedFiles).toEqual(['a.conllu']);
    expect((await ask('save')).outcome.unsavedFiles).toEqual([]);
    expect(editor.stored('a.conllu')).toContain('\tCase=Acc|Number=Sing\t3\tnmod');
  });

  it('goes when it is corrected in the text', async () => {
    const { editor, shown } = await screenOn([knife('She')]);
    await editor.open('a.conllu');
    editor.type('a.conllu', (text) => text.replace('3\tnmod', '2\tobl'));
    await vi.waitFor(() => expect(shown().item).toBeNull(), 10_000);
  });
});

describe('a family', () => {
  const verbs = ['go', 'run', 'sit', 'eat', 'nap'];

  it('is changed without its unticked words, saved as a rule, and undone in one step', async () => {
    const { editor, rules, shown, ask } = await screenOn(verbs.map(when));
    await ask('apply');
    const afterOne = editor.text('a.conllu');
    const { family } = await ask('openFamily');
    expect(family).toMatchObject({ verdict: 'apply', title: 'mark → advmod' });
    expect(family!.members).toHaveLength(4);
    const spared = family!.members[1].place.line;

    const patternShown = () => vi.waitFor(() => shown().family!.rule!.pattern, 10_000);
    const [verb] = /\w+$/.exec(marked(family!.members[1]).replace(/<\w+>/g, '').trim())!;
    const namesIn = (pattern: string) =>
      verbs.filter((verb) => new RegExp(`\\b${verb}\\b`).test(pattern));
    expect(namesIn(await patternShown())).toEqual([]);
    await ask('tick', { ids: [family!.members[1].id], isTicked: false });
    expect(await ask('decideFamily', { savesRule: true })).toMatchObject({ halts: true });
    const pattern = await patternShown();
    expect(namesIn(pattern)).toEqual(verbs.filter((other) => other !== verb));
    const after = await ask('decideFamily', { savesRule: true });
    expect(after.outcome.notice!.text).toBe('Changed 3 words. The rule is saved in the.rules.');
    expect([after.progress.corrected, after.item!.place.line]).toEqual([4, spared]);
    expect(editor.text('a.conllu')!.match(/advmod/g)).toHaveLength(4);
    expect([rules, pattern]).toMatchObject([[{ pattern }], expect.stringContaining('-[mark]->')]);

    expect((await ask('undo')).progress.corrected).toBe(1);
    expect(editor.text('a.conllu')).toBe(afterOne);
  });

  it('is changed without a sentence that was edited since its preview, which is named', async () => {
    const { editor, ask } = await screenOn(verbs.map(when));
    await editor.open('a.conllu');
    await ask('apply');
    const [{ place }] = (await ask('openFamily')).family!.members;
    editor.type('a.conllu', (text) => {
      const lines = text.split('\n');
      return lines.with(place.line, lines[place.line].replace('ADV', 'SCONJ')).join('\n');
    });
    const { outcome } = await ask('decideFamily', { savesRule: false });
    expect(outcome.notice).toEqual({
      text: expect.stringMatching(
        new RegExp(`^Changed 3 words. Left out: a.conllu:${place.line - 1}: `),
      ),
      isWarning: true,
    });
    expect(editor.text('a.conllu')!.match(/advmod|SCONJ.*mark/g)).toHaveLength(5);
  });

  it('of false alarms is kept as one, with the note', async () => {
    const { editor, ask } = await screenOn(verbs.map(when));
    await ask('keep', { note: 'our way' });
    expect((await ask('openFamily')).family!.members[0].result).toMatch(/^mark of ‘\w+’$/);
    const after = await ask('decideFamily', { savesRule: false });
    expect([after.item, after.progress.kept]).toEqual([null, 5]);
    expect(editor.stored(REVIEW_FILE)!.match(/our way/g)).toHaveLength(5);
  });
});

describe('the way through the queue', () => {
  const many = Array.from({ length: 70 }, (_, n) => knife(`Ann${n}`, 1e-4 * (n + 1)));

  it('says when twenty decisions in a row found nothing', async () => {
    const { ask } = await screenOn(many);
    await ask('apply');
    for (let kept = 1; kept < 20; kept++)
      expect((await ask('keep')).progress.hasRunDry).toBe(false);
    expect((await ask('keep')).progress).toMatchObject({ corrected: 1, kept: 20, hasRunDry: true });
    expect((await ask('undo')).progress).toMatchObject({ kept: 19, hasRunDry: false });
  });

  it('reaches every item by skipping, and then the first again', async () => {
    const { shown, ask } = await screenOn(many);
    const ids = [shown().item!.id];
    while (ids.length <= many.length) ids.push((await ask('skip')).item!.id);
    expect([new Set(ids).size, ids.at(-1)]).toEqual([many.length, ids[0]]);
  });

  it('goes on where it was when it is started again, and counts every kind under a filter', async () => {
    const { screen, shown, ask } = await screenOn([knife('She'), knife('He')]);
    await ask('keep');
    await screen.start({ code: 'unlikely-lemma' });
    expect(shown()).toMatchObject({ item: null, progress: { kept: 1 } });
    expect(shown().kinds[0]).toMatchObject({ name: 'Attachments', count: 1 });
    expect((await ask('undo')).item).toMatchObject({ id: 's1' });
  });
});
