import type { Column, PlacedSentence } from '../../conllu/sentence';
import { depsMismatches } from '../../findings/detectors/deps-mismatches';
import { ruleFindings } from '../../findings/detectors/project-rules';
import { ranges } from '../../findings/detectors/ranges';
import type { ChangeResult } from '../changes/commit';
import { changeOf } from '../changes/transaction';
import type { TreebankFile } from '../state/treebank';
import type { Workspace } from '../workspace';

/** A finding of a project's rule, a `deps-mismatch` or an `unusual-range`, that a person may overrule or has overruled. */
export interface Exception {
  readonly file: TreebankFile;
  readonly placed: PlacedSentence;
  /** Undefined for one about the whole sentence. */
  readonly word: number | undefined;
  readonly code: string;
  readonly isAccepted: boolean;
}

/** An exception lapses when one of these cells of its word changes. */
const RULE_COLUMNS: readonly Column[] = ['upos', 'head', 'deprel'];
const COLUMNS_BY_CODE: ReadonlyMap<string, readonly Column[]> = new Map([
  [depsMismatches.code, ['head', 'deprel', 'deps']],
  [ranges.code, ['form']],
]);

/** @param line Counted from 0. */
export function exceptionsOn(
  { findings, reviews, rules }: Workspace,
  file: TreebankFile,
  line: number,
): Exception[] {
  const spot = file.spotAt(line);
  if (!spot) return [];
  const { placed } = spot;
  const exception = (code: string, word: number | undefined): Exception => {
    const isAccepted = reviews.of(file).isExcepted(placed.sentence, word, code);
    return { file, placed, word, code, isAccepted };
  };
  const found = [
    ...ruleFindings(placed, rules.matchesIn(file, placed.sentence)),
    ...findings.marked(file, [placed], [depsMismatches, ranges]),
  ].flatMap((finding) => (finding.line === line ? exception(finding.code, finding.word) : []));
  const { word } = spot;
  const ofWord = word ? [...COLUMNS_BY_CODE.keys()].map((code) => exception(code, word)) : [];
  return found.concat(ofWord.filter(({ isAccepted }) => isAccepted));
}

/** Accepts it, or takes it back if it is accepted. */
export function toggleException(
  { changes }: Workspace,
  exception: Exception,
  note = '',
): Promise<ChangeResult> {
  const { word, code, isAccepted } = exception;
  const status = isAccepted ? 'reopened' : 'exception';
  const columns = COLUMNS_BY_CODE.get(code) ?? RULE_COLUMNS;
  const rulings = [{ status, code, columns, note, words: word ? [word] : [] }] as const;
  const title = `${isAccepted ? 'taking back ' : ''}the exception to ${code}`;
  return changes.commitOne(title, changeOf(exception, [], { rulings }));
}
