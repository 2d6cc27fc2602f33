import type { Severity } from '../findings/finding';
import { LikeProblems } from '../findings/like-problems';
import { exampleRecordOf, type ExampleRecord } from '../service/features/explained';
import {
  commonFormsOf,
  describeExpected,
  examplesOf,
  type Construction,
} from '../service/overview';
import type { FindingRecord } from '../service/records';
import type { TreebankFile } from '../service/state/treebank';
import { counted, print, printable, say } from './output';

/** A row of `check --summary --format json`. Other programs rely on these fields. */
interface SummaryRecord {
  readonly name: string;
  readonly code: string;
  readonly count: number;
  readonly expectedErrors: number;
  /** Only for what is certain: the validator's problems, and those of the project's rules. */
  readonly severity?: Severity;
  readonly treebank?: string;
  readonly forms?: readonly { readonly form: string; readonly count: number }[];
  readonly examples: readonly ExampleRecord[];
}

const ROWS_OF_TEXT = 20;
const PROBLEM_EXAMPLES = 3;

/** Gathers what `check --summary` prints: a row for each construction, and for each group of like problems. */
export class Summary {
  private readonly constructions: { record: SummaryRecord; weight: number }[] = [];
  private readonly problems = new LikeProblems<FindingRecord>(PROBLEM_EXAMPLES);

  /** Those with a score are left to the constructions, which hold the whole queue. */
  addFindings(records: readonly FindingRecord[]): void {
    for (const record of records)
      if (record.score === undefined && record.severity !== 'hint') this.problems.add(record);
  }

  addConstructions(all: readonly Construction[], nameOf: (file: TreebankFile) => string): void {
    for (const construction of all) {
      const { name, members, expectedErrors, weight } = construction;
      const record = {
        name,
        code: members[0].code,
        count: members.length,
        expectedErrors,
        treebank: members[0].file.treebank.members.name,
        forms: commonFormsOf(construction),
        examples: examplesOf(construction).map((one) =>
          exampleRecordOf(one, nameOf, one.cells?.head),
        ),
      };
      this.constructions.push({ record, weight });
    }
  }

  /** @param top How many constructions to print. By default, JSON has all. */
  async print(format: 'text' | 'json', top?: number): Promise<void> {
    const all = this.constructions.sort((a, b) => b.weight - a.weight).map(({ record }) => record);
    const listed = all.slice(0, top ?? (format === 'text' ? ROWS_OF_TEXT : Infinity));
    const rows = listed.concat(
      this.problems.groups.map(({ message, code, count, severity, members }) => ({
        name: message,
        code,
        count,
        expectedErrors: severity === 'info' ? 0 : count,
        severity,
        examples: members.map(({ file, line, message }) => ({ file, line, text: message })),
      })),
    );
    if (format === 'json')
      await print(`[${rows.map((row) => JSON.stringify(row)).join(',\n ')}]\n`);
    else await print(textOf(rows));
    if (all.length > listed.length)
      say(`${describeRest(all.slice(listed.length))}; --top N lists more.`);
  }
}

/** For a plain `check`. Undefined unless there is much more to see. */
export function pointerToSummary(unlisted: number): string | undefined {
  return unlisted < ROWS_OF_TEXT
    ? undefined
    : `The model or the counts disagree with ${counted(unlisted, 'more word')}; --summary groups them into constructions.`;
}

function textOf(rows: readonly SummaryRecord[]): string {
  const width = rows.reduce(
    (most, { count }) => Math.max(most, count.toLocaleString('en').length),
    0,
  );
  const indent = ' '.repeat(width + 3);
  return rows
    .flatMap(({ name, code, count, expectedErrors, severity, forms = [], examples: [example] }) => {
      const start = `${count.toLocaleString('en').padStart(width)}×  `;
      const place = `${example.file}:${example.line}`;
      if (severity)
        return [
          `${start}${severity}: ${name} [${code}]`,
          indent + (example.text === name ? place : `${example.text}  (${place})`),
        ];
      const common = forms.map(({ form, count }) => `‘${form}’ ${count}×`).join(', ');
      return [
        `${start}${name}: ${describeExpected(expectedErrors)}${common && ` (${common})`}`,
        `${indent}${example.text}  (${place})`,
      ];
    })
    .map((line) => `${printable(line)}\n`)
    .join('');
}

function describeRest(rows: readonly SummaryRecord[]): string {
  const sum = (field: 'count' | 'expectedErrors'): number =>
    rows.reduce((total, row) => total + row[field], 0);
  return `Not listed: ${counted(rows.length, 'construction')}, with ${counted(sum('count'), 'word')} and ${describeExpected(sum('expectedErrors'))}`;
}
