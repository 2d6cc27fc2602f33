import type { Column, Sentence } from '../sentence';
import { UNIVERSAL_RELATIONS, UNIVERSAL_TAGS } from '../vocabulary';
import type { Level, TestTopic } from './codes';
import { RENAMED_RELATIONS } from './columns';
import { listChoices } from './report';

/** Those that a project can declare. CoNLL-U Plus declares itself. */
export const SCHEME_NAMES = ['ud', 'ud-v1', 'sud', 'conll-x', 'other-labels'] as const;
export type DeclaredScheme = (typeof SCHEME_NAMES)[number];
export type SchemeName = DeclaredScheme | 'conllu-plus';

/** The conventions that a file follows, and so the tests that make sense for it. */
export interface Scheme {
  readonly name: SchemeName;
  readonly highestLevel: Level;
  readonly skippedTopics: readonly TestTopic[];
  /** Why some tests are skipped, as a clause. */
  readonly reason?: string;
}

export const UD: Scheme = { name: 'ud', highestLevel: 5, skippedTopics: [] };

const SCHEMES: Record<DeclaredScheme, Scheme> = {
  ud: UD,
  'ud-v1': other('ud-v1', 'the labels are those of UD version 1', [
    'metadata',
    'tags',
    'relations',
    'enhanced',
  ]),
  sud: other('sud', 'the relations are those of SUD', ['relations', 'enhanced']),
  'conll-x': other('conll-x', 'the file is CoNLL-X', [
    'metadata',
    'spacing',
    'tags',
    'features',
    'relations',
    'enhanced',
  ]),
  'other-labels': other('other-labels', 'the labels are not those of UD', [
    'tags',
    'features',
    'relations',
    'enhanced',
  ]),
};

function other(name: SchemeName, reason: string, skippedTopics: TestTopic[]): Scheme {
  return { name, highestLevel: 2, skippedTopics, reason };
}

/** A file's scheme is judged from its first blocks, so that a stream need hold no more than these. */
export const SCHEME_SAMPLE_SIZE = 100;

/** Fewer unknown labels than this are taken for slips, however small the file. */
const FEWEST_FOREIGN_LABELS = 5;
const SUD_ONLY = new Set(['subj', 'comp', 'mod', 'udep', 'unk']);
const UD_ONLY = new Set('nsubj obj iobj obl nmod amod advmod case mark aux cop'.split(' '));
const VERSION_2_ONLY = new Set(['obj', 'obl', 'fixed', 'flat', 'orphan']);

/** Damage can make UD look like another scheme, so the sample decides only where none is known. */
export function schemeOf(sample: readonly Sentence[], known?: DeclaredScheme): Scheme {
  const scheme = known ? SCHEMES[known] : recogniseScheme(sample);
  return sample.length > 0 ? withoutMissingColumns(scheme, sample[0].layout) : scheme;
}

function recogniseScheme(sample: readonly Sentence[]): Scheme {
  const words = sample.flatMap((sentence) => sentence.words);
  const relations = mainRelations(sample);
  const tags = words.map(({ upos }) => upos.trim()).filter(isFilled);
  const foreignRelations = relations.filter((relation) => !UNIVERSAL_RELATIONS.has(relation));
  const foreignTags = tags.filter((tag) => !UNIVERSAL_TAGS.has(tag));

  const hasComments = sample.some(({ comments }) => comments.length > 0);
  const hasProjectiveHeads = words.length > 1 && words.every(({ deps }) => /^\d+$/.test(deps));
  const isAllForeign = isMostOf(foreignRelations, relations) && isMostOf(foreignTags, tags);
  if (!hasComments && (hasProjectiveHeads || isAllForeign)) return SCHEMES['conll-x'];
  if (areSud(relations)) return SCHEMES.sud;
  const renamed = relations.filter((relation) => RENAMED_RELATIONS.has(relation));
  if (renamed.length >= FEWEST_FOREIGN_LABELS && !relations.some((one) => VERSION_2_ONLY.has(one)))
    return SCHEMES['ud-v1'];

  const skippedTopics: TestTopic[] = [];
  if (isAnotherLabelSet(foreignTags, tags)) skippedTopics.push('tags', 'features');
  if (isAnotherLabelSet(foreignRelations, relations)) skippedTopics.push('relations', 'enhanced');
  return skippedTopics.length === 0 ? UD : { ...SCHEMES['other-labels'], skippedTopics };
}

/** In SUD, what follows the colon is no mere subtype: `comp:obj` and `comp:aux` are two relations. */
export function followsSud(sentences: readonly Sentence[]): boolean {
  return areSud(mainRelations(sentences.slice(0, SCHEME_SAMPLE_SIZE)));
}

function areSud(relations: readonly string[]): boolean {
  const sud = relations.filter((relation) => SUD_ONLY.has(relation));
  const ud = relations.filter((relation) => UD_ONLY.has(relation));
  return new Set(sud).size >= 2 && sud.length > 10 * ud.length;
}

/** Without subtypes, and without SUD's deep features and types. */
function mainRelations(sample: readonly Sentence[]): string[] {
  return sample
    .flatMap(({ words }) => words.map(({ deprel }) => deprel.split(/[:@/]/, 1)[0].trim()))
    .filter(isFilled);
}

const TOPICS_OF_COLUMN: [Column, TestTopic[]][] = [
  ['form', ['spacing']],
  ['upos', ['tags']],
  ['feats', ['features']],
  ['head', ['tree', 'relations']],
  ['deprel', ['relations']],
  ['deps', ['enhanced']],
  ['misc', ['spacing']],
];

function withoutMissingColumns(scheme: Scheme, layout: readonly string[]): Scheme {
  const missing = TOPICS_OF_COLUMN.filter(([column]) => !layout.includes(column));
  if (missing.length === 0) return scheme;
  const skippedTopics = [
    ...new Set([...scheme.skippedTopics, ...missing.flatMap(([, topics]) => topics)]),
  ];
  const lacksSyntax = skippedTopics.includes('tags') || skippedTopics.includes('relations');
  const lack = `the file has no ${listChoices(missing.map(([column]) => column.toUpperCase()))} column`;
  return {
    name: scheme === UD ? 'conllu-plus' : scheme.name,
    highestLevel: lacksSyntax ? 2 : scheme.highestLevel,
    skippedTopics,
    reason: scheme.reason ? `${scheme.reason}, and ${lack}` : lack,
  };
}

function isFilled(label: string): boolean {
  return label !== '_' && label !== '';
}

function isMostOf(foreign: string[], all: string[]): boolean {
  return new Set(foreign).size >= 3 && 2 * foreign.length > all.length;
}

function isAnotherLabelSet(foreign: string[], all: string[]): boolean {
  return (
    foreign.length >= FEWEST_FOREIGN_LABELS &&
    new Set(foreign).size >= 3 &&
    4 * foreign.length > all.length
  );
}
