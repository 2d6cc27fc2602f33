import { GUIDELINES, guidelineUrl } from '../vocabulary';

export type Level = 1 | 2 | 3 | 4 | 5;
export type ViolationSeverity = 'error' | 'warning';

/** What a test takes for granted. A file in another scheme is spared the topics it lacks. */
export type TestTopic =
  'format' | 'tree' | 'metadata' | 'spacing' | 'tags' | 'features' | 'relations' | 'enhanced';

interface CodeDescription {
  readonly level: Level;
  readonly severity: ViolationSeverity;
  readonly topic: TestTopic;
  /** The guideline that the test enforces. */
  readonly url: string;
}

const FORMAT = `${GUIDELINES}/format.html`;
const IDS = `${FORMAT}#words-tokens-and-empty-nodes`;
const MORPHOLOGY = `${FORMAT}#morphological-annotation`;
const SYNTAX = `${FORMAT}#syntactic-annotation`;
const MISC = `${FORMAT}#miscellaneous`;
const TEXT = `${FORMAT}#untokenized-text`;
const COMMENTS = `${FORMAT}#sentence-boundaries-and-comments`;
const PARAGRAPHS = `${FORMAT}#paragraph-and-document-boundaries`;
const ENHANCED = `${GUIDELINES}/u/overview/enhanced-syntax.html`;
const TYPOS = `${GUIDELINES}/u/overview/typos.html`;
const FUNCTION_WORDS = `${GUIDELINES}/u/overview/syntax.html#function-word-modifiers`;
const TOKENIZATION = `${GUIDELINES}/u/overview/tokenization.html`;
const relation = (label: string): string => guidelineUrl('relation', label);
const feature = (label: string): string => guidelineUrl('feature', label);

function error(level: Level, topic: TestTopic, url: string): CodeDescription {
  return { level, severity: 'error', topic, url };
}

function warning(level: Level, topic: TestTopic, url: string): CodeDescription {
  return { level, severity: 'warning', topic, url };
}

/** Every test, under the id that the official validator gives it. */
export const CODES = {
  'empty-column': error(1, 'format', FORMAT),
  'empty-sentence': error(1, 'format', FORMAT),
  'extra-empty-line': error(1, 'format', FORMAT),
  'invalid-line': error(1, 'format', FORMAT),
  'invalid-whitespace': error(1, 'format', FORMAT),
  'invalid-whitespace-mwt': error(1, 'format', IDS),
  'invalid-word-id': error(1, 'format', IDS),
  'invalid-word-interval': error(1, 'format', IDS),
  'leading-whitespace': error(1, 'format', FORMAT),
  'misplaced-comment': error(1, 'format', FORMAT),
  'misplaced-empty-node': error(1, 'format', IDS),
  'misplaced-word-interval': error(1, 'format', IDS),
  'missing-empty-line': error(1, 'format', FORMAT),
  'non-unix-newline': error(1, 'format', FORMAT),
  'number-of-columns': error(1, 'format', FORMAT),
  'overlapping-word-intervals': error(1, 'format', IDS),
  'pseudo-empty-line': error(1, 'format', FORMAT),
  'repeated-whitespace': error(1, 'format', FORMAT),
  'reversed-word-interval': error(1, 'format', IDS),
  'trailing-whitespace': error(1, 'format', FORMAT),
  'unicode-normalization': error(1, 'format', FORMAT),
  'word-id-sequence': error(1, 'format', IDS),
  'word-interval-out': error(1, 'format', IDS),

  'deps-self-loop': error(2, 'enhanced', ENHANCED),
  'edeps-only-sometimes': error(2, 'enhanced', ENHANCED),
  'empty-misc': warning(2, 'format', MISC),
  'empty-misc-key': warning(2, 'format', MISC),
  'empty-node-nonempty-field': error(2, 'format', IDS),
  'empty-string-in-xpos': error(2, 'format', MORPHOLOGY),
  'empty-text': error(2, 'metadata', COMMENTS),
  'head-self-loop': error(2, 'tree', SYNTAX),
  'invalid-deprel': error(2, 'relations', SYNTAX),
  'invalid-deps': error(2, 'enhanced', ENHANCED),
  'invalid-edeprel': error(2, 'enhanced', ENHANCED),
  'invalid-ehead': error(2, 'enhanced', ENHANCED),
  'invalid-feature': error(2, 'features', MORPHOLOGY),
  'invalid-feature-value': error(2, 'features', MORPHOLOGY),
  'invalid-head': error(2, 'tree', SYNTAX),
  'invalid-parallel-id': error(2, 'metadata', COMMENTS),
  'invalid-sent-id': error(2, 'metadata', COMMENTS),
  'misc-attr-typo': warning(2, 'format', MISC),
  'misc-extra-space': warning(2, 'format', MISC),
  'missing-sent-id': error(2, 'metadata', COMMENTS),
  'missing-spaceafter': error(2, 'spacing', TEXT),
  'missing-text': error(2, 'metadata', COMMENTS),
  'multiple-newdoc': error(2, 'metadata', PARAGRAPHS),
  'multiple-newpar': error(2, 'metadata', PARAGRAPHS),
  'multiple-parallel-id': error(2, 'metadata', COMMENTS),
  'multiple-roots': error(2, 'relations', relation('root')),
  'multiple-sent-id': error(2, 'metadata', COMMENTS),
  'multiple-text': error(2, 'metadata', COMMENTS),
  'mwt-nonempty-field': error(2, 'format', IDS),
  'non-tree': error(2, 'tree', SYNTAX),
  'non-unique-parallel-id': error(2, 'metadata', COMMENTS),
  'non-unique-sent-id': error(2, 'metadata', COMMENTS),
  'nospaceafter-yes': error(2, 'spacing', TEXT),
  'parallel-id-alt': error(2, 'metadata', COMMENTS),
  'parallel-id-part': error(2, 'metadata', COMMENTS),
  'repeated-deps': error(2, 'enhanced', ENHANCED),
  'repeated-feature': error(2, 'features', MORPHOLOGY),
  'repeated-feature-value': error(2, 'features', MORPHOLOGY),
  'repeated-misc': error(2, 'format', MISC),
  'slash-in-sent-id': error(2, 'metadata', COMMENTS),
  'spaceafter-empty-node': error(2, 'spacing', TEXT),
  'spaceafter-mwt-node': error(2, 'spacing', TEXT),
  'spaceafter-newdocpar': error(2, 'spacing', PARAGRAPHS),
  'spaceafter-value': error(2, 'spacing', TEXT),
  'text-extra-chars': error(2, 'spacing', TEXT),
  'text-form-mismatch': error(2, 'spacing', TEXT),
  'text-trailing-whitespace': error(2, 'metadata', COMMENTS),
  'unconnected-egraph': error(2, 'enhanced', ENHANCED),
  'unknown-ehead': error(2, 'enhanced', ENHANCED),
  'unknown-eudeprel': error(2, 'enhanced', ENHANCED),
  'unknown-head': error(2, 'tree', SYNTAX),
  'unknown-udeprel': error(2, 'relations', relation('')),
  'unknown-upos': error(2, 'tags', guidelineUrl('tag', '')),
  'unsorted-deps': error(2, 'enhanced', ENHANCED),
  'unsorted-deps-2': error(2, 'enhanced', ENHANCED),
  'unsorted-feature-values': error(2, 'features', MORPHOLOGY),
  'unsorted-features': error(2, 'features', MORPHOLOGY),

  '0-is-not-root': error(3, 'relations', relation('root')),
  'edeps-identical-to-basic-trees': error(3, 'enhanced', ENHANCED),
  'empty-node-after-eorphan': error(3, 'enhanced', ENHANCED),
  'enhanced-0-is-not-root': error(3, 'enhanced', ENHANCED),
  'enhanced-root-is-not-0': error(3, 'enhanced', ENHANCED),
  'eorphan-after-empty-node': error(3, 'enhanced', ENHANCED),
  'fixed-gap': warning(3, 'relations', relation('fixed')),
  'fixed-without-extpos': warning(3, 'features', feature('ExtPos')),
  'flat-foreign-upos-feats': warning(3, 'features', `${GUIDELINES}/foreign.html`),
  'goeswith-edeps': error(3, 'relations', TYPOS),
  'goeswith-feats': error(3, 'relations', TYPOS),
  'goeswith-gap': error(3, 'relations', TYPOS),
  'goeswith-lemma': error(3, 'relations', TYPOS),
  'goeswith-missing-typo': error(3, 'features', TYPOS),
  'goeswith-nospace': error(3, 'spacing', TYPOS),
  'goeswith-upos': error(3, 'relations', TYPOS),
  'leaf-aux-cop': error(3, 'relations', FUNCTION_WORDS),
  'leaf-cc': error(3, 'relations', FUNCTION_WORDS),
  'leaf-clf': error(3, 'relations', FUNCTION_WORDS),
  'leaf-det': error(3, 'relations', FUNCTION_WORDS),
  'leaf-fixed': error(3, 'relations', relation('fixed')),
  'leaf-goeswith': error(3, 'relations', relation('goeswith')),
  'leaf-mark-case': error(3, 'relations', FUNCTION_WORDS),
  'leaf-punct': error(3, 'relations', relation('punct')),
  'obl-should-be-nmod': error(3, 'relations', relation('obl')),
  'orphan-parent': warning(3, 'relations', relation('orphan')),
  'pron-det-without-prontype': warning(3, 'features', feature('PronType')),
  'punct-causes-nonproj': error(3, 'relations', relation('punct')),
  'punct-is-nonproj': error(3, 'relations', relation('punct')),
  'rel-upos-advmod': error(3, 'relations', relation('advmod')),
  'rel-upos-aux': error(3, 'relations', relation('aux')),
  'rel-upos-case': error(3, 'relations', relation('case')),
  'rel-upos-cc': error(3, 'relations', relation('cc')),
  'rel-upos-cop': error(3, 'relations', relation('cop')),
  'rel-upos-det': error(3, 'relations', relation('det')),
  'rel-upos-expl': error(3, 'relations', relation('expl')),
  'rel-upos-fixed': error(3, 'relations', relation('fixed')),
  'rel-upos-mark': error(3, 'relations', relation('mark')),
  'rel-upos-nummod': error(3, 'relations', relation('nummod')),
  'rel-upos-punct': error(3, 'relations', relation('punct')),
  'right-to-left-appos': error(3, 'relations', relation('appos')),
  'right-to-left-conj': error(3, 'relations', relation('conj')),
  'right-to-left-fixed': error(3, 'relations', relation('fixed')),
  'right-to-left-flat': error(3, 'relations', relation('flat')),
  'right-to-left-goeswith': error(3, 'relations', relation('goeswith')),
  'root-is-not-0': error(3, 'relations', relation('root')),
  'too-many-objects': error(3, 'relations', relation('obj')),
  'too-many-subjects': error(3, 'relations', relation('nsubj')),
  'upos-rel-punct': error(3, 'relations', relation('punct')),
  'verbform-fin-without-mood': warning(3, 'features', feature('Mood')),

  'feature-not-permitted': error(4, 'features', feature('')),
  'feature-unknown': error(4, 'features', feature('')),
  'feature-upos-not-permitted': error(4, 'features', feature('')),
  'feature-value-unknown': error(4, 'features', feature('')),
  'feature-value-upos-not-permitted': error(4, 'features', feature('')),
  'invalid-word-with-space': error(4, 'format', TOKENIZATION),
  'mwt-typo-repeated-at-word': error(4, 'features', TYPOS),
  'unknown-deprel': error(4, 'relations', relation('')),
  'unknown-edeprel': error(4, 'enhanced', ENHANCED),

  'aux-lemma': error(5, 'tags', guidelineUrl('tag', 'AUX')),
  'cop-lemma': error(5, 'relations', relation('cop')),

  // The official validator has no id for these.
  'binary-data': error(1, 'format', FORMAT),
  'byte-order-mark': warning(1, 'format', FORMAT),
  'line-too-long': error(1, 'format', FORMAT),
  'sentence-too-long': error(1, 'format', FORMAT),
  'spreadsheet-export': error(1, 'format', FORMAT),
  'too-many-marks': error(1, 'format', FORMAT),
  'unusual-line-separator': warning(1, 'format', FORMAT),
} satisfies Record<string, CodeDescription>;

export type Code = keyof typeof CODES;

export function isCode(name: string): name is Code {
  return Object.hasOwn(CODES, name);
}
