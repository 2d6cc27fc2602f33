import { isReleaseFile } from '../../../conllu/treebanks';
import { counted } from '../../../findings/wording';
import { nameOf, pathOf, type Uri } from '../../../host/uri';
import { InputError } from '../../../storage/input-error';
import { isAbort } from '../../../workers/pool';
import { Delayed, type Work } from '../../pacing';
import type { Baseline } from '../../since/baseline';
import { baselineInSettings } from '../../since/new-findings';
import type { TreebankMembers } from '../../state/treebank';
import { TreebankValidator } from '../../validator';
import type { Workspace } from '../../workspace';
import { CheckResults } from './check-results';
import { checkFile, hasProblems, record, type FileCheck } from './file-check';
import type { Disk } from './page';

const REPORT_EVERY_MS = 200;

/** Files that are checked together: a treebank's release files, whose ids must differ, or one other. */
type Unit = readonly Uri[];

type Advance = NonNullable<Work['advance']>;

/** Shows work's progress, and lets the user cancel it. A refresh was not asked for. */
export type Watch = (
  isRefresh: boolean,
  work: (signal: AbortSignal, advance: Advance) => Promise<void>,
) => PromiseLike<void>;

export interface CheckSummary {
  readonly message: string;
  readonly hasProblems: boolean;
}

/** Checks files whether they are open or not, and keeps the results true as the files change. */
export class WorkspaceCheck {
  readonly results: CheckResults;
  private units: Unit[] = [];
  private readonly stale = new Set<Unit>();
  /** Of the last check, on what it left out. */
  private readonly notes = new Set<string>();
  private running = new AbortController();
  private readonly refresh = new Delayed(1000, () => {
    const units = [...this.stale];
    this.stale.clear();
    if (units.length > 0) void this.check(units, true);
  });

  constructor(
    private readonly workspace: Workspace,
    private readonly disk: Disk,
    private readonly watch: Watch,
  ) {
    this.results = new CheckResults(workspace);
    workspace.validation.onDidChangeOptions(() => this.markStale(this.units));
    workspace.settings.onDidChange(['since'], () => this.markStale(this.units));
  }

  /** Checks one file, or else the whole workspace. Undefined if another check takes over. */
  async start(uri?: Uri): Promise<CheckSummary | undefined> {
    const units = uri
      ? [[uri]]
      : (await this.workspace.treebanks.discovery.inWorkspace()).flatMap(unitsOf);
    await this.clear();
    this.units = [...units];
    const checks = await this.check(units, false);
    return (
      checks && {
        message: [summaryOf(checks, units.flat().length), ...this.notes].join(' '),
        hasProblems: checks.some(hasProblems),
      }
    );
  }

  /** A file has changed on disk, or has been closed. */
  changed(uri: Uri): void {
    const unit = this.units.find((uris) => uris.includes(uri));
    // Live validation covers a file that is open and stands alone, until it is closed.
    if (unit && (unit.length > 1 || !this.workspace.files.get(uri)?.isOpen)) this.markStale([unit]);
  }

  clear(): Promise<void> {
    this.dispose();
    this.running = new AbortController();
    this.stale.clear();
    return this.results.update([], this.units.splice(0).flat());
  }

  dispose(): void {
    this.running.abort();
    this.refresh.dispose();
  }

  private markStale(units: readonly Unit[]): void {
    for (const unit of units) this.stale.add(unit);
    this.refresh.afterPause();
  }

  /** When the user cancels, the files that were finished stay listed. Undefined if superseded. */
  private async check(
    units: readonly Unit[],
    isRefresh: boolean,
  ): Promise<FileCheck[] | undefined> {
    const { signal: superseded } = this.running;
    const checks: FileCheck[] = [];
    try {
      await this.watch(isRefresh, async (cancelled, advance) => {
        const signal = AbortSignal.any([superseded, cancelled]);
        for await (const check of this.checkEach(units, advance, signal)) checks.push(check);
      });
    } catch (error) {
      if (!isAbort(error)) throw error;
    }
    if (superseded.aborted) return undefined;
    await this.results.update(checks, units.flat());
    return checks;
  }

  private async *checkEach(
    units: readonly Unit[],
    advance: Advance,
    signal: AbortSignal,
  ): AsyncGenerator<FileCheck> {
    const { workspace, disk } = this;
    const baselines = await this.baselinesOf(units.flat(), signal);
    const total = units.flat().length;
    let [started, reported, nextReport] = [0, 0, 0];
    for (const unit of units) {
      const validator = new TreebankValidator(await workspace.validation.options({ uri: unit[0] }));
      const earlier: FileCheck[] = [];
      for (const uri of unit) {
        signal.throwIfAborted();
        const finished = started++;
        // A deleted file has no problems. Any other failure is reported when the file is read.
        if (!(await workspace.host.files.stat(uri).catch(() => true))) continue;
        const onLine = (line: number): void => {
          if (Date.now() < nextReport) return;
          const note = `${nameOf(uri)}, line ${(line + 1).toLocaleString('en')}`;
          advance((finished - reported) / total, note);
          [reported, nextReport] = [finished, Date.now() + REPORT_EVERY_MS];
        };
        const baseline = baselines.get(uri);
        const context = { disk, validator, signal, baseline, earlier, onLine };
        const check = await checkFile(workspace, uri, context);
        earlier.push(check);
        yield check;
      }
      const held = validator.end();
      for (const check of held.length > 0 ? earlier : []) {
        const { uri, unsaved } = check;
        const name = workspace.host.files.describe(uri);
        const found = held.flatMap(([file, violation]) => (file === name ? violation : []));
        const novelty = baselines.get(uri)?.novelty(unsaved ? [[uri, unsaved]] : []);
        record(check, novelty?.newAmong(uri, found) ?? found);
      }
    }
  }

  /** None unless the settings name a revision. */
  private async baselinesOf(
    files: readonly Uri[],
    signal: AbortSignal,
  ): Promise<Map<Uri, Baseline>> {
    const { since } = this.workspace.settings.current;
    const baselines = new Map<Uri, Baseline>();
    this.notes.clear();
    for (const { uris } of since ? await this.workspace.treebanks.discovery.group(files) : []) {
      signal.throwIfAborted();
      const baseline = await baselineInSettings(this.workspace, uris);
      if (baseline instanceof InputError)
        this.notes.add(`Old findings count too: ${baseline.cause}.`);
      else {
        this.notes.add(`Only what is new since ${since} counts.`);
        for (const uri of uris) baselines.set(uri, baseline);
      }
    }
    return baselines;
  }
}

function unitsOf({ uris }: TreebankMembers): Unit[] {
  const isReleased = (uri: Uri): boolean => isReleaseFile(pathOf(uri));
  const sources = uris.filter((uri) => !isReleased(uri)).map((uri) => [uri]);
  return [...sources, uris.filter(isReleased)].filter((unit) => unit.length > 0);
}

/** "3 files: 2 errors, 1 warning. Checked at level 3 of 5." */
function summaryOf(checks: readonly FileCheck[], wanted: number): string {
  if (wanted === 0) return 'There are no treebank files in this workspace.';
  const totals = { error: 0, warning: 0, info: 0, hint: 0 };
  const coverages = new Map<string, number>();
  for (const { counts, coverage, violations } of checks) {
    const severities = new Map(violations.map(({ code, severity }) => [code, severity]));
    for (const [code, severity] of severities) totals[severity] += counts.get(code) ?? 0;
    const description = coverage ?? 'Could not be read.';
    coverages.set(description, (coverages.get(description) ?? 0) + 1);
    if (!coverage) totals.error++;
  }
  const files = counted(wanted, 'file');
  const scope = checks.length < wanted ? `Stopped after ${checks.length} of ${files}` : files;
  const levels = [...coverages].map(([description, count]) =>
    coverages.size > 1 ? `${description.slice(0, -1)} (${counted(count, 'file')}).` : description,
  );
  const found = `${counted(totals.error, 'error')}, ${counted(totals.warning, 'warning')}`;
  return [`${scope}: ${found}.`, ...levels].join(' ');
}
