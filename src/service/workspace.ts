import { REVIEW_FILE } from '../decisions/format';
import type { Host } from '../host/host';
import { nameOf, type Uri } from '../host/uri';
import { RULE_FILE_NAME } from '../search/rule-matches';
import { Changes } from './changes/commit';
import { NewFindings } from './since/new-findings';
import { Adjudications } from './state/adjudications';
import { Comparisons } from './state/comparisons';
import { Corrections } from './state/corrections';
import { Documents } from './state/documents';
import { Findings } from './state/findings';
import { Inspections } from './state/inspections';
import { Judgements } from './state/judgements';
import { Learned } from './state/learned';
import { Reviews } from './state/reviews';
import { Rules } from './state/rules';
import { Scheduler } from './state/scheduler';
import { Settings, type SettingValues } from './state/settings';
import { Sources } from './state/sources';
import { StoredJudgements } from './state/stored-judgements';
import type { TreebankFile } from './state/treebank';
import { Treebanks } from './state/treebanks';
import { LiveValidation } from './state/validation';
import { View } from './state/view';

/**
 * All the state behind the `Service`. Each part owns one piece of it, and knows only those above it.
 * A feature is a function of the whole.
 */
export class Workspace {
  readonly settings: Settings;
  readonly files: Documents;
  readonly treebanks: Treebanks;
  readonly view: View;
  readonly reviews: Reviews;
  readonly sources: Sources;
  readonly judgements: Judgements;
  readonly scheduler: Scheduler;
  readonly inspections: Inspections;
  readonly validation: LiveValidation;
  readonly rules: Rules;
  readonly learned: Learned;
  readonly findings: Findings;
  readonly newFindings: NewFindings;
  readonly corrections: Corrections;
  readonly comparisons: Comparisons;
  readonly adjudications: Adjudications;
  readonly changes: Changes;
  private readonly stored: StoredJudgements | undefined;

  constructor(
    readonly host: Host,
    values: Partial<SettingValues> = {},
  ) {
    const settings = (this.settings = new Settings(host, values));
    const files = (this.files = new Documents(host));
    const treebanks = (this.treebanks = new Treebanks(host, settings, files));
    const view = (this.view = new View(files));
    const reviews = (this.reviews = new Reviews(host, files));
    const sources = (this.sources = new Sources(host, settings, files, treebanks, reviews));
    const judgements = (this.judgements = new Judgements(files, reviews));
    const cache = settings.current.isCaching ? host.installation.cache : undefined;
    const stored = (this.stored = cache && new StoredJudgements(cache, judgements));
    this.scheduler = new Scheduler(settings, files, view, sources, judgements, reviews, stored);
    this.inspections = new Inspections(sources);
    this.validation = new LiveValidation(host, settings, files, treebanks);
    this.rules = new Rules(host, settings, files, treebanks);
    this.learned = new Learned(files, reviews);
    this.findings = new Findings(
      settings,
      files,
      view,
      reviews,
      judgements,
      this.validation,
      this.rules,
      this.learned,
    );
    this.newFindings = new NewFindings(this);
    this.corrections = new Corrections(files, treebanks, reviews, judgements, this.findings);
    this.comparisons = new Comparisons(files);
    this.adjudications = new Adjudications(host.editor?.memory, sources);
    this.changes = new Changes(this);
    if (host.editor) treebanks.onDidRegroup(() => files.all.length === 0 && this.release());
  }

  /** A file or a folder has changed on disk, or has come or gone. */
  async changedOnDisk(uri: Uri): Promise<void> {
    if (nameOf(uri) === RULE_FILE_NAME) this.rules.reload();
    this.sources.changedOnDisk(uri);
    await this.settings.changedOnDisk(uri);
    if (nameOf(uri) === REVIEW_FILE) await this.reviews.refresh();
    await this.treebanks.changedOnDisk(uri);
  }

  /** The editor has closed a file, perhaps without saving it. */
  closed(file: TreebankFile): void {
    this.changes.closed(file);
    this.treebanks.close(file);
  }

  /** Ends its threads, so that the process can. */
  async close(): Promise<void> {
    this.scheduler.cancel();
    for (const file of this.files.all) file.lifetime.abort();
    await this.release();
  }

  private async release(): Promise<void> {
    await Promise.all([this.sources.release(), this.rules.release(), this.stored?.flushed()]);
  }
}
