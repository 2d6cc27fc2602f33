import { describe, expect, it } from 'vitest';
import { TAGS } from '../../src/decisions/log';
import { breachesIn } from '../../src/findings/customs/breaches';
import type { Depth } from '../../src/findings/detector';
import { changeOf } from '../../src/service/changes/transaction';
import { exceptionsOn, toggleException } from '../../src/service/features/exceptions';
import { quickFixes } from '../../src/service/features/fixes/quick-fixes';
import { Review } from '../../src/service/features/review/review';
import { breathe } from '../../src/service/pacing';
import { MemoryEditor } from '../support/memory-host';

/**
 * CoNLL-U from tokens that are separated by spaces. A word is `form/UPOS/head/deprel[/FEATS]`. Words that
 * are joined by `+` are one multiword token, whose form may come first, as in `du=`. `~` joins them without one.
 */
function written(text: string, id: string) {
  const rows: string[] = [];
  let count = 0;
  const tokens = text.split(' ').map((token) => {
    const [, given, rest] = /^(?:([^/]+)=)?(.*)/.exec(token)!;
    const words = rest.split(/[+~]/).map((word) => word.split('/'));
    const form = given ?? words.map(([form]) => form).join('');
    if (rest.includes('+'))
      rows.push(`${count + 1}-${count + words.length}\t${form}${'\t_'.repeat(8)}`);
    words.forEach(([form, upos, head, deprel, feats = '_'], index) => {
      const misc = rest.includes('~') && index < words.length - 1 ? 'SpaceAfter=No' : '_';
      rows.push(
        [++count, form, form.toLowerCase(), upos, '_', feats, head, deprel, '_', misc].join('\t'),
      );
    });
    return form;
  });
  return `# sent_id = ${id}\n# text = ${tokens.join(' ')}\n${rows.join('\n')}\n\n`;
}

/** `#` stands for letters that differ from one sentence to the next. */
function many(text: string, count = 24, name = 's') {
  const letters = (n: number) => [...String(n)].map((digit) => 'bcdfghjklm'[+digit]).join('');
  return Array.from({ length: count }, (_, n) =>
    written(text.replaceAll('#', letters(n)), name + n),
  ).join('');
}

/** The word in doubt is in a file of its own, and the model never answers. */
async function opened(odd: string, usual = '') {
  const editor = new MemoryEditor({ 'a.conllu': written(odd, 'odd'), 'b.conllu': usual });
  editor.workers.gate = new Promise(() => {});
  for (const path of ['b.conllu', 'a.conllu']) await editor.open(path);
  return editor;
}

/** From the index, which looks again only at the sentences that it is told of. */
async function warnings(editor: MemoryEditor, path = 'a.conllu') {
  const file = editor.file(path);
  await editor.workspace.treebanks.settled();
  await file.treebank.conventions.counted();
  return editor.workspace.findings.underlined(file);
}

async function candidates(editor: MemoryEditor, depth: Depth) {
  await warnings(editor);
  const file = editor.file('a.conllu');
  return editor.workspace.findings.candidates(file, file.document.sentences[0], depth);
}

async function fixed(editor: MemoryEditor) {
  const [{ line }] = await warnings(editor);
  const [fix] = await quickFixes(editor.workspace, editor.file('a.conllu').spotAt(line)!, line);
  await editor.workspace.changes.commit(fix.transaction);
  return editor.text('a.conllu');
}

const AGREEING = 'nov#/ADJ/2/amod/Gender=Fem cas#/NOUN/0/root/Gender=Fem';
const DISAGREEING = 'alt/ADJ/2/amod/Gender=Masc via/NOUN/0/root/Gender=Fem';
const CONTRACTED = 'go#/VERB/0/root+na/PART/1/mark';

describe.each([
  {
    name: 'a case that the relation does not take',
    usual: 'sah#/VERB/0/root es/PRON/1/obj/Case=Acc',
    odd: 'rief/VERB/0/root es/PRON/1/obj/Case=Dat',
    mended: ['Dat', 'Acc'],
    code: 'unlikely-features',
    says: 'As obj, a PRON has Case=Acc in 24 of 25 cases',
  },
  {
    name: 'a case that the adposition does not take',
    usual: 'mit/ADP/2/case Hut#/NOUN/0/root/Case=Dat',
    odd: 'mit/ADP/2/case Mut/NOUN/0/root/Case=Acc',
    mended: ['Acc', 'Dat'],
    code: 'unlikely-features',
    says: '‘mit’ takes Case=Dat in 24 of 25 cases',
  },
  {
    name: 'a modifier that disagrees',
    usual: AGREEING,
    odd: DISAGREEING,
    mended: ['Masc', 'Fem'],
    code: 'unlikely-features',
    says: 'its head ‘via’. As amod of a NOUN, an ADJ shares its Gender in 24 of 25 cases',
  },
  {
    name: 'a head that disagrees with a modifier whose gender is well attested',
    usual: 'la/DET/2/det/Gender=Fem cas#/NOUN/0/root/Gender=Fem',
    odd: 'la/DET/2/det/Gender=Fem mano/NOUN/0/root/Gender=Masc',
    mended: ['Masc', 'Fem'],
    code: 'unlikely-features',
    says: '‘mano’ has Gender=Masc for Gender=Fem. It disagrees with its det ‘la’',
  },
  {
    name: 'a feature that every other word with the tag has',
    usual: 'six/NUM/2/nummod/NumType=Card ox#/NOUN/0/root/Number=Plur',
    odd: 'page/NOUN/0/root/Number=Sing six/NUM/1/flat/_',
    mended: ['flat/_', 'flat/NumType=Card'],
    code: 'unlikely-features',
    says: 'a NUM has NumType in 24 of 25 cases',
  },
  {
    name: 'a relation that the tag never has there',
    usual: 'grew#/VERB/0/root tall/ADJ/1/xcomp',
    odd: 'stood/VERB/0/root tall/ADJ/1/obj',
    mended: ['obj', 'xcomp'],
    code: 'unlikely-attachment',
    says: 'an ADJ is xcomp in 24 of 25 cases',
  },
  {
    name: 'a finite verb with another tag',
    usual: 'ran#/VERB/0/root/Mood=Ind|VerbForm=Fin',
    odd: 'plants/NOUN/0/root/Mood=Ind|VerbForm=Fin',
    mended: ['NOUN', 'VERB'],
    code: 'unlikely-tag',
    says: 'is a VERB or an AUX in 24 of 25 cases',
  },
  ...['pas', 'psas', 'passs', 'pazs'].map((slip) => ({
    name: `the subtype ${slip}`,
    usual: 'jar#/NOUN/2/nsubj:pass shut/VERB/0/root',
    odd: `lid/NOUN/2/nsubj:${slip} shut/VERB/0/root`,
    mended: [slip, 'pass'],
    code: 'unlikely-subtype',
    says: `nsubj:pass 24 times, and nsubj:${slip} only here`,
  })),
  {
    name: 'a missing range',
    usual: CONTRACTED,
    odd: 'wan/VERB/0/root~na/PART/1/mark',
    mended: ['~', '+'],
    code: 'unusual-range',
    says: '‘wanna’ has no range line',
  },
  {
    name: 'a needless range',
    usual: CONTRACTED.replace('+', '~'),
    odd: 'wan/VERB/0/root+na/PART/1/mark',
    mended: ['+', '~'],
    code: 'unusual-range',
    says: '24 of 25 have none',
  },
])('$name', ({ usual, odd, mended: [from, to], code, says }) => {
  it('alone gets a warning, and its quick fix mends it', async () => {
    const editor = await opened(odd, many(usual));
    expect(await warnings(editor)).toMatchObject([
      { code, message: expect.stringContaining(says) },
    ]);
    expect(await warnings(editor, 'b.conllu')).toEqual([]);
    expect(await fixed(editor)).toBe(written(odd.replace(from, to), 'odd'));
    expect(await warnings(editor)).toEqual([]);
  });
});

it.each([
  [
    'a tag that the relation never has',
    'and/CCONJ/2/cc so#/ADV/0/root',
    'and/ADP/2/cc up/ADV/0/root',
    'cc is tagged CCONJ in 10 of 11',
  ],
  [
    'letters as punctuation',
    'so#/ADV/0/root !/PUNCT/1/punct',
    'oh/INTJ/0/root no/PUNCT/1/punct',
    'without letters in 10 of 11',
  ],
  [
    'a rare copula',
    'is/AUX/2/cop ill#/ADJ/0/root',
    'got/AUX/2/cop old/ADJ/0/root',
    'the copula is ‘is’ in 10 of 11',
  ],
  [
    'a dependent that the relation never has',
    'was/AUX/2/cop ill#/ADJ/0/root',
    'hope/VERB/0/root was/AUX/3/cop fun/NOUN/1/obj',
    'heads a clause in 10 of 11',
  ],
  ['a disagreement', AGREEING, DISAGREEING, 'shares its Gender in 10 of 11'],
])('queues %s without a warning while the counts are small', async (_, usual, odd, says) => {
  const editor = await opened(odd, many(usual, 10));
  expect(await warnings(editor)).toEqual([]);
  const file = editor.file('a.conllu');
  const { customs } = file.treebank.conventions;
  expect(breachesIn(file.sentences[0], customs).map(({ note }) => note)).toContainEqual(
    expect.stringContaining(says),
  );
  expect(await candidates(editor, 'review')).not.toEqual([]);
});

it.each([
  [
    'a language without that agreement',
    many(AGREEING.replace('Fem', 'Masc'), 24),
    'alt/ADJ/2/amod/Gender=Fem via/NOUN/0/root/Gender=Fem',
  ],
  ['one of several values', many(AGREEING), DISAGREEING.replace('Masc', 'Fem,Masc')],
  ['a typo that is marked', many(AGREEING), DISAGREEING.replace('Masc', 'Masc|Typo=Yes')],
  [
    'a noun that a numeral governs',
    many('mit/ADP/2/case Hut#/NOUN/0/root/Case=Dat'),
    'mit/ADP/3/case 5/NUM/3/nummod Mut/NOUN/0/root/Case=Gen',
  ],
  [
    'a subtype with another first letter',
    many('so#/ADV/2/advmod:tmod go/VERB/0/root'),
    'up/ADV/2/advmod:lmod go/VERB/0/root',
  ],
  ['a foreign name with a native ending', '', 'новый/ADJ/2/amod Linuxе/PROPN/0/root'],
  ['a symbol of two scripts', '', 'ten/NUM/2/nummod μm/NOUN/0/root'],
  ['a spelling that mixes scripts', many('hара/NOUN/0/root', 5), 'hайн/ADJ/0/root'],
])('has no doubt of %s', async (_, usual, odd) => {
  expect(await candidates(await opened(odd, usual), 'review')).toEqual([]);
});

it('warns of a modifier with a subject, unless the treebank has many', async () => {
  const odd = 'sun/NOUN/2/nsubj dried/VERB/3/amod figs/NOUN/0/root';
  const editor = await opened(odd);
  expect(await warnings(editor)).toMatchObject([{ word: 2, cells: { head: '3', deprel: 'acl' } }]);
  editor.type('b.conllu', () => many('ice#/NOUN/2/nsubj cut/VERB/3/amod rocks/NOUN/0/root', 2));
  expect(await warnings(editor)).toEqual([]);
});

describe('a look-alike letter', () => {
  it.each([
    ['Latin in Cyrillic', 'р\u0065ка', 'река'],
    ['Cyrillic in Latin', 'l\u0430ke', 'lake'],
    ['Latin in Greek', 'λόγ\u006fς', 'λόγος'],
    ['the greater part of a word', '\u0063\u006f\u0070ок', 'сорок'],
  ])('is mended in the form, the lemma and the text: %s', async (_, mixed, pure) => {
    const editor = await opened(`${mixed}/NOUN/0/root`);
    expect(await warnings(editor)).toMatchObject([
      { code: 'mixed-scripts', columns: ['form', 'lemma'] },
    ]);
    expect(await fixed(editor)).toBe(written(`${pure}/NOUN/0/root`, 'odd'));
  });

  it.each(['keep', 'apply'] as const)(
    'leaves the queue after %s, and comes back with Undo',
    async (answer) => {
      const editor = await opened('l\u0430ke/NOUN/0/root');
      const { workspace } = editor;
      const review = await Review.start(workspace, await workspace.treebanks.inWorkspace(), {
        codes: ['mixed-scripts'],
      });
      await review[answer](await review.queue());
      expect(await review.queue()).toEqual([]);
      await editor.press('undo');
      expect(await review.queue()).toHaveLength(1);
    },
  );
});

describe('a token left whole', () => {
  const usual = many('du=de/ADP/3/case+le/DET/3/det lac#/NOUN/0/root');
  const odd = 'Du/ADP/2/case nord/NOUN/0/root';

  it('gets a warning until it is accepted', async () => {
    const editor = await opened(odd, usual);
    const [{ message, line }] = await warnings(editor);
    expect(message).toBe(
      '‘Du’ is one word here, but a multiword token of ‘de le’ in 24 of 25 uses.',
    );
    const exceptions = () => exceptionsOn(editor.workspace, editor.file('a.conllu'), line);
    await toggleException(editor.workspace, exceptions()[0]);
    expect([await warnings(editor), exceptions()]).toMatchObject([[], [{ isAccepted: true }]]);
  });

  it('is a homograph once others are whole too', async () => {
    const editor = await opened(
      odd,
      usual + many('du=de/ADP/3/case+le/DET/3/det roi#/NOUN/0/root', 60, 't'),
    );
    expect(await warnings(editor)).toHaveLength(1);
    editor.type('b.conllu', (text) => text + many('du/DET/2/det vin#/NOUN/0/root', 2, 'u'));
    expect(await warnings(editor)).toEqual([]);
  });
});

describe('the counts', () => {
  it('follow an edit of another file', async () => {
    const editor = await opened(DISAGREEING, many(AGREEING, 19));
    expect(await warnings(editor)).toEqual([]);
    editor.type('b.conllu', (text) => text + many(AGREEING, 1, 't'));
    expect(await warnings(editor)).toMatchObject([
      { message: expect.stringContaining('20 of 21') },
    ]);
    editor.type('b.conllu', (text) => text.replace('Fem', 'Masc'));
    expect(await warnings(editor)).toEqual([]);
  });

  it('find the last word with an outcome that was common', async () => {
    const common = many('mal#/ADJ/2/amod/Gender=Masc ide#/NOUN/0/root/Gender=Fem', 250, 't');
    const editor = await opened(DISAGREEING, many(AGREEING) + common);
    expect(await warnings(editor)).toEqual([]);
    editor.type('b.conllu', () => many(AGREEING));
    expect(await warnings(editor)).toHaveLength(1);
  });

  it('let go of an exception that becomes common at once', async () => {
    const editor = await opened(DISAGREEING, many(AGREEING));
    expect(await warnings(editor)).toHaveLength(1);
    editor.type(
      'b.conllu',
      (text) => text + many(DISAGREEING.replace('alt', 'mal#').replace('via', 'ide#'), 250, 't'),
    );
    expect(await warnings(editor)).toEqual([]);
  });

  it('are not taken back once the last file has left memory', async () => {
    const editor = await opened(DISAGREEING, many(AGREEING));
    await warnings(editor);
    const { conventions } = editor.file('a.conllu').treebank;
    for (const path of ['b.conllu', 'a.conllu'])
      editor.workspace.treebanks.close(editor.file(path));
    for (let turn = 0; turn < 3; turn++) await breathe();
    expect(conventions.doubts.words).toBeGreaterThan(0);
  });

  it('take copies once', async () => {
    expect(await warnings(await opened(DISAGREEING, many(AGREEING, 1).repeat(30)))).toEqual([]);
  });

  it('blame nobody for disagreeing with a guess', async () => {
    const editor = await opened(
      DISAGREEING,
      many(AGREEING) + many('mal/ADJ/2/amod/Gender=Masc ide/NOUN/0/root/Gender=Fem', 1, 't'),
    );
    editor.type('b.conllu', (text) => text + many(AGREEING, 30, 'u'));
    expect(await warnings(editor)).toHaveLength(1);
    const spot = editor.file('a.conllu').spotAt(2)!;
    const rulings = [{ status: 'unreviewed', words: [2], columns: TAGS }] as const;
    await editor.workspace.changes.commitOne('guessing', changeOf(spot, [], { rulings }));
    expect(await warnings(editor)).toEqual([]);
    expect(await warnings(editor, 'b.conllu')).toMatchObject([
      { message: expect.stringContaining('54 of 55') },
    ]);
  });

  it('bear on no other sentence when an edit changes none of them', async () => {
    const editor = await opened(DISAGREEING, many(AGREEING));
    await warnings(editor);
    const reconsidered: unknown[] = [];
    editor
      .file('a.conllu')
      .treebank.conventions.onDidReconsider((some) => reconsidered.push(...some));
    editor.type('b.conllu', (text) => text.replace('\tnovb\tnovb', '\tnovb\tnov'));
    await warnings(editor);
    expect(reconsidered).not.toContain(editor.file('a.conllu').sentences[0]);
  });
});
