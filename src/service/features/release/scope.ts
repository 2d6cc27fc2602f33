import type { PlacedSentence } from '../../../conllu/sentence';
import { CODES, isCode } from '../../../conllu/validation/codes';
import { languageOfFile } from '../../../conllu/validation/language';
import type { ValidationOptions } from '../../../conllu/validation/plan';
import { partOf, type Part } from '../../../findings/release/names';
import type { Root } from '../../../findings/release/root';
import { folderOf, joined, nameOf, type Uri } from '../../../host/uri';
import { paced, readInPieces } from '../../pacing';
import type { Workspace } from '../../workspace';
import { repositoryAt, rootOf } from './repository';
import { isReleased, type ReadableFile } from './sentences';

/** What would be released together. */
export interface Release {
  /** Absent for files that are in no UD repository. */
  readonly repository?: Uri;
  readonly files: readonly ReadableFile[];
}

/** What the check of a release covers. */
export interface Scope {
  readonly repository?: { readonly uri: Uri; readonly root: Root };
  readonly files: readonly ReadableFile[];
  /** Those of the files that are named as release files. */
  readonly released: readonly Uri[];
  readonly options: ValidationOptions;
  /** Size rules, by their codes. */
  readonly waived: readonly string[];
  /** Undefined for a file that UD does not count. */
  readonly partAt: (uri: Uri) => Part | undefined;
}

/** A repository is one release, however a project file divides it. @param folders Count even if they hold no treebank. */
export async function releasesAmong(
  workspace: Workspace,
  treebanks: readonly (readonly ReadableFile[])[],
  folders: readonly Uri[] = [],
): Promise<Release[]> {
  const releases = new Map<unknown, Release>();
  for (const files of treebanks) {
    const repository = await repositoryAt(workspace, folderOf(files[0].uri));
    const others = releases.get(repository)?.files ?? [];
    releases.set(repository ?? files, { repository, files: [...others, ...files] });
  }
  for (const repository of folders)
    if (!releases.has(repository)) releases.set(repository, { repository, files: [] });
  return [...releases.values()];
}

export async function scopeOf(
  workspace: Workspace,
  { repository: folder, files: given }: Release,
  signal?: AbortSignal,
): Promise<Scope> {
  const repository = folder
    ? { uri: folder, root: await rootOf(workspace.host.files, folder) }
    : undefined;
  const partAt = (uri: Uri): Part | undefined => {
    if (repository)
      return folderOf(uri) === folder ? repository.root.partOf(nameOf(uri)) : undefined;
    return isReleased({ uri }) ? partOf(nameOf(uri)) : undefined;
  };
  // UD reads every part, whichever files were asked for or excluded.
  const unasked = (repository?.root.names.map((name) => joined(repository.uri, name)) ?? [])
    .filter((uri) => partAt(uri) && !given.some((file) => file.uri === uri))
    .map((uri) => readable(workspace, uri, signal));
  const files = [...given, ...unasked];
  const governed = { uri: folder ? joined(folder, 'README.md') : files[0].uri };
  const options = await workspace.validation.options(governed, 'release');
  return {
    repository,
    files,
    released: files.filter(isReleased).map(({ uri }) => uri),
    options: asUdValidates(options, repository?.root),
    waived: workspace.settings.of(governed).project?.values.release?.waive ?? [],
    partAt,
  };
}

/** The tests for which UD could still reject the release, in words. */
export function untested({ repository, files, options, waived }: Scope): string[] {
  const { languageData, language, silenced = [] } = options;
  const hasLanguage = language ?? files.every(({ name }) => languageOfFile(name));
  const want = languageData ? !hasLanguage && 'a language' : 'the validator’s data';
  const level = Math.min(options.level ?? 5, want ? 3 : 5);
  return [
    ...(repository
      ? [
          'that the language and its code are in UD’s list',
          'that ‘Data available since’ fits UD’s past releases',
          'that the language has its page in UD’s documentation',
        ]
      : ['a repository’s names, files and README, since this folder is no UD repository']),
    ...(level < 5 ? [`validation above level ${level}${want ? `, for want of ${want}` : ''}`] : []),
    ...silenced.filter(isRejecting).map((code) => `${code}, which is ignored`),
    ...waived.map((rule) => `${rule}, which the project file waives`),
  ];
}

/** With its unsaved changes. */
export function readable({ host, files }: Workspace, uri: Uri, signal?: AbortSignal): ReadableFile {
  async function* blocks(): AsyncGenerator<PlacedSentence> {
    signal?.throwIfAborted();
    const text = host.editor?.unsavedText(uri) ?? (await files.storedText(uri));
    yield* paced(readInPieces(text), signal);
  }
  return { uri, name: host.files.describe(uri), blocks: blocks() };
}

/** A project may make a finding graver, but cannot make less of one that UD rejects. */
function asUdValidates(options: ValidationOptions, root: Root | undefined): ValidationOptions {
  const { severities = {}, silenced = [] } = options;
  return {
    ...options,
    strict: true,
    language: root?.language ?? options.language,
    severities: Object.fromEntries(
      Object.entries(severities).filter(([code]) => !isRejecting(code)),
    ),
    silenced: silenced.filter((code) => !isRejecting(code) || severities[code] !== 'off'),
  };
}

function isRejecting(code: string): boolean {
  return isCode(code) && CODES[code].severity === 'error';
}
