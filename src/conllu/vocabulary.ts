import { universalPart } from './sentence';

export const GUIDELINES = 'https://universaldependencies.org';

/** The 37 relations of UD version 2, with their names in words. */
export const UNIVERSAL_RELATIONS: ReadonlyMap<string, string> = named({
  acl: 'clausal modifier of a noun',
  advcl: 'adverbial clause modifier',
  advmod: 'adverbial modifier',
  amod: 'adjectival modifier',
  appos: 'appositional modifier',
  aux: 'auxiliary',
  case: 'case marker',
  cc: 'coordinating conjunction',
  ccomp: 'clausal complement',
  clf: 'classifier',
  compound: 'compound',
  conj: 'conjunct',
  cop: 'copula',
  csubj: 'clausal subject',
  dep: 'unspecified dependency',
  det: 'determiner',
  discourse: 'discourse element',
  dislocated: 'dislocated element',
  expl: 'expletive',
  fixed: 'part of a fixed expression',
  flat: 'part of a flat expression',
  goeswith: 'part of a split word',
  iobj: 'indirect object',
  list: 'list item',
  mark: 'marker',
  nmod: 'nominal modifier',
  nsubj: 'nominal subject',
  nummod: 'numeric modifier',
  obj: 'object',
  obl: 'oblique nominal',
  orphan: 'orphan',
  parataxis: 'parataxis',
  punct: 'punctuation',
  reparandum: 'overridden disfluency',
  root: 'root',
  vocative: 'vocative',
  xcomp: 'open clausal complement',
});

/** The 17 parts of speech, with their names in words. */
export const UNIVERSAL_TAGS: ReadonlyMap<string, string> = named({
  ADJ: 'adjective',
  ADP: 'adposition',
  ADV: 'adverb',
  AUX: 'auxiliary',
  CCONJ: 'coordinating conjunction',
  DET: 'determiner',
  INTJ: 'interjection',
  NOUN: 'noun',
  NUM: 'numeral',
  PART: 'particle',
  PRON: 'pronoun',
  PROPN: 'proper noun',
  PUNCT: 'punctuation',
  SCONJ: 'subordinating conjunction',
  SYM: 'symbol',
  VERB: 'verb',
  X: 'other',
});

interface UniversalFeature {
  readonly name: string;
  /** From each value to its name in words. */
  readonly values: ReadonlyMap<string, string>;
}

export const UNIVERSAL_FEATURES: ReadonlyMap<string, UniversalFeature> = named({
  Abbr: feature('abbreviation', { Yes: 'abbreviated' }),
  Animacy: feature('animacy', {
    Anim: 'animate',
    Hum: 'human',
    Inan: 'inanimate',
    Nhum: 'non-human',
  }),
  Aspect: feature('aspect', {
    Hab: 'habitual',
    Imp: 'imperfect',
    Iter: 'iterative',
    Perf: 'perfect',
    Prog: 'progressive',
    Prosp: 'prospective',
  }),
  Case: feature('case', {
    Abe: 'abessive',
    Abl: 'ablative',
    Abs: 'absolutive',
    Acc: 'accusative',
    Add: 'additive',
    Ade: 'adessive',
    All: 'allative',
    Ben: 'benefactive',
    Cau: 'causative',
    Cmp: 'comparative',
    Cns: 'considerative',
    Com: 'comitative',
    Dat: 'dative',
    Del: 'delative',
    Dis: 'distributive',
    Ela: 'elative',
    Equ: 'equative',
    Erg: 'ergative',
    Ess: 'essive',
    Gen: 'genitive',
    Ill: 'illative',
    Ine: 'inessive',
    Ins: 'instrumental',
    Lat: 'lative',
    Loc: 'locative',
    Nom: 'nominative',
    Par: 'partitive',
    Per: 'perlative',
    Sbe: 'subelative',
    Sbl: 'sublative',
    Spl: 'superlative',
    Sub: 'subessive',
    Sup: 'superessive',
    Tem: 'temporal',
    Ter: 'terminative',
    Tra: 'translative',
    Voc: 'vocative',
  }),
  Clusivity: feature('clusivity', { Ex: 'exclusive', In: 'inclusive' }),
  Definite: feature('definiteness', {
    Com: 'complex',
    Cons: 'construct state',
    Def: 'definite',
    Ind: 'indefinite',
    Spec: 'specific indefinite',
  }),
  Degree: feature('degree', {
    Abs: 'absolute superlative',
    Aug: 'augmentative',
    Cmp: 'comparative',
    Dim: 'diminutive',
    Equ: 'equative',
    Pos: 'positive',
    Sup: 'superlative',
  }),
  Deixis: feature('relative location', {
    Abv: 'above',
    Bel: 'below',
    Even: 'at the same level',
    Med: 'medial',
    Nvis: 'not visible',
    Prox: 'proximate',
    Remt: 'remote',
  }),
  DeixisRef: feature('person that deixis is relative to', { 1: 'speaker', 2: 'hearer' }),
  Evident: feature('evidentiality', { Fh: 'firsthand', Nfh: 'non-firsthand' }),
  ExtPos: feature(
    'external part of speech',
    Object.fromEntries(
      [...UNIVERSAL_TAGS].filter(([tag]) => /^(AD.|AUX|.CONJ|DET|INTJ|PROP?N)$/.test(tag)),
    ),
  ),
  Foreign: feature('foreign word', { Yes: 'foreign' }),
  Gender: feature('gender', { Com: 'common', Fem: 'feminine', Masc: 'masculine', Neut: 'neuter' }),
  Mood: feature('mood', {
    Adm: 'admirative',
    Cnd: 'conditional',
    Des: 'desiderative',
    Imp: 'imperative',
    Ind: 'indicative',
    Int: 'interrogative',
    Irr: 'irrealis',
    Jus: 'jussive',
    Nec: 'necessitative',
    Opt: 'optative',
    Pot: 'potential',
    Prp: 'purposive',
    Qot: 'quotative',
    Sub: 'subjunctive',
  }),
  NounClass: feature(
    'noun class',
    Object.fromEntries([...nounClasses('Bantu', 23), ...nounClasses('Wol', 12)]),
  ),
  Number: feature('number', {
    Coll: 'collective',
    Count: 'count plural',
    Dual: 'dual',
    Grpa: 'greater paucal',
    Grpl: 'greater plural',
    Inv: 'inverse',
    Pauc: 'paucal',
    Plur: 'plural',
    Ptan: 'plurale tantum',
    Sing: 'singular',
    Tri: 'trial',
  }),
  NumType: feature('numeral type', {
    Card: 'cardinal',
    Dist: 'distributive',
    Frac: 'fraction',
    Mult: 'multiplicative',
    Ord: 'ordinal',
    Range: 'range',
    Sets: 'number of sets',
  }),
  Person: feature('person', { 0: 'zero', 1: 'first', 2: 'second', 3: 'third', 4: 'fourth' }),
  Polarity: feature('polarity', { Neg: 'negative', Pos: 'positive' }),
  Polite: feature('politeness', {
    Elev: 'elevating',
    Form: 'formal',
    Humb: 'humbling',
    Infm: 'informal',
  }),
  Poss: feature('possessive', { Yes: 'possessive' }),
  PronType: feature('pronominal type', {
    Art: 'article',
    Dem: 'demonstrative',
    Emp: 'emphatic',
    Exc: 'exclamative',
    Ind: 'indefinite',
    Int: 'interrogative',
    Neg: 'negative',
    Prs: 'personal',
    Rcp: 'reciprocal',
    Rel: 'relative',
    Tot: 'total',
  }),
  Reflex: feature('reflexive', { Yes: 'reflexive' }),
  Tense: feature('tense', {
    Fut: 'future',
    Imp: 'imperfect',
    Past: 'past',
    Pqp: 'pluperfect',
    Pres: 'present',
  }),
  Typo: feature('misspelled word', { Yes: 'misspelled' }),
  VerbForm: feature('verb form', {
    Conv: 'converb',
    Fin: 'finite',
    Gdv: 'gerundive',
    Ger: 'gerund',
    Inf: 'infinitive',
    Part: 'participle',
    Sup: 'supine',
    Vnoun: 'verbal noun',
  }),
  Voice: feature('voice', {
    Act: 'active',
    Antip: 'antipassive',
    Bfoc: 'beneficiary focus',
    Cau: 'causative',
    Dir: 'direct',
    Inv: 'inverse',
    Lfoc: 'location focus',
    Mid: 'middle',
    Pass: 'passive',
    Rcp: 'reciprocal',
  }),
});

const SECTIONS = {
  relation: { folder: 'dep', labels: UNIVERSAL_RELATIONS },
  tag: { folder: 'pos', labels: UNIVERSAL_TAGS },
  feature: { folder: 'feat', labels: UNIVERSAL_FEATURES },
};

/** The page on a label, leaving out its subtype or layer; the index for a label that has none. */
export function guidelineUrl(kind: 'relation' | 'tag' | 'feature', label: string): string {
  const { folder, labels } = SECTIONS[kind];
  const universal = universalPart(label).split('[')[0];
  // Windows reserves the file name AUX, so the site adds an underscore.
  const page = labels.has(universal) ? universal.replace(/^aux$/i, '$&_') : 'index';
  return `${GUIDELINES}/u/${folder}/${page}.html`;
}

function named<Value>(entries: Record<string, Value>): Map<string, Value> {
  return new Map(Object.entries(entries));
}

function feature(name: string, values: Record<string, string>): UniversalFeature {
  return { name, values: named(values) };
}

function nounClasses(family: string, count: number): [string, string][] {
  return Array.from({ length: count }, (_, index) => [
    `${family}${index + 1}`,
    `class ${index + 1}`,
  ]);
}
