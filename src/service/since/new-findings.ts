import type { PlacedSentence } from '../../conllu/sentence';
import type { Finding } from '../../findings/finding';
import type { Novelty } from '../../findings/since/novelty';
import type { Uri } from '../../host/uri';
import { InputError } from '../../storage/input-error';
import { Emitter } from '../events';
import type { RuleSet } from '../state/rules';
import type { TreebankFile } from '../state/treebank';
import { validating } from '../validator';
import type { Workspace } from '../workspace';
import { Baseline } from './baseline';
import { Hindsight } from './hindsight';

/** How an open file stands to the revision. */
interface Standing {
  /** What the rest was worked out for. */
  readonly blocks: readonly PlacedSentence[];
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
  private readonly updates = new WeakMap<TreebankFile, Promise<void>>();
  private readonly changed = new Emitter();

  readonly onDidChange = this.changed.event;

  constructor(private readonly workspace: Workspace) {
    const { settings, sources, validation } = workspace;
    const judgeAgain = (): void => {
      this.hindsights = new WeakMap();
      this.changed.fire();
    };
    settings.onDidChange(['since'], () => this.reread());
    validation.onDidChangeOptions(() => this.reread());
    settings.onDidChange(['thresholds'], judgeAgain);
    sources.onDidChange(judgeAgain);
  }

  /** The revision may have moved, or a file has changed on disk, from which sentences may have come. */
  reread(changed?: Uri): void {
    const own = changed === undefined ? undefined : this.workspace.files.get(changed);
    const kept = own && this.baselines.get(own);
    this.baselines = new WeakMap(own && kept ? [[own, kept]] : []);
    this.changed.fire();
  }

  /** As `Findings.diagnostics`. Where the revision cannot be read, every finding is shown. */
  diagnostics(file: TreebankFile, more?: readonly Finding[]): Finding[] | undefined {
    const { findings } = this.workspace;
    if (!this.appliesTo(file)) return findings.diagnostics(file, more);
    const standing = this.current(file);
    if (!standing) return void this.update(file);
    const { novelty, hindsight } = standing;
    return novelty instanceof InputError
      ? findings.diagnostics(file, more)
      : findings.diagnostics(file, more, (all) =>
          novelty.newAmong(file.uri, all, hindsight.on(file)),
        );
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
    const baseline = this.baselines.get(file) ?? baselineInSettings(workspace, [file.uri]);
    this.baselines.set(file, baseline);
    const [former] = await Promise.all([baseline, workspace.rules.check(file)]);

    const last = this.standings.get(file);
    const kept = last && this.hasSameRules(last) ? this.hindsights.get(file) : undefined;
    const hindsight = kept ?? new Hindsight(workspace);
    this.hindsights.set(file, hindsight);
    const [{ blocks }, rules] = [file.document, workspace.rules.all];
    const novelty = former instanceof InputError ? former : former.novelty([[file.uri, blocks]]);
    // The scheduler reports a model that fails. A changed sentence then shows its old findings too.
    if (!(novelty instanceof InputError))
      await hindsight.study(file, novelty.replacedIn(file.uri)).catch(() => {});
    return { blocks, rules, baseline, hindsight, novelty };
  }
}

/** Of some files of one treebank, with the validator's findings. Or why it cannot be read. */
export async function baselineInSettings(
  { host, settings, validation }: Workspace,
  uris: readonly Uri[],
): Promise<Baseline | InputError> {
  const { since = 'HEAD' } = settings.current;
  return Baseline.read(
    host,
    since,
    uris,
    validating(await validation.options({ uri: uris[0] })),
  ).catch((error: unknown) => {
    if (error instanceof InputError) return error;
    throw error;
  });
}
