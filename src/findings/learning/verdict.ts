import type { Row } from '../../conllu/sentence';
import type { Verdict } from '../../decisions/file-decisions';
import { logistic } from '../chance';
import type { Finding } from '../finding';

/**
 * An answer with all that is needed to learn from it.
 * @param row The word as it was when it was doubted.
 */
export function verdictOn(
  { code, columns = [], cells, prior }: Pick<Finding, 'code' | 'columns' | 'cells' | 'prior'>,
  row: Row,
  status: Verdict['status'],
  note = '',
): Verdict {
  return {
    status,
    code,
    columns,
    note,
    before: columns.map((column) => row[column]),
    suggested: cells && columns.map((column) => cells[column] ?? row[column]),
    chance: prior === undefined ? undefined : logistic(prior),
  };
}
