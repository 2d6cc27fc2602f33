import { isCode, type ValidationOptions } from '../../conllu/validation';
import type { Finding, Severity } from '../../findings/finding';
import { DEFAULT_THRESHOLDS, type Thresholds } from '../../findings/thresholds';
import { resolved, type Uri } from '../../host/uri';
import type { Place } from './places';
import type { ProjectValues } from './project-file';

export type ValidationSettings = Omit<ValidationOptions, 'languageData'> & {
  readonly dataFolder?: Uri;
};

/** What the editor's settings, a project file and a command's flags can each say. */
export interface Layer {
  readonly thresholds?: Partial<Thresholds>;
  /** By code, where it is not the finding's own. */
  readonly severities?: Readonly<Record<string, Severity | 'off'>>;
  /** Instead of the bundled one. */
  readonly model?: Uri;
  /** Globs by a treebank's name, where the guess from paths is wrong. */
  readonly treebanks?: Readonly<Record<string, readonly string[]>>;
  readonly validation?: ValidationSettings;
}

/** A project file as it was saved. */
export interface Project extends Place {
  readonly values: ProjectValues;
  readonly problems: readonly Finding[];
}

/** What is in force for one file. */
export interface FileSettings extends Pick<Layer, 'model'> {
  readonly project?: Project;
  readonly thresholds: Thresholds;
  readonly severities: NonNullable<Layer['severities']>;
  readonly treebanks: {
    readonly named: NonNullable<Layer['treebanks']>;
    /** Where those globs start. Absent for the editor's, which start at each folder of the workspace. */
    readonly namedBase?: Uri;
    /** The project's. */
    readonly base?: Uri;
    readonly excluded: readonly string[];
  };
  readonly validation: ValidationSettings;
  /** A release must pass what annotators are spared, so it takes a level and ignored tests from flags alone. */
  readonly release: ValidationSettings;
}

/** Flags outrank the project, and that outranks the editor, key by key and code by code. */
export function fileSettings(
  editor: Layer,
  project: Project | undefined,
  flags: Layer,
  isTrusted: boolean,
): FileSettings {
  const { values = {}, base } = project ?? {};
  // A stranger's repository must not choose what is read from outside it.
  const uriOf = (path?: string): Uri | undefined =>
    base && path && isTrusted ? resolved(base, path) : undefined;
  const { ignore = [], dataFolder, ...checks } = values.validation ?? {};
  const severities = { ...editor.severities, ...values.severity, ...flags.severities };
  const off = Object.keys(severities).filter((code) => isCode(code) && severities[code] === 'off');
  const spared = editor.validation?.silenced?.filter((code) => !values.severity?.[code]) ?? [];
  const silenced = [...off, ...(flags.validation?.silenced ?? [])];
  const validation = overlaid<ValidationSettings>(
    editor.validation,
    { ...checks, dataFolder: uriOf(dataFolder), severities },
    flags.validation,
  );
  return {
    project,
    thresholds: overlaid(
      DEFAULT_THRESHOLDS,
      editor.thresholds,
      values.thresholds,
      flags.thresholds,
    ),
    severities,
    model: flags.model ?? uriOf(values.model) ?? editor.model,
    treebanks: {
      base,
      named: values.treebanks ?? editor.treebanks ?? {},
      namedBase: values.treebanks && base,
      excluded: values.exclude ?? [],
    },
    validation: { ...validation, silenced: [...spared, ...ignore, ...silenced] },
    release: { ...validation, level: flags.validation?.level, silenced },
  };
}

/** A later one wins, where it has a value. */
function overlaid<Values extends object>(...layers: (Partial<Values> | undefined)[]): Values {
  const entries = layers.flatMap((layer) => Object.entries(layer ?? {}));
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined)) as Values;
}
