import { SEVERITIES } from '../findings/finding';
import type { FindingRecord } from '../service/records';
import { counted, print, printable, say } from './output';
import {
  KEPT_SARIF_RESULTS,
  MOST_SARIF_RESULTS,
  SARIF_OPENING,
  sarifClosing,
  sarifResult,
} from './sarif';
import type { Summary } from './summary';

export type FindingFormat = 'text' | 'json' | 'sarif';

interface Layout {
  readonly opening: string;
  readonly separator: string;
  item(record: FindingRecord): string;
  /** @param examples One of each code that was printed. */
  closing(examples: readonly FindingRecord[], failure?: string): string;
  /** How many findings it can hold, if not all. */
  readonly room?: number;
}

const LAYOUTS: Readonly<Record<FindingFormat, Layout>> = {
  text: {
    opening: '',
    separator: '',
    item: (record) =>
      textLines(record)
        .map((line) => `${printable(line)}\n`)
        .join(''),
    closing: () => '',
  },
  json: {
    opening: '[',
    separator: ',\n ',
    item: (record) => JSON.stringify(record),
    closing: () => ']\n',
  },
  sarif: {
    opening: SARIF_OPENING,
    separator: ',\n',
    item: sarifResult,
    closing: sarifClosing,
    room: MOST_SARIF_RESULTS,
  },
};

const EXAMPLES_PRINTED = 2;

/** No indented line has the shape of a finding's own, which other programs match. */
function textLines(record: FindingRecord): string[] {
  const {
    file,
    line,
    column,
    severity,
    message,
    code,
    sent_id,
    text,
    phrase,
    evidence,
    precedents = [],
  } = record;
  return [
    `${file}:${line}${column ? `:${column}` : ''}: ${severity}: ${message} [${code}]`,
    ...(text === undefined ? [] : [`    ${sent_id ?? `sentence ${record.sentence}`}  ${text}`]),
    ...(text === undefined || !evidence?.suggested
      ? []
      : [`    evidence: ${evidence.annotated} as annotated, ${evidence.suggested} as suggested`]),
    ...(phrase === undefined ? [] : [`    the phrase that would move: ${phrase}`]),
    ...precedents.flatMap(({ side, count, likeness, examples }, index) => [
      `    as ${side}: ${count === 0 ? 'nowhere else' : `${count.toLocaleString('en')}× elsewhere`}` +
        (likeness === precedents[index - 1]?.likeness ? '' : ` ${likeness}`),
      ...examples
        .slice(0, EXAMPLES_PRINTED)
        .map((example) => `      ${example.text}  (${example.file}:${example.line})`),
    ]),
  ];
}

/** Prints findings as they come, in any format, and counts them. Where room is short, the gravest get it. */
export class FindingPrinter {
  private readonly layout: Layout;
  private readonly counts = { error: 0, warning: 0, info: 0, hint: 0 };
  private readonly examples = new Map<string, FindingRecord>();
  /** By severity, those that get the room that errors leave. */
  private readonly waiting = SEVERITIES.map((): FindingRecord[] => []);
  private listed = 0;
  private printed = 0;
  private isClosed = false;

  constructor(
    private readonly format: FindingFormat,
    private readonly options: { readonly hints: boolean },
    /** Takes the findings, which are then only counted here. */
    readonly summary?: Summary,
  ) {
    this.layout = LAYOUTS[format];
  }

  get errors(): number {
    return this.counts.error;
  }

  /** For the summary and the exit status, of findings that are not printed. */
  count(findings: readonly Pick<FindingRecord, 'severity'>[]): void {
    for (const { severity } of findings) this.counts[severity]++;
  }

  async print(records: readonly FindingRecord[]): Promise<void> {
    const { room } = this.layout;
    this.count(records);
    if (this.summary) return this.summary.addFindings(records);
    const atOnce: FindingRecord[] = [];
    for (const record of records) {
      if (record.severity === 'hint' && !this.options.hints) continue;
      this.listed++;
      const waiting = this.waiting[SEVERITIES.indexOf(record.severity)];
      if (room === undefined || record.severity === 'error') atOnce.push(record);
      else if (waiting.length < room) waiting.push(record);
    }
    await this.write(atOnce);
  }

  /** @param failure Why some files were not checked to their end. */
  async finish(failure?: string): Promise<void> {
    await this.write(this.waiting.flat());
    const { layout, listed, printed } = this;
    this.isClosed = true;
    await print(
      (printed === 0 ? layout.opening : '') + layout.closing([...this.examples.values()], failure),
    );
    if (this.format === 'sarif' && listed > KEPT_SARIF_RESULTS)
      say(
        `GitHub keeps only the ${counted(KEPT_SARIF_RESULTS, 'gravest result')} of these ${printed.toLocaleString('en')}.`,
      );
    if (printed < listed)
      say(
        `GitHub accepts ${counted(printed, 'result')}, so the least grave are left out: ${counted(listed - printed, 'finding')}.`,
      );
  }

  /** SARIF stays whole, and gives the cause, since it is often uploaded whatever the exit status. */
  async fail(cause: string): Promise<void> {
    if (this.format === 'sarif' && !this.isClosed) await this.finish(cause);
  }

  totals(files: number, since?: string): string {
    const { error, warning, hint } = this.counts;
    const hints =
      hint === 0
        ? ''
        : `, ${counted(hint, 'hint')}${this.options.hints ? '' : ' (--hints lists them)'}`;
    const scope = counted(files, 'file') + (since === undefined ? '' : `, new since ${since}`);
    return `${scope}: ${counted(error, 'error')}, ${counted(warning, 'warning')}${hints}.`;
  }

  private async write(records: readonly FindingRecord[]): Promise<void> {
    const { opening, separator, item, room = Infinity } = this.layout;
    let text = '';
    for (const record of records.slice(0, room - this.printed)) {
      text += (this.printed++ === 0 ? opening : separator) + item(record);
      this.examples.set(record.code, record);
    }
    await print(text);
  }
}
