import type { ValidationOptions } from '../../conllu/validation';
import type { Severity } from '../../findings/finding';
import { DEFAULT_THRESHOLDS, type Thresholds } from '../../findings/thresholds';
import type { Host } from '../../host/host';
import type { Uri } from '../../host/uri';
import { DEFAULT_TIME_LIMIT } from '../../search/request';
import { OFFICIAL_DATA } from '../../storage/language-download';
import { Emitter, type Disposable } from '../events';

export interface SettingValues {
  readonly thresholds: Thresholds;
  /** By code, where it is not the detector's own. */
  readonly severities: Readonly<Record<string, Severity | 'off'>>;
  /** Instead of the bundled one. */
  readonly model?: Uri;
  readonly multiRoot: boolean;
  /** For the background; by default the spare cores, up to three. */
  readonly threads?: number;
  /** Globs by a treebank's name, where the guess from paths is wrong. */
  readonly treebanks: Readonly<Record<string, readonly string[]>>;
  readonly validation: Omit<ValidationOptions, 'languageData'> & { readonly dataFolder?: Uri };
  /** Where the validator's data is downloaded from, if the user asks for that. */
  readonly dataSource: string;
  /** The git revision whose findings an editor hides. */
  readonly since?: string;
  /** A file, or false for none; by default the nearest to each treebank file. */
  readonly rules?: Uri | false;
  /** In seconds, for a pattern on one sentence. */
  readonly timeLimit: number;
}

const DEFAULTS: SettingValues = {
  thresholds: DEFAULT_THRESHOLDS,
  severities: {},
  multiRoot: false,
  treebanks: {},
  validation: {},
  dataSource: OFFICIAL_DATA,
  timeLimit: DEFAULT_TIME_LIMIT,
};

export class Settings {
  private values: SettingValues;
  private readonly changed = new Emitter<SettingValues>();

  constructor(
    private readonly host: Host,
    values: Partial<SettingValues>,
  ) {
    this.values = { ...DEFAULTS, ...values };
  }

  get current(): SettingValues {
    return this.values;
  }

  /** Resolves when `of` is true of a file. */
  async load(uri: Uri): Promise<void> {
    await (this.host && uri);
  }

  async changedOnDisk(uri: Uri): Promise<void> {
    await this.load(uri);
  }

  /** Those in force for one file. */
  of(file: { readonly uri: Uri }): SettingValues {
    return file && this.values;
  }

  update(values: Partial<SettingValues>): void {
    const before = this.values;
    this.values = { ...before, ...values };
    this.changed.fire(before);
  }

  onDidChange(names: readonly (keyof SettingValues)[], listener: () => void): Disposable {
    const spell = (values: SettingValues): string =>
      JSON.stringify(names.map((name) => values[name]));
    return this.changed.event((before) => spell(before) === spell(this.values) || listener());
  }
}
