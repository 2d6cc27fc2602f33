import type { Finding } from '../../findings/finding';
import { QUIET_PATTERN } from '../../findings/learning/lessons';
import { verdictOn } from '../../findings/learning/verdict';
import type { ChangeResult } from '../changes/commit';
import { changeOf, subjectOf } from '../changes/transaction';
import type { FileLesson } from '../state/learned';
import type { Spot, Treebank } from '../state/treebank';
import type { Workspace } from '../workspace';

/** A family of findings that gets no underline, because it was kept so often. */
export interface QuietPattern {
  /** "unlikely-attachment: flat here, compound expected (PROPN)" */
  readonly family: string;
  readonly keeps: readonly FileLesson[];
  readonly treebank: Treebank;
}

/** Lets a word's cells stand, outside the queue. The notes tell of a pattern that has gone quiet. */
export function keepWord(
  { changes, findings, learned }: Workspace,
  spot: Spot & { readonly word: number },
  asked: Pick<Finding, 'code' | 'columns'>,
  note = '',
): Promise<ChangeResult> {
  const { file, placed, word } = spot;
  const finding = findings
    .candidates(file, placed, 'all')
    .find((found) => found.word === word && found.code === asked.code);
  const verdict = verdictOn(finding ?? asked, placed.sentence.words[word - 1], 'keep', note);
  const change = changeOf(spot, [], { rulings: [{ ...verdict, words: [word] }] });
  return learned.noting([file.treebank], () =>
    changes.commitOne(`keeping ${subjectOf(spot)}`, change),
  );
}

export function quietPatterns({ learned, treebanks }: Workspace): QuietPattern[] {
  return treebanks.all.flatMap((treebank) =>
    learned.of(treebank).quiet.map(([family, keeps]) => ({ family, keeps, treebank })),
  );
}

/** Underlines their other words again. The kept ones stay kept. */
export function bringBack(
  { changes }: Workspace,
  patterns: readonly QuietPattern[],
): Promise<ChangeResult> {
  const keeps = patterns.flatMap(({ keeps }) => keeps);
  const exception = { status: 'exception', code: QUIET_PATTERN, columns: [] } as const;
  const excepting = keeps.flatMap(({ file, sentence, word }) => {
    const placed = file.find(sentence);
    const rulings = [{ ...exception, words: [word] }];
    return placed ? changeOf({ file, placed }, [], { rulings }) : [];
  });
  return changes.commit({ title: 'bringing back underlines', changes: excepting, scope: 'listed' });
}
