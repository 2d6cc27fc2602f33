import pLimit from 'p-limit';
import { withoutByteOrderMark } from '../../conllu/lines';
import type { Host } from '../../host/host';
import { folderOf, joined, nameOf, pathBelow, type Uri } from '../../host/uri';
import type { DistributionSettings } from '../../inference/scored-sentence';
import { DEFAULT_TIME_LIMIT } from '../../search/request';
import { decodeTreebank } from '../../storage/encoding';
import { InputError } from '../../storage/input-error';
import { OFFICIAL_DATA } from '../../storage/language-download';
import type { Source } from '../../workers/source';
import { Emitter, type Disposable } from '../events';
import { fileSettings, type FileSettings, type Layer, type Project } from './file-settings';
import { placesOf, type Place } from './places';
import { PROJECT_FILE, projectProblem, readProject } from './project-file';

/** What no project file can change. */
interface SessionValues {
  readonly isTrusted: boolean;
  readonly multiRoot: boolean;
  /** False neither reads nor writes stored judgements. It is asked once, at the start. */
  readonly isCaching?: boolean;
  /** For the background; by default the spare cores, up to three. */
  readonly threads?: number;
  /** Where the validator's data is downloaded from, if the user asks for that. */
  readonly dataSource: string;
  /** The git revision whose findings an editor hides. */
  readonly since?: string;
  /** A file, or false for none; by default the nearest to each treebank file. */
  readonly rules?: Uri | false;
  /** In seconds, for a pattern on one sentence. */
  readonly timeLimit: number;
  /** Serves every file, in place of a model. */
  readonly imported?: Source;
  /** In place of the panel's. */
  readonly controls?: Partial<DistributionSettings>;
}

/** An editor's settings. Without an editor they are a caller's flags, which outrank project files. */
export type SettingValues = SessionValues & Layer;

type InForce = SessionValues & FileSettings;

const DEFAULTS: SettingValues = {
  isTrusted: true,
  multiRoot: false,
  isCaching: true,
  dataSource: OFFICIAL_DATA,
  timeLimit: DEFAULT_TIME_LIMIT,
};

/** The settings in force for each file: the editor's or the caller's, and its project file's. */
export class Settings {
  private values: SettingValues;
  /** Cached, since this is asked for every sentence. */
  private readonly folderOfFile = new Map<Uri, Uri | undefined>();
  private governing = new Map<Uri | undefined, Project | undefined>([[undefined, undefined]]);
  private readonly inForce = new Map<Project | undefined, InForce>();
  private readonly inTurn = pLimit(1);
  private readonly changed = new Emitter<readonly [before: InForce, after: InForce][]>();

  constructor(
    private readonly host: Host,
    values: Partial<SettingValues>,
  ) {
    this.values = { ...DEFAULTS, ...values };
  }

  /** Those of a file that has no project file. */
  get current(): InForce {
    return this.under(undefined);
  }

  /** Those that govern a file which has been loaded. */
  get projects(): Project[] {
    return [...new Set(this.governing.values())].filter((project) => project !== undefined);
  }

  of(file: { readonly uri: Uri } | undefined): InForce {
    return this.under(this.governing.get(file && this.folderOfFile.get(file.uri)));
  }

  /**
   * Resolves when `of` is true of a file. A faulty project file has no effect in an editor, which
   * shows its problems. Elsewhere this rejects with an `InputError`.
   */
  async load(uri: Uri): Promise<InForce> {
    const folder = this.folderOfFile.get(uri) ?? this.folderFor(uri);
    this.folderOfFile.set(uri, folder);
    if (!this.governing.has(folder)) await this.inTurn(() => this.meet(folder));
    const settings = this.of({ uri });
    const { project } = settings;
    if (this.host.editor || !project?.problems.length) return settings;
    const [{ message, line }] = project.problems;
    throw new InputError(this.host.files.describe(project.uri), message, line + 1);
  }

  /** The file of this name that governs a document, or else the place for one. None for an untitled one outside a workspace. */
  async placeFor(uri: Uri, name: string): Promise<Place | undefined> {
    const folder = this.folderFor(uri);
    if (!folder) return undefined;
    const { found, home } = await placesOf(this.host, joined(folder, name), name);
    return found.at(0) ?? home;
  }

  async changedOnDisk(uri: Uri): Promise<void> {
    const holdsOne = this.projects.some((project) => pathBelow(uri, project.uri) !== undefined);
    if (!holdsOne && nameOf(uri) !== PROJECT_FILE) return;
    await this.inTurn(async () => {
      const governing: typeof this.governing = new Map();
      for (const folder of this.governing.keys())
        governing.set(folder, await this.projectOf(folder, governing));
      this.change(() => (this.governing = governing));
    });
  }

  update(values: Partial<SettingValues>): void {
    this.change(() => (this.values = { ...this.values, ...values }));
  }

  /** For any file, whether the editor or a project file has changed them. */
  onDidChange(names: readonly (keyof InForce)[], listener: () => void): Disposable {
    const spell = (values: InForce): string => JSON.stringify(names.map((name) => values[name]));
    return this.changed.event(
      (pairs) => pairs.some(([before, after]) => spell(before) !== spell(after)) && listener(),
    );
  }

  /** A document that is no file, such as an import, goes by the workspace's first folder. */
  private folderFor(uri: Uri): Uri | undefined {
    return this.host.files.isStored(uri) ? folderOf(uri) : this.host.editor?.folders.at(0);
  }

  private under(project: Project | undefined): InForce {
    const { values } = this;
    const [editor, flags] = this.host.editor ? [values, {}] : [{}, values];
    const inForce = this.inForce.get(project) ?? {
      ...values,
      ...fileSettings(editor, project, flags, values.isTrusted),
    };
    this.inForce.set(project, inForce);
    return inForce;
  }

  private change(apply: () => void): void {
    const all = (): InForce[] => [...this.governing.values()].map((project) => this.under(project));
    const before = all();
    apply();
    this.inForce.clear();
    this.changed.fire(all().map((after, index) => [before[index], after]));
  }

  private async meet(folder: Uri | undefined): Promise<void> {
    if (this.governing.has(folder)) return;
    const project = await this.projectOf(folder, this.governing);
    const isNew = project && !this.projects.includes(project);
    this.governing.set(folder, project);
    if (isNew) this.changed.fire([[this.current, this.under(project)]]);
  }

  /** @param known Those that need not be read again. */
  private async projectOf(
    folder: Uri | undefined,
    known: typeof this.governing,
  ): Promise<Project | undefined> {
    if (!folder) return undefined;
    const { host } = this;
    const [place] = (await placesOf(host, joined(folder, PROJECT_FILE), PROJECT_FILE)).found;
    if (!place) return undefined;
    for (const project of known.values()) if (project?.uri === place.uri) return project;
    try {
      const text = decodeTreebank(await host.files.read(place.uri), PROJECT_FILE);
      return { ...place, ...readProject(withoutByteOrderMark(text)) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const problem = projectProblem(error.cause, { line: (error.line ?? 1) - 1 });
      return { ...place, values: {}, problems: [problem] };
    }
  }
}
