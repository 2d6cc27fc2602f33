import { describe, expect, it } from 'vitest';
import { leadOf } from '../../src/findings/chance';
import type { Finding } from '../../src/findings/finding';
import { DEFAULT_THRESHOLDS } from '../../src/findings/thresholds';
import { checkTreebank, type CheckOptions } from '../../src/service/features/check';
import { quickFixes } from '../../src/service/features/fixes/quick-fixes';
import { applyRequest, hoverOn, type CorrectionRequest } from '../../src/service/features/hover';
import { doubtBeside } from '../../src/service/features/navigation';
import { Review } from '../../src/service/features/review/review';
import type { PanelEditor } from '../../src/service/pages/panel/editor';
import { shownSentence } from '../../src/service/pages/panel/shown';
import { Baseline } from '../../src/service/since/baseline';
import type { SettingValues } from '../../src/service/state/settings';
import type { TreebankFile } from '../../src/service/state/treebank';
import { validating } from '../../src/service/validator';
import { MemoryEditor } from '../support/memory-host';
import { scoresLine, type LabelledMarginals } from '../support/scored-sentences';
import { conllu, sentencesOf } from '../support/sentences';

// A sentence goes by its `sent_id`.

type Entry = [id: string, words: string, marginals: LabelledMarginals];

const KINDS = ['model', 'consistency'];

/** The lower its number, the less the parser believes its first word. */
const slip = (number: number): Entry => [
  `e${number}`,
  `when/ADV/2/mark go${number}/VERB/0/root`,
  [{ '2 advmod': 1, '2 mark': number * 1e-5 }, { '0 root': 1 }],
];
const slips = (...numbers: number[]) => numbers.map(slip);

/** Twenty words each, which the parser agrees with. */
function sound(count: number): Entry[] {
  return Array.from({ length: count }, (_, n) => {
    const rest = Array.from({ length: 19 }, (_, at) => `w${n}x${at}/NOUN/1/conj`);
    const marginals = [{ '0 root': 1 }, ...rest.map(() => ({ '1 conj': 1 }))];
    return [`sound${n}`, [`w${n}/NOUN/0/root`, ...rest].join(' '), marginals];
  });
}

const HESITANT: Entry = [
  'hesitant',
  'Run/VERB/0/root home/NOUN/1/obl',
  [{ '0 root': 1 }, { '1 obl': 0.4, '1 obj': 0.35, '1 advmod': 0.25 }],
];
const COMMA: Entry = [
  'comma',
  'Well/INTJ/3/discourse ,/PUNCT/3/punct stop/VERB/0/root',
  [{ '3 discourse': 1 }, { '1 punct': 1, '3 punct': 1e-8 }, { '0 root': 1 }],
];

const textOf = (entries: Entry[]) => entries.map(([id, words]) => conllu(words, id)).join('');

async function opened(files: Record<string, Entry[]>, settings: Partial<SettingValues> = {}) {
  const stored = Object.entries(files).flatMap(([name, entries]) => [
    [`${name}.conllu`, textOf(entries)],
    [
      `${name}.scores.jsonl`,
      entries.map(([sent_id, , one]) => scoresLine(one, { sent_id })).join('\n'),
    ],
  ]);
  const editor = new MemoryEditor(Object.fromEntries(stored), { settings });
  for (const name of Object.keys(files)) await editor.open(`${name}.conllu`);
  return editor;
}

const idOf = (file: TreebankFile, { sentence }: Finding) =>
  /sent_id = (\S+)/.exec(file.sentences[sentence - 1].source)![1];

/** What the model or the counts underline in a file. */
async function underlined(editor: MemoryEditor, name = 'a') {
  const found = await editor.diagnostics(`${name}.conllu`);
  return found.flatMap((one) => (one.columns ? idOf(editor.file(`${name}.conllu`), one) : []));
}

async function checked(editor: MemoryEditor, options: CheckOptions = {}) {
  const { treebank } = editor.file('a.conllu');
  const result = await checkTreebank(editor.workspace, treebank, { kinds: KINDS, ...options });
  return options.top ? result.top : result.findings;
}

const listed = async (editor: MemoryEditor, options?: CheckOptions) =>
  (await checked(editor, options)).map((one) => idOf(one.file, one));

const reviewIn = (editor: MemoryEditor) =>
  Review.start(editor.workspace, [editor.file('a.conllu').treebank.members]);

async function hoverAt({ workspace }: MemoryEditor, file: TreebankFile, { line, word }: Finding) {
  const links: CorrectionRequest[] = [];
  const linkTo = (request: CorrectionRequest) => `link${links.push(request)}`;
  const spot = { ...file.spotAt(line)!, word: word! };
  return { text: await hoverOn(workspace, spot, linkTo, file.lifetime.signal), links };
}

describe('the budget', () => {
  const EIGHT = slips(8, 7, 6, 5, 4, 3, 2, 1);

  it.each([
    [0, 5],
    [69, 6],
    [70, 7],
  ])(
    'beside %d sentences of 20 words, underlines the %d likeliest errors',
    async (count, budget) => {
      // The slips are 16 words, so 70 sentences pass 1,400.
      const editor = await opened({ a: [...EIGHT, ...sound(count)] });
      const best = EIGHT.slice(-budget).map(([id]) => id);
      expect([await underlined(editor), await listed(editor)]).toEqual([best, best]);
    },
  );

  it('is earned and spent by all files together', async () => {
    const editor = await opened({ a: slips(1, 3, 5, 7), b: [...slips(2, 4, 6, 8), ...sound(60)] });
    const [a, b] = [
      ['e1', 'e3', 'e5'],
      ['e2', 'e4', 'e6'],
    ];
    expect([await underlined(editor), await underlined(editor, 'b')]).toEqual([a, b]);
    expect(await listed(editor)).toEqual([...a, ...b]);
  });

  it('is earned and spent once by copies, which are all underlined', async () => {
    const copies = [...slips(1, 2), ...sound(40)];
    const editor = await opened({ a: [...copies, ...slips(3, 4, 5, 6)], b: copies });
    const best = ['e1', 'e2', 'e3', 'e4', 'e5'];
    expect([await underlined(editor), await listed(editor)]).toEqual([best, best]);
    expect(await underlined(editor, 'b')).toEqual(['e1', 'e2']);
  });

  it('is shared by all kinds', async () => {
    const lookAlike: Entry = ['letter', 'l\u0430ke/NOUN/0/root', [{ '0 root': 1 }]];
    const editor = await opened({ a: [...slips(1, 2, 3, 4, 5), lookAlike] });
    const best = ['e1', 'e2', 'e3', 'e4', 'letter'];
    expect([await underlined(editor), await listed(editor, { kinds: undefined })]).toEqual([
      best,
      best,
    ]);
  });

  it('goes to another file once an error is mended, and comes back with Undo', async () => {
    const editor = await opened({ a: slips(1, 2, 3, 4, 5), b: slips(6) });
    expect(await underlined(editor, 'b')).toEqual([]);
    editor.type('a.conllu', (text) => text.replace('mark', 'advmod'));
    expect(await underlined(editor, 'b')).toEqual(['e6']);
    editor.undo('a.conllu');
    expect(await underlined(editor, 'b')).toEqual([]);
  });

  it('binds the keys that go round, but not the quick fixes or the queue', async () => {
    const editor = await opened({ a: slips(6, 1, 2, 3, 4, 5) });
    const [{ workspace }, file] = [editor, editor.file('a.conllu')];
    await underlined(editor);
    expect(await doubtBeside(workspace, file, 0, 'next')).toMatchObject({ sentence: 2 });
    expect(await quickFixes(workspace, file.spotAt(2)!, 2)).toMatchObject([
      { title: 'Make ‘when’ advmod of ‘go6’' },
    ]);
    expect(await (await reviewIn(editor)).queue()).toHaveLength(6);
  });

  it('is spent on what is new since a revision', async () => {
    const editor = await opened({ a: slips(1, 2, 3, 4, 5, 6) });
    const [{ workspace }, file] = [editor, editor.file('a.conllu')];
    editor.disk.put(file.uri, textOf(slips(1, 2, 3, 4, 5)));
    editor.history.commit();
    await editor.save('a.conllu');
    const baseline = await Baseline.read(workspace.host, 'HEAD', [file.uri], validating({}));
    expect(await listed(editor, { baseline })).toEqual(['e6']);
    workspace.settings.update({ since: 'HEAD' });
    await underlined(editor);
    expect(await doubtBeside(workspace, file, 0, 'next')).toMatchObject({ sentence: 6 });
  });
});

it('the keys go through a sentence in the order of its words, whoever doubts them', async () => {
  const words = 'sun/NOUN/2/nsubj dried/VERB/3/amod figs/NOUN/0/root here/ADV/3/mark';
  const beliefs: LabelledMarginals = [
    { '2 nsubj': 1 },
    { '3 amod': 1 },
    { '0 root': 1 },
    { '3 advmod': 1, '3 mark': 1e-5 },
  ];
  const editor = await opened({ a: [['figs', words, beliefs]] });
  expect(await underlined(editor)).toHaveLength(2);
  const next = await doubtBeside(editor.workspace, editor.file('a.conllu'), 0, 'next');
  expect(next).toMatchObject({ word: 2 });
});

it('punctuation gets no underline, and is queued after a less surprising word', async () => {
  const editor = await opened({ a: [COMMA, slip(900)] });
  expect([await underlined(editor), await listed(editor)]).toEqual([['e900'], ['e900']]);
  expect(await (await reviewIn(editor)).queue()).toMatchObject([{ sentence: 2 }, { sentence: 1 }]);
});

describe('an uncertain attachment', () => {
  it.each([
    [{}, ['e1']],
    [{ 'uncertain-attachment': 'info' } as const, ['hesitant', 'e1']],
  ])('with the severities %j, gives %j', async (severities, ids) => {
    const editor = await opened({ a: [HESITANT, slip(1)] }, { severities });
    expect([await underlined(editor), await listed(editor)]).toEqual([ids, ids]);
  });

  it('is in the panel while it is off, as is a warning beyond the budget', async () => {
    const editor = await opened({ a: [HESITANT, ...slips(6, 1, 2, 3, 4, 5)] });
    await underlined(editor);
    const panel = { cursor: { line: 0 }, overlays: {} } as PanelEditor;
    const shownAt = (line: number) =>
      shownSentence(editor.workspace, panel, editor.file('a.conllu').spotAt(line)!).findings;
    expect([shownAt(0), shownAt(5)]).toMatchObject([
      [{ word: 2, code: 'uncertain-attachment' }],
      [{ word: 1, code: 'unlikely-attachment' }],
    ]);
  });

  it('is listed on request, after the warnings and outside their budget', async () => {
    const editor = await opened({ a: [HESITANT, ...slips(1, 2, 3, 4, 5)] });
    const ids = await listed(editor, { kinds: ['model'], hints: true });
    expect(ids).toEqual(['e1', 'e2', 'e3', 'e4', 'e5', 'hesitant']);
  });
});

it('when every word is ranked, what the parser rejects comes before what it agrees with', async () => {
  const close: Entry = [
    'close',
    'Say/VERB/0/root so/ADV/1/discourse',
    [{ '0 root': 1 }, { '1 advmod': 0.8, '1 discourse': 0.2 }],
  ];
  const agreed: Entry = [
    'agreed',
    'Eat/VERB/0/root figs/NOUN/1/obj',
    [{ '0 root': 1 }, { '1 obj': 0.7, '1 obl': 0.3 }],
  ];
  const editor = await opened({ a: [agreed, ...sound(1), COMMA, close, slip(1)] });
  expect(await listed(editor, { top: 4 })).toEqual(['e1', 'comma', 'close', 'agreed']);
});

describe('a word has one chance', () => {
  /** Of the last sentence's first word. */
  async function chanceIn(editor: MemoryEditor) {
    const file = editor.file('a.conllu');
    const isIt = ({ sentence, word, chance }: Finding) =>
      sentence === file.sentences.length && word === 1 && chance !== undefined;
    const underline = (await editor.diagnostics('a.conllu')).find(isIt)!;
    const others = [
      await checked(editor, { kinds: undefined }),
      await checked(editor, { kinds: undefined, top: 9 }),
      await (await reviewIn(editor)).queue(),
    ];
    const { chance, cells } = underline;
    expect(others.map((found) => found.find(isIt))).toMatchObject(
      others.map(() => ({ chance, cells })),
    );
    expect((await hoverAt(editor, file, underline)).text).toContain(leadOf(chance!));
    return chance!;
  }

  it('in the editor, the hover, the queue and check, through decisions and a reload', async () => {
    // So lenient that no decision takes the underline away.
    const thresholds = { ...DEFAULT_THRESHOLDS, unlikelyBelow: 1 };
    const editor = await opened({ a: slips(1, 2, 3) }, { thresholds });
    const review = await reviewIn(editor);
    const untaught = await chanceIn(editor);
    await review.apply(await review.queue(1));
    const raised = await chanceIn(editor);
    await review.keep(await review.queue(1));
    const lowered = await chanceIn(editor);
    expect(raised).toBeGreaterThan(Math.max(untaught, lowered));
    await editor.save('a.conllu');
    await editor.reload();
    expect(await chanceIn(editor)).toBe(lowered);
  });

  it('where the counts are sure of one relation, and the parser leans to another', async () => {
    const grown = (verb: string, deprel: string, belief: Record<string, number>): Entry => [
      verb,
      `tall/ADJ/2/${deprel} ${verb}/VERB/0/root`,
      [belief, { '0 root': 1 }],
    ];
    const usual = [...'abcdefghijklmnopqrstuvwx'].map((letter) =>
      grown(`grew${letter}`, 'xcomp', { '2 xcomp': 1 }),
    );
    const belief = { '2 advcl': 0.45, '2 obl': 0.3, '2 ccomp': 0.25, '2 obj': 1e-12 };
    await chanceIn(await opened({ a: [...usual, grown('stood', 'obj', belief)] }));
  });
});

it('the hover’s link mends a tag together with its arc', async () => {
  const editor = new MemoryEditor({
    'a.conllu': conllu('The/VERB/3/xcomp cat/NOUN/3/nsubj slept/VERB/0/root'),
  });
  const file = await editor.open('a.conllu');
  const joint = (await editor.diagnostics('a.conllu')).find(({ cells }) => cells?.upos)!;
  const { text, links } = await hoverAt(editor, file, joint);
  expect(text).toContain('and tag it DET');
  await applyRequest(editor.workspace, links[0]);
  expect(sentencesOf(editor.text('a.conllu')!)[0].words[0]).toMatchObject({
    upos: 'DET',
    ...joint.cells,
  });
});
