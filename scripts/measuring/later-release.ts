import {
  attribute,
  universalPart,
  type Column,
  type Row,
  type Sentence,
} from '../../src/conllu/sentence';
import type { Finding } from '../../src/findings/finding';
import { changedFeatures } from '../../src/lexicon/feature-changes';
import type { Decision, ReviewFinding } from '../../src/library/review';
import type { FindingRecord } from '../../src/service/records';

const COLUMNS = {
  'unlikely-attachment': ['head', 'deprel'],
  'unlikely-lemma': ['lemma'],
  'unlikely-tag': ['upos'],
  'unlikely-features': ['feats'],
} as const;

export type Kind = keyof typeof COLUMNS;

type Doubted = Pick<Finding | FindingRecord, 'sentence' | 'word' | 'code' | 'cells'> &
  Pick<Finding, 'columns'>;

/** Answers findings by what the maintainers did to the same words in a later release. */
export class LaterRelease {
  constructor(
    private readonly old: readonly Sentence[],
    private readonly later: readonly Sentence[],
  ) {}

  decisionOn(kind: Kind, { sentence, word, cells }: ReviewFinding): Decision {
    const [was, is] = [this.old, this.later].map((some) => some[sentence - 1].words[word - 1]);
    const suggested = { ...was, ...cells };
    // A finding about features speaks only of those that its suggestion changes.
    const features = changedFeatures(was.feats, cells ? suggested.feats : is.feats);
    // After a decision has moved a word, a finding may just ask for the old release back.
    const asksForOld = cells && valueOf(kind, suggested, features) === valueOf(kind, was, features);
    if (asksForOld || !isChanged(kind, was, is, features)) return { verdict: 'keep' };
    if (cells && valueOf(kind, suggested, features) === valueOf(kind, is, features))
      return { verdict: 'apply' };
    const corrected = COLUMNS[kind].map((column) => [column, is[column]]);
    return { verdict: 'correct', cells: Object.fromEntries(corrected) };
  }

  /** Whether a cell that a finding of any kind would change was changed. Here punctuation counts too. */
  hasChanged({ sentence, word, code, cells = {}, columns }: Doubted): boolean {
    const [was, is] = [this.old, this.later].map(
      (some) => some[(sentence ?? 0) - 1].words[(word ?? 0) - 1],
    );
    const features = changedFeatures(was.feats, cells.feats ?? is.feats);
    const doubted = columns ?? (Object.keys(cells) as Column[]);
    if (code in COLUMNS)
      return valueOf(code as Kind, was, features) !== valueOf(code as Kind, is, features);
    return doubted.some((column) => was[column] !== is[column]);
  }
}

/** Moved punctuation is not counted: scripts move it by the thousand. */
function isChanged(kind: Kind, was: Row, is: Row, features: readonly string[]): boolean {
  const isPunctuation = [was, is].some(({ deprel }) => universalPart(deprel) === 'punct');
  if (kind === 'unlikely-attachment' && isPunctuation) return false;
  return valueOf(kind, was, features) !== valueOf(kind, is, features);
}

function valueOf(kind: Kind, row: Row, features: readonly string[]): string {
  if (kind === 'unlikely-attachment') return `${row.head} ${universalPart(row.deprel)}`;
  if (kind === 'unlikely-features')
    return features.map((name) => attribute(row.feats, name)).join('|');
  return row[COLUMNS[kind][0]];
}
