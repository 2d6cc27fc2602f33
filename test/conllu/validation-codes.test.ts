import { describe, expect, it } from 'vitest';
import { CODES, type Code, type LanguageData } from '../../src/conllu/validation';
import { hasData, readData } from '../support/data';
import { CLEAN, codesOf, OWLS, sentence, validate } from './samples';

const ROOT = '1 hoot VERB 0 root';
const ENHANCED_ROOT = `${ROOT} deps:0:root`;
const root = (cells: string) => sentence(`${ROOT} ${cells}`);
const under = (...rows: string[]) => sentence(ROOT, ...rows);
const edge = (deps: string) => sentence(ENHANCED_ROOT, `2 now ADV 1 advmod deps:${deps}`);
const commented = (...comments: string[]) => sentence(...comments, ROOT);
const parallel = (...ids: string[]) =>
  ids.map((id, index) => commented(`# sent_id = ${index}`, `# parallel_id = ${id}`)).join('');
const split = (first: string, second: string) =>
  sentence(`1 ho VERB 0 root ${first}`, `2 ot ${second}`);
const leaf = (tag: string, relation: string) =>
  under(`2 w ${tag} 1 ${relation}`, '3 mice NOUN 2 nmod');
const backwards = (relation: string) => sentence(`1 a X 2 ${relation}`, '2 b X 0 root');
const GAPPED = sentence(ENHANCED_ROOT, '1.1 hoot VERB _ _ deps:1:conj');
const ORPHANED = sentence(ENHANCED_ROOT, '2 now ADV 1 advmod deps:1:orphan');

/** For each code, a text that has the fault and the text that is to be underlined. */
const CASES: Record<Code, [text: string, marked: string]> = {
  'empty-column': [root('lemma:'), ''],
  'empty-sentence': [`# lost\n\n${OWLS}`, '# lost'],
  'extra-empty-line': [`\n${OWLS}`, ''],
  'invalid-line': [`hello\n${OWLS}`, 'hello'],
  'invalid-whitespace': [root('xpos:V·B'), ' '],
  'invalid-whitespace-mwt': [sentence('1-2 a·b', '1 a X 0 root', '2 b X 1 dep'), ' '],
  'invalid-word-id': [sentence('01 a X 0 root'), '01'],
  'invalid-word-interval': [sentence('1-2-3 ab', '1 a X 0 root', '2 b X 1 dep'), '1-2-3'],
  'leading-whitespace': [root('lemma:·hoot'), ' '],
  'misplaced-comment': [OWLS.replace('2\thoot', '# late\n2\thoot'), '# late'],
  'misplaced-empty-node': [sentence(ENHANCED_ROOT, '1.2 a X _ _ deps:1:dep'), '1.2'],
  'misplaced-word-interval': [sentence('1 a X 0 root', '1-2 ab', '2 b X 1 dep'), '1-2'],
  'missing-empty-line': [OWLS.slice(0, -1), '2\thoot\t_\tVERB\t_\t_\t0\troot\t_\t_'],
  'non-unix-newline': [OWLS.replaceAll('\n', '\r\n'), '# sent_id = Owls-hoot'],
  'number-of-columns': ['1\thoot\n\n', '1\thoot'],
  'overlapping-word-intervals': [
    sentence('1-2 ab', '1 a X 0 root', '2-3 bc', '2 b X 1 dep', '3 c X 1 dep'),
    '2-3',
  ],
  'pseudo-empty-line': [OWLS.replace('\n\n', '\n \n'), ' '],
  'repeated-whitespace': [root('lemma:a··b'), '  '],
  'reversed-word-interval': [sentence('2-1 ab', '1 a X 0 root', '2 b X 1 dep'), '2-1'],
  'trailing-whitespace': [root('lemma:hoot·'), ' '],
  'unicode-normalization': [root('lemma:cafe\u0301'), 'cafe\u0301'],
  'word-id-sequence': [under('3 now ADV 1 advmod'), '3'],
  'word-interval-out': [sentence('1-3 ab', '1 a X 0 root', '2 b X 1 dep'), '1-3'],

  'deps-self-loop': [edge('1:advmod|2:dep'), '2:dep'],
  'edeps-only-sometimes': [edge('1:advmod') + OWLS, '_'],
  'empty-misc': [root('misc:A=b||C=d'), ''],
  'empty-misc-key': [root('misc:A=b|=c'), '=c'],
  'empty-node-nonempty-field': [sentence(ENHANCED_ROOT, '1.1 a X _ conj deps:1:conj'), 'conj'],
  'empty-string-in-xpos': [root('xpos:'), ''],
  'empty-text': [commented('# text ='), '# text ='],
  'head-self-loop': [under('2 now ADV 2 advmod'), '2'],
  'invalid-deprel': [under('2 now ADV 1 Advmod'), 'Advmod'],
  'invalid-deps': [edge('advmod'), 'advmod'],
  'invalid-edeprel': [edge('1:obl:In'), '1:obl:In'],
  'invalid-ehead': [edge('one:advmod'), 'one:advmod'],
  'invalid-feature': [root('feats:Mood=Imp|tense=Past'), 'tense=Past'],
  'invalid-feature-value': [root('feats:Case=Acc,dat'), 'Case=Acc,dat'],
  'invalid-head': [under('2 now ADV -1 advmod'), '-1'],
  'invalid-parallel-id': [parallel('Owls'), '# parallel_id = Owls'],
  'invalid-sent-id': [commented('# sent_id = a b'), '# sent_id = a b'],
  'misc-attr-typo': [root('misc:Spaceafter=No'), 'Spaceafter=No'],
  'misc-extra-space': [root('misc:Gloss=·cry'), 'Gloss= cry'],
  'missing-sent-id': [OWLS.replace(/# sent_id.*\n/, ''), '1'],
  'missing-spaceafter': [sentence('# text = hoot!', ROOT, '2 ! PUNCT 1 punct'), '_'],
  'missing-text': [OWLS.replace('# text', '# text_en'), '1'],
  'multiple-newdoc': [commented('# newdoc', '# newdoc id=b'), '# newdoc id=b'],
  'multiple-newpar': [commented('# newpar a', '# newpar'), '# newpar'],
  'multiple-parallel-id': [
    commented('# parallel_id = c/1', '# parallel_id = c/2'),
    '# parallel_id = c/2',
  ],
  'multiple-roots': [under('2 screech VERB 0 root'), '0'],
  'multiple-sent-id': [commented('# sent_id = a', '# sent_id = b'), '# sent_id = b'],
  'multiple-text': [commented('# text = hoot', '# text = toot'), '# text = toot'],
  'mwt-nonempty-field': [sentence('1-2 ab NOUN', '1 a X 0 root', '2 b X 1 dep'), 'NOUN'],
  'non-tree': [under('2 a X 3 dep', '3 b X 2 dep'), '3'],
  'non-unique-parallel-id': [parallel('c/1', 'c/1'), '# parallel_id = c/1'],
  'non-unique-sent-id': [OWLS + OWLS, '# sent_id = Owls-hoot'],
  'nospaceafter-yes': [root('misc:NoSpaceAfter=Yes'), 'NoSpaceAfter=Yes'],
  'parallel-id-alt': [parallel('c/1/alt1', 'c/1/alt3'), '# parallel_id = c/1/alt3'],
  'parallel-id-part': [parallel('c/1/part1', 'c/1/part3'), '# parallel_id = c/1/part3'],
  'repeated-deps': [edge('1:advmod|1:advmod'), '1:advmod'],
  'repeated-feature': [root('feats:Mood=Imp|Mood=Ind'), 'Mood=Ind'],
  'repeated-feature-value': [root('feats:Mood=Imp,Imp'), 'Mood=Imp,Imp'],
  'repeated-misc': [root('misc:Lang=en|Lang=fr'), 'Lang=fr'],
  'slash-in-sent-id': [commented('# sent_id = a/b/c'), '# sent_id = a/b/c'],
  'spaceafter-empty-node': [
    sentence(ENHANCED_ROOT, '1.1 a X _ _ deps:1:dep misc:SpaceAfter=No'),
    'SpaceAfter=No',
  ],
  'spaceafter-mwt-node': [
    sentence('1-2 ab', '1 a X 0 root misc:SpaceAfter=No', '2 b X 1 dep'),
    'SpaceAfter=No',
  ],
  'spaceafter-newdocpar': [
    root('misc:SpaceAfter=No') + commented('# newpar', '# sent_id = b'),
    '# newpar',
  ],
  'spaceafter-value': [root('misc:SpaceAfter=Yes'), 'SpaceAfter=Yes'],
  'text-extra-chars': [commented('# text = hoot hoot'), '# text = hoot hoot'],
  'text-form-mismatch': [commented('# text = toot'), 'hoot'],
  'text-trailing-whitespace': [commented('# text = hoot  '), '  '],
  'unconnected-egraph': [edge('_'), '_'],
  'unknown-ehead': [edge('1.1:advmod'), '1.1:advmod'],
  'unknown-eudeprel': [edge('1:adverb'), '1:adverb'],
  'unknown-head': [under('2 now ADV 3 advmod'), '3'],
  'unknown-udeprel': [under('2 mice NOUN 1 dobj'), 'dobj'],
  'unknown-upos': [sentence('1 hoot VRB 0 root'), 'VRB'],
  'unsorted-deps': [edge('1:advmod|0:root'), '0:root'],
  'unsorted-deps-2': [edge('1:dep|1:advmod'), '1:advmod'],
  'unsorted-feature-values': [root('feats:Mood=Ind,Imp'), 'Mood=Ind,Imp'],
  'unsorted-features': [root('feats:NumType=Card|Number=Sing'), 'NumType=Card|Number=Sing'],

  '0-is-not-root': [sentence('1 hoot VERB 0 conj'), 'conj'],
  'edeps-identical-to-basic-trees': [edge('1:advmod'), '0:root'],
  'empty-node-after-eorphan': [ORPHANED + GAPPED, '1.1'],
  'enhanced-0-is-not-root': [edge('0:advmod'), '0:advmod'],
  'enhanced-root-is-not-0': [edge('1:root'), '1:root'],
  'eorphan-after-empty-node': [GAPPED + ORPHANED, '1:orphan'],
  'fixed-gap': [under('2 as ADV 1 advmod', '3 very ADV 1 advmod', '4 well ADV 2 fixed'), 'as'],
  'fixed-without-extpos': [
    under('2 as ADV 1 advmod feats:Degree=Pos', '3 well ADV 2 fixed'),
    'Degree=Pos',
  ],
  'flat-foreign-upos-feats': [
    sentence('1 et X 0 root feats:Foreign=Yes', '2 alii NOUN 1 flat:foreign'),
    'NOUN',
  ],
  'goeswith-edeps': [split('deps:0:root', 'X 1 goeswith deps:1:dep'), '1:dep'],
  'goeswith-feats': [split('feats:Typo=Yes', 'X 1 goeswith feats:Mood=Imp'), 'Mood=Imp'],
  'goeswith-gap': [under('2 now ADV 1 advmod', '3 ing X 1 goeswith'), 'hoot'],
  'goeswith-lemma': [split('feats:Typo=Yes', 'X 1 goeswith lemma:oot'), 'oot'],
  'goeswith-missing-typo': [split('feats:Mood=Imp', 'X 1 goeswith'), 'Mood=Imp'],
  'goeswith-nospace': [split('misc:SpaceAfter=No', 'X 1 goeswith'), 'SpaceAfter=No'],
  'goeswith-upos': [split('feats:Typo=Yes', 'NOUN 1 goeswith'), 'NOUN'],
  'leaf-aux-cop': [leaf('AUX', 'aux'), '2'],
  'leaf-cc': [leaf('CCONJ', 'cc'), '2'],
  'leaf-clf': [leaf('NOUN', 'clf'), '2'],
  'leaf-det': [leaf('DET', 'det'), '2'],
  'leaf-fixed': [leaf('ADP', 'fixed'), '2'],
  'leaf-goeswith': [leaf('X', 'goeswith'), '2'],
  'leaf-mark-case': [leaf('SCONJ', 'mark'), '2'],
  'leaf-punct': [leaf('PUNCT', 'punct'), '2'],
  'obl-should-be-nmod': [under('2 mice NOUN 1 obj', '3 fields NOUN 2 obl'), 'obl'],
  'orphan-parent': [under('2 mice NOUN 1 obj', '3 voles NOUN 2 orphan'), 'orphan'],
  'pron-det-without-prontype': [under('2 it PRON 1 obj feats:Person=3'), 'Person=3'],
  'punct-causes-nonproj': [
    under('2 very ADV 4 advmod', '3 , PUNCT 1 punct', '4 low ADV 1 advmod'),
    '1',
  ],
  'punct-is-nonproj': [under('2 mice NOUN 1 obj', '3 now ADV 1 advmod', '4 . PUNCT 2 punct'), '2'],
  'rel-upos-advmod': [under('2 night NOUN 1 advmod'), 'advmod'],
  'rel-upos-aux': [under('2 do VERB 1 aux'), 'aux'],
  'rel-upos-case': [under('2 two NUM 1 case'), 'case'],
  'rel-upos-cc': [under('2 plus NOUN 1 cc'), 'cc'],
  'rel-upos-cop': [under('2 is VERB 1 cop'), 'cop'],
  'rel-upos-det': [under('2 the DET 1 det feats:ExtPos=ADV'), 'det'],
  'rel-upos-expl': [under('2 there ADV 1 expl'), 'expl'],
  'rel-upos-fixed': [under('2 York PROPN 1 fixed'), 'fixed'],
  'rel-upos-mark': [under('2 that PRON 1 mark'), 'mark'],
  'rel-upos-nummod': [under('2 many ADJ 1 nummod'), 'nummod'],
  'rel-upos-punct': [under('2 * SYM 1 punct'), 'punct'],
  'right-to-left-appos': [backwards('appos'), '2'],
  'right-to-left-conj': [backwards('conj'), '2'],
  'right-to-left-fixed': [backwards('fixed'), '2'],
  'right-to-left-flat': [backwards('flat:name'), '2'],
  'right-to-left-goeswith': [backwards('goeswith'), '2'],
  'root-is-not-0': [under('2 toot VERB 1 root'), 'root'],
  'too-many-objects': [under('2 mice NOUN 1 obj', '3 voles NOUN 1 obj'), 'hoot'],
  'too-many-subjects': [under('2 owls NOUN 1 nsubj', '3 flying VERB 1 csubj:pass'), 'hoot'],
  'upos-rel-punct': [under('2 / PUNCT 1 cc'), 'cc'],
  'verbform-fin-without-mood': [root('feats:VerbForm=Fin'), 'VerbForm=Fin'],

  'feature-not-permitted': [root('feats:Case=Nom'), 'Case=Nom'],
  'feature-unknown': [root('feats:Mood=Ind|Pitch=Low'), 'Pitch=Low'],
  'feature-upos-not-permitted': [sentence('1 owl NOUN 0 root feats:Mood=Ind'), 'Mood=Ind'],
  'feature-value-unknown': [root('feats:Mood=Sad'), 'Mood=Sad'],
  'feature-value-upos-not-permitted': [root('feats:Mood=Imp'), 'Mood=Imp'],
  'invalid-word-with-space': [under('2 10·000 NUM 1 dep', '3 a·lot ADV 1 advmod'), 'a lot'],
  'mwt-typo-repeated-at-word': [
    sentence('1-2 ab _ _ _ feats:Typo=Yes', '1 a X 0 root feats:Typo=Yes', '2 b X 1 dep'),
    'Typo=Yes',
  ],
  'unknown-deprel': [under('2 now ADV 1 advmod:tmod'), 'advmod:tmod'],
  'unknown-edeprel': [edge('1:obl:under'), '1:obl:under'],
  'aux-lemma': [under('2 can AUX 1 aux lemma:can', '3 go AUX 1 aux lemma:go'), 'go'],
  'cop-lemma': [under('2 can AUX 1 cop lemma:can'), 'can'],

  'binary-data': ['\0', '\0'],
  'byte-order-mark': [`\uFEFF${OWLS}`, '\uFEFF# sent_id = Owls-hoot'],
  'line-too-long': ['x'.repeat(1_000_001), 'x'.repeat(1_000_001)],
  'sentence-too-long': ['#\n'.repeat(50_001), '#'],
  'spreadsheet-export': [`"# a, b"\n${OWLS}`, '"# a, b"'],
  'too-many-marks': [`# a${'\u0316'.repeat(1001)}\n${OWLS}`, `# a${'\u0316'.repeat(1001)}`],
  'unusual-line-separator': [root('lemma:a\u2028b'), '\u2028'],
};

const languageData: LanguageData = new Map([
  [
    'xx',
    {
      code: 'xx',
      features: new Map([
        [
          'Mood',
          {
            isPermitted: true,
            values: new Set(['Imp', 'Ind']),
            valuesByTag: new Map([['VERB', new Set(['Ind'])]]),
          },
        ],
        ['Case', { isPermitted: false, values: new Set(['Nom']), valuesByTag: new Map() }],
      ]),
      relations: new Set(['root', 'advmod', 'aux', 'cop', 'dep']),
      enhancedRelations: new Set(['root']),
      auxiliaries: new Set(['be', 'can']),
      copulas: new Set(['be']),
      wordsWithSpaces: [/^\d+ \d+$/],
    },
  ],
]);

const withSecondLanguage: LanguageData = new Map([
  ...languageData,
  [
    'yy',
    {
      ...languageData.get('xx')!,
      code: 'yy',
      relations: new Set(['dep:own']),
      enhancedRelations: new Set(['dep:own']),
    },
  ],
]);
const borrowed = (headCells: string) =>
  sentence(`${ENHANCED_ROOT} ${headCells}`, '2 si X 1 dep:own deps:0:root|1:dep:own misc:Lang=yy');

it.each([
  ['a slash in an id', commented('# sent_id = a/b'), ['slash-in-sent-id']],
  ['a key like sent_id', commented('# sent_id = a', '# sent_id2 = b'), ['invalid-sent-id']],
  ['a key like parallel_id', commented('# parallel_ids = b'), ['invalid-parallel-id']],
  ['two parts of one translation', parallel('c/1/alt1part1', 'c/1/alt1part2'), ['parallel-id-alt']],
  ['a part in one translation', parallel('c/1/alt1', 'c/1/alt2part1'), ['parallel-id-part']],
  [
    'a part after a translation',
    parallel('c/1/alt1', 'c/1/part1'),
    ['parallel-id-alt', 'parallel-id-part'],
  ],
  [
    'CorrectSpaceAfter inside a multiword token',
    sentence('1-2 ab', '1 a X 0 root misc:CorrectSpaceAfter=No', '2 b X 1 root'),
    ['spaceafter-mwt-node', 'root-is-not-0'],
  ],
  [
    'CorrectSpaceAfter on an empty node',
    sentence(ENHANCED_ROOT, '1.1 w X _ _ deps:0:root misc:CorrectSpaceAfter=No'),
    ['spaceafter-empty-node'],
  ],
  [
    'a paragraph whose id has no spaces around =',
    root('misc:SpaceAfter=No') + commented('# newpar id=p', '# sent_id = b'),
    ['spaceafter-newdocpar'],
  ],
  ['Ref twice', root('misc:Ref=1|Ref=2'), ['repeated-misc']],
  [
    'a name that heads a fixed expression',
    sentence('1 Isle PROPN 0 root', '2 of ADP 1 fixed'),
    ['rel-upos-fixed', 'fixed-without-extpos', 'unknown-deprel'],
  ],
  [
    'each value of a feature',
    root('feats:Mood=Imp,Sad'),
    ['feature-value-upos-not-permitted', 'feature-value-unknown'],
  ],
  ['a word of an unknown language', root('feats:Mood=Ind misc:Lang=zz'), ['feature-unknown']],
  [
    'features on an untagged empty node',
    sentence(ENHANCED_ROOT, '1.1 w _ _ _ feats:Mood=Ind deps:0:root'),
    ['feature-upos-not-permitted'],
  ],
  ['a subtype across languages', borrowed('lemma:hoot'), ['unknown-deprel', 'unknown-edeprel']],
  ['a subtype within the other language', borrowed('misc:Lang=yy'), []],
])('judges %s as the official validator does', (_, text, codes) =>
  expect(codesOf(text, { languageData: withSecondLanguage, language: 'xx' })).toEqual(codes),
);

it.each([
  ['nummod', 'NUM,SYM', ['rel-upos-nummod']],
  ['expl', 'PART,PRON', ['rel-upos-expl']],
  ['punct', 'PUNCT,SYM', ['rel-upos-punct']],
  ['det', 'DET,NOUN', []],
  ['case', 'ADP,PRON', []],
  ['case', 'PRON,SCONJ', ['rel-upos-case']],
])('judges %s with ExtPos=%s as the official validator does', (relation, tags, codes) =>
  expect(codesOf(under(`2 w X 1 ${relation} feats:ExtPos=${tags}`))).toEqual(codes),
);

describe('each code', () => {
  it.each(
    Object.entries(CASES).map(([code, [text, marked]]) => ({ code: code as Code, text, marked })),
  )('$code marks the place of its fault', ({ code, text, marked }) => {
    const { level } = CODES[code];
    const { violations } = validate(text, { level, languageData, language: 'xx' });
    const lines = text.split(/\r?\n/);
    const found = violations.filter((violation) => violation.code === code);
    expect(found.map(({ line, span }) => lines[line].slice(span?.start, span?.end))).toEqual([
      marked,
    ]);
    expect(found[0].url).toMatch(/^https:\/\/universaldependencies\.org\/.+\.html/);
    expect(codesOf(text, { level, languageData, language: 'xx', silenced: [code] })).not.toContain(
      code,
    );
  });

  it.skipIf(!hasData)('has the level and severity that the official validator gives it', () => {
    for (const line of readData('validator/codes.tsv').trim().split('\n').slice(1)) {
      const [code, level, severity] = line.split('\t');
      expect(CODES[code as Code], code).toMatchObject({ level: Number(level), severity });
    }
  });
});

it.each([
  ['a clean file', CLEAN],
  ['an empty file', ''],
  [
    'an outer subject',
    under('2 a NOUN 1 nsubj:outer', '3 b NOUN 1 nsubj', '4 c NOUN 1 nsubj misc:Subject=Outer'),
  ],
  [
    'a fixed expression with a fitting ExtPos',
    under('2 of ADP 1 advmod feats:ExtPos=ADV', '3 course NOUN 2 fixed'),
  ],
  ['a negated auxiliary', under('2 do AUX 1 aux', '3 not PART 2 advmod feats:Polarity=Neg')],
  ['an oblique of a nominal predicate', sentence('1 boss NOUN 0 root', '2 Monday PROPN 1 obl')],
  ...['AUX 2 cop', 'NOUN 2 nsubj', 'VERB 2 csubj'].map((clausal) => [
    `an oblique of a noun that has ${clausal}`,
    under('2 boss NOUN 1 obj', `3 w ${clausal}`, '4 Monday PROPN 2 obl'),
  ]),
  [
    'a negation inside a fixed expression',
    under(
      '2 of ADP 1 advmod feats:ExtPos=ADV',
      '3 course NOUN 2 fixed',
      '4 not PART 3 advmod feats:Polarity=Neg',
    ),
  ],
  ['an ExtPos whose first value fits', under('2 so X 1 advmod feats:ExtPos=ADV,CCONJ')],
  ['one slash in an id, while no language is checked', commented('# sent_id = a/b')],
  ['a letter with 1,000 marks', root(`lemma:x${'\u0316'.repeat(1000)}`)],
  ['a pronoun in a treebank without features', under('2 it PRON 1 obj')],
  ['a case marker in another script', edge('1:obl:arg:в_течение:gen')],
  ['translations in parts', parallel('c/1/alt1', 'c/2/part1', 'c/1/alt2', 'c/2/part2', 'c/3')],
  ['two documents with ids', commented('# newdoc id = a', '# newdoc id = b')],
  ['a paragraph with an id and one without', commented('# newpar id = a', '# newpar')],
  ['CorrectSpaceAfter on a token', root('misc:CorrectSpaceAfter=No')],
  [
    'crossing arcs without punctuation',
    under('2 a NOUN 1 obj', '3 now ADV 1 advmod', '4 b NOUN 2 nmod'),
  ],
])('accepts %s', (_, text) => expect(codesOf(text)).toEqual([]));
