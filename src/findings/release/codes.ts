export const DUPLICATE_SENTENCE = 'duplicate-sentence';
export const NEAR_DUPLICATE = 'near-duplicate';
export const SPLIT_DOCUMENT = 'split-document';
export const STALE_COPY = 'stale-copy';

/** UD excuses some old treebanks from these, so a project file can waive them. */
export const SIZE_RULES = ['train-size', 'dev-size', 'test-size'] as const;
export type SizeRule = (typeof SIZE_RULES)[number];

export const REPOSITORY_CODES = [
  'repository-name',
  'missing-file',
  'extra-file',
  'file-form',
  'contributing-text',
  'readme-section',
  'readme-metadata',
  'treebank-size',
  ...SIZE_RULES,
] as const;
export type RepositoryCode = (typeof REPOSITORY_CODES)[number];

export const RELEASE_CODES: readonly string[] = [
  DUPLICATE_SENTENCE,
  NEAR_DUPLICATE,
  SPLIT_DOCUMENT,
  STALE_COPY,
  ...REPOSITORY_CODES,
];
