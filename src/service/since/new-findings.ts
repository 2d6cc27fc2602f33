import type { PlacedSentence } from '../../conllu/sentence';
import type { Finding } from '../../findings/finding';
import type { Novelty } from '../../findings/since/novelty';
import type { Host } from '../../host/host';
import { folderOf, type Uri } from '../../host/uri';
import { InputError } from '../../storage/input-error';
import { Emitter } from '../events';
import type { Documents } from '../state/documents';
import type { RuleSet } from '../state/rules';
import type { TreebankFile } from '../state/treebank';
import type { LiveValidation } from '../state/validation';
import { validating } from '../validator';
import { Baseline } from './baseline';
import { Hindsight, type Judges } from './hindsight';

interface SinceParts extends Judges {
  readonly host: Host;
  readonly files: Documents;
  readonly validation: LiveValidation;
}

/** How an open file stands to the revision. */
interface Standing {
  /** What the rest was worked out for. */
  readonly blocks: readonly PlacedSentence[];
  readonly isOpen: boolean;
  readonly rules: readonly RuleSet[];
  readonly baseline: Promise<Baseline | InputError>;
  readonly hindsight: Hindsight;
  /** Or why it cannot be told. */
  readonly novelty: Novelty | InputError;
}

/** Leaves out of open files what the revision in the settings had, as `check --since` does. */
export class NewFindings {
  private baselines = new WeakMap<TreebankFile, Standing['baseline']>();
  private hindsights = new WeakMap<TreebankFile, Hindsight>();
  private readonly standings = new WeakMap<TreebankFile, Standing>();
  private readonly shared = new WeakSet<Standing['baseline']>();
  private readonly updates = new WeakMap<TreebankFile, Promise<void>>();
  private readonly changed = new Emitter();
  private watched = new WeakSet<TreebankFile>();
  private watching = new AbortController();

  readonly onDidChange = this.changed.event;

  constructor(private readonly workspace: SinceParts) {
    const { settings, files, sources, validation } = workspace;
    const judgeAgain = (): void => {
      this.hindsights = new WeakMap();
      this.changed.fire();
    };
    settings.onDidChange(['since', 'isTrusted'], () => this.reread());
    settings.onDidChange(['since'], () => {
      if (!settings.current.since)
        for (const file of files.all) void validation.recall(file, false);
    });
    validation.onDidChangeOptions(() => this.reread());
    settings.onDidChange(['thresholds'], judgeAgain);
    sources.onDidChange(judgeAgain);
  }

  /** The revision may have moved, or a file has changed on disk, from which sentences may have come. */
  reread(changed?: Uri): void {
    const own = changed === undefined ? undefined : this.workspace.files.get(changed);
    const kept = own && this.baselines.get(own);
    this.baselines = new WeakMap(own && kept ? [[own, kept]] : []);
    if (changed === undefined) {
      this.watching.abort();
      [this.watched, this.watching] = [new WeakSet(), new AbortController()];
    }
    this.changed.fire();
  }

  /** As `Findings.diagnostics`. Where the revision cannot be read, every finding is shown. */
  diagnostics(file: TreebankFile, more?: readonly Finding[]): Finding[] | undefined {
    const { findings } = this.workspace;
    if (!this.appliesTo(file)) return findings.diagnostics(file, more);
    const standing = this.current(file);
    if (!standing) return void this.update(file);
    return findings.diagnostics(file, more, (all) => sifted(file, standing, all));
  }

  /** As `Findings.underlined`. Undefined until the file's text has been compared. */
  underlined(
    file: TreebankFile,
    marked = this.workspace.findings.warningsIn(file),
  ): Finding[] | undefined {
    const { findings } = this.workspace;
    if (!this.appliesTo(file) || marked.length === 0) return findings.underlined(file, marked);
    if (!this.current(file)) void this.update(file);
    const last = this.standings.get(file);
    return last?.blocks === file.document.blocks
      ? findings.underlined(file, marked, (all) => sifted(file, last, all))
      : undefined;
  }

  /** Why a file shows old findings too. */
  failureOf(file: TreebankFile): InputError | undefined {
    const novelty = this.standings.get(file)?.novelty;
    return this.appliesTo(file) && novelty instanceof InputError ? novelty : undefined;
  }

  /** Resolves when the file's present text has been compared with the revision. */
  update(file: TreebankFile): Promise<void> {
    const work = async (): Promise<void> => {
      while (this.appliesTo(file) && !this.current(file) && !file.lifetime.signal.aborted)
        this.standings.set(file, await this.compare(file));
      this.changed.fire();
    };
    const update = this.updates.get(file) ?? work().finally(() => this.updates.delete(file));
    this.updates.set(file, update);
    return update;
  }

  private appliesTo({ uri }: TreebankFile): boolean {
    return (
      Boolean(this.workspace.settings.current.since) && this.workspace.host.files.isStored(uri)
    );
  }

  private current(file: TreebankFile): Standing | undefined {
    const standing = this.standings.get(file);
    const isCurrent =
      standing?.blocks === file.document.blocks &&
      standing.isOpen === file.isOpen &&
      standing.baseline === this.baselines.get(file) &&
      standing.hindsight === this.hindsights.get(file) &&
      this.hasSameRules(standing);
    return isCurrent ? standing : undefined;
  }

  private hasSameRules({ rules }: Standing): boolean {
    return this.workspace.rules.all.every((set) => rules.includes(set));
  }

  private async compare(file: TreebankFile): Promise<Standing> {
    const { workspace } = this;
    const { isOpen } = file;
    const baseline = this.baselineOf(file);
    const [former] = await Promise.all([baseline, workspace.rules.check(file)]);

    const last = this.standings.get(file);
    const kept = last && this.hasSameRules(last) ? this.hindsights.get(file) : undefined;
    const hindsight = kept ?? new Hindsight(workspace);
    this.hindsights.set(file, hindsight);
    const [{ blocks }, rules] = [file.document, workspace.rules.all];
    const novelty =
      former instanceof InputError ? former : former.novelty(isOpen ? [[file.uri, blocks]] : []);
    const wasUd = !(novelty instanceof InputError) && novelty.wasUd(file.uri);
    if (isOpen) await workspace.validation.recall(file, wasUd && this.appliesTo(file));
    // The scheduler reports a model that fails. A changed sentence then shows its old findings too.
    if (!(novelty instanceof InputError))
      await hindsight.study(file, novelty.replacedIn(file.uri)).catch(() => {});
    return { blocks, isOpen, rules, baseline, hindsight, novelty };
  }

  /** Files that are not open share one, without the validator's findings, since they show none. */
  private baselineOf(file: TreebankFile): Standing['baseline'] {
    const known = this.baselines.get(file);
    if (known && this.shared.has(known) !== file.isOpen) return known;
    const { isOpen } = file;
    const others = isOpen ? [] : file.treebank.orderedFiles.filter((other) => !other.isOpen);
    const files = [...new Set([file, ...others])];
    const uris = files.map(({ uri }) => uri);
    const baseline = this.watch(file).then(() => baselineInSettings(this.workspace, uris, isOpen));
    if (!isOpen) this.shared.add(baseline);
    for (const one of files) this.baselines.set(one, baseline);
    return baseline;
  }

  private async watch(file: TreebankFile): Promise<void> {
    if (this.watched.has(file)) return;
    this.watched.add(file);
    const signal = AbortSignal.any([this.watching.signal, file.lifetime.signal]);
    await this.workspace.host.history?.watch(folderOf(file.uri), () => this.reread(), signal);
  }
}

function sifted(file: TreebankFile, { novelty, hindsight }: Standing, all: Finding[]): Finding[] {
  if (novelty instanceof InputError) return all;
  return novelty.newAmong(file.uri, all, hindsight.on(file)).filter(({ uri }) => !uri);
}

/** Of some files of one treebank. Or why it cannot be read. */
export async function baselineInSettings(
  { host, settings, validation }: SinceParts,
  uris: readonly Uri[],
  validates = true,
): Promise<Baseline | InputError> {
  const { since = 'HEAD' } = settings.current;
  return Baseline.read(
    host,
    since,
    uris,
    validates ? validating(await validation.options({ uri: uris[0] })) : undefined,
  ).catch((error: unknown) => {
    if (error instanceof InputError) return error;
    throw error;
  });
}
