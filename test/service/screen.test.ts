import { describe, expect, it, vi } from 'vitest';
import { REVIEW_FILE } from '../../src/decisions/format';
import { RANKING_DETECTORS } from '../../src/findings/detectors';
import { KIND_NAMES } from '../../src/findings/kinds';
import type { ShownReview } from '../../src/protocol/review-messages';
import { FAULTS, faulty, SOUND } from '../support/column-faults';
import { knife, marked, screenOn, when, type Entry } from '../support/review-screen';
import { KNIFE, knifeMarginals } from '../support/scored-sentences';
import { sentencesOf } from '../support/sentences';

it('has a filter for each kind of finding that is ranked', () => {
  expect([...KIND_NAMES.keys()].sort()).toEqual(RANKING_DETECTORS.map(({ code }) => code).sort());
});

describe('an item', () => {
  it('has its sentence, translation, reason, and precedents for each side', async () => {
    const right: Entry = [KNIFE.replace('3/nmod', '2/obl').replace('She', 'He'), knifeMarginals()];
    const { ask } = await screenOn([knife('She', 1e-5), right], (text) =>
      text.replace('# text', '# text_fr = Elle coupe.\n# text'),
    );
    const item = (await ask('filter', { code: 'unlikely-attachment' })).item!;
    expect(marked(item).trim()).toBe('She cut<suggested> bread<annotated> with knife<word>');
    expect(item).toMatchObject({
      id: 's1',
      place: { name: 'a.conllu:8' },
      translations: [{ language: 'fr', text: 'Elle coupe.' }],
      reasons: ['The parser would attach ‘knife’ to ‘cut’, not to ‘bread’.'],
      annotated: { text: 'nmod of ‘bread’', count: 0, lines: [] },
      suggested: {
        text: 'obl of ‘cut’',
        meaning: 'oblique nominal',
        count: 1,
        likeness: 'for ‘knife’ under ‘cut’',
      },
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
      expect(item.suggested!.likeness).toMatch(/^for ‘(her|mice|saw)’/i);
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

describe('a decision that is repeated', () => {
  const verbs = ['go', 'run', 'sit', 'eat', 'nap'];

  it('is changed without its unticked words, saved as a rule, and undone in one step', async () => {
    const { editor, rules, shown, ask } = await screenOn(verbs.map(when));
    await ask('apply');
    const afterOne = editor.text('a.conllu');
    const { previewed } = await ask('openOffer');
    expect(previewed).toMatchObject({ verdict: 'apply', title: 'mark → advmod' });
    expect(previewed!.members).toHaveLength(4);
    const spared = previewed!.members[1].place.line;

    const patternShown = () => vi.waitFor(() => shown().previewed!.rule!.pattern, 10_000);
    const [verb] = /\w+$/.exec(marked(previewed!.members[1]).replace(/<\w+>/g, '').trim())!;
    const namesIn = (pattern: string) =>
      verbs.filter((verb) => new RegExp(`\\b${verb}\\b`).test(pattern));
    expect(namesIn(await patternShown())).toEqual([]);
    await ask('tick', { ids: [previewed!.members[1].id], isTicked: false });
    expect(await ask('decideOffer', { savesRule: true })).toMatchObject({ halts: true });
    const pattern = await patternShown();
    expect(namesIn(pattern)).toEqual(verbs.filter((other) => other !== verb));
    const after = await ask('decideOffer', { savesRule: true });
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
    const [{ place }] = (await ask('openOffer')).previewed!.members;
    editor.type('a.conllu', (text) => {
      const lines = text.split('\n');
      return lines.with(place.line, lines[place.line].replace('ADV', 'SCONJ')).join('\n');
    });
    const { outcome } = await ask('decideOffer', { savesRule: false });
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
    expect((await ask('openOffer')).previewed!.members[0].result).toMatch(/^mark of ‘\w+’$/);
    const after = await ask('decideOffer', { savesRule: false });
    expect([after.item, after.progress.kept]).toEqual([null, 5]);
    expect(editor.stored(REVIEW_FILE)!.match(/our way/g)).toHaveLength(5);
  });
});

describe('the way through the queue', () => {
  const many = Array.from({ length: 70 }, (_, n) => knife(`Ann${n}`, 1e-4 * (n + 1)));

  it('says how many errors are left, and when the rest is not worth the time', async () => {
    const { shown, ask } = await screenOn(many);
    const errors = ({ progress }: ShownReview) => Number(/\d+/.exec(progress.left) ?? 0);
    for (let applied = 0; applied < 4; applied++) await ask('apply');
    const first = shown();
    expect(first.item!.chance).toMatch(/^(About|Over) \d in \d+ like this get corrected$/);
    expect([first.progress.hasRunDry, errors(first) > 7]).toEqual([false, true]);
    for (let kept = 0; kept < 50; kept++) await ask('keep');
    expect(shown().progress).toMatchObject({ kept: 50, hasRunDry: true });
    expect(errors(shown())).toBeLessThan(5);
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
