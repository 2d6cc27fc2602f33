import {
  groupTreebanks,
  isReleaseFile,
  isTreebankFile,
  TREEBANK_GLOB,
} from '../../conllu/treebanks';
import { grouped } from '../../findings/since/origins';
import type { Host } from '../../host/host';
import { folderOf, joined, nameOf, pathOf, type Uri } from '../../host/uri';
import type { FileSettings } from './file-settings';
import { matcherOf } from './globs';
import { workspaceFolderOf } from './places';
import type { Settings } from './settings';
import type { TreebankMembers } from './treebank';

/** Says which files belong together: as the project or the settings have it, or else by their names and folders. */
export class Discovery {
  constructor(
    private readonly host: Host,
    private readonly settings: Settings,
  ) {}

  /** Undefined for a document that is no file. An excluded file stands alone. */
  async treebankOf(uri: Uri): Promise<TreebankMembers | undefined> {
    if (!this.host.files.isStored(uri)) return undefined;
    const { treebanks } = await this.settings.load(uri);
    if (await this.isExcluded(uri)) return { key: uri, name: nameOf(uri), uris: [uri] };
    const hasFile = ({ uris }: TreebankMembers): boolean => uris.includes(uri);
    // Only these can belong with it, so the projects of a large workspace's other folders are not looked for.
    const near = [...new Set([uri, ...(await this.near(uri))])].sort(byPath);
    const likely = this.divide(near, treebanks).find(hasFile)?.uris ?? [];
    return (await this.group(await this.included(likely))).find(hasFile);
  }

  async inWorkspace(): Promise<TreebankMembers[]> {
    return this.group(await this.included([...new Set(await this.find())].sort(byPath)));
  }

  /** In their order, but sources first. No treebank reaches across two project files. */
  async group(uris: readonly Uri[]): Promise<TreebankMembers[]> {
    for (const uri of uris) await this.settings.load(uri);
    const byProject = grouped(uris, (uri) => [this.settings.of({ uri }).project?.uri ?? '']);
    return [...byProject.values()].flatMap((some) =>
      this.divide(some, this.settings.of({ uri: some[0] }).treebanks),
    );
  }

  /** @param asked A file or a folder that is wanted, even if the project file leaves it out. */
  async isExcluded(uri: Uri, asked?: Uri): Promise<boolean> {
    const { base, excluded } = (await this.settings.load(uri)).treebanks;
    if (!base || excluded.length === 0) return false;
    const isNamed = matcherOf(base, excluded);
    return isNamed(uri) && !(asked && isNamed(asked));
  }

  async included(uris: readonly Uri[], asked?: Uri): Promise<Uri[]> {
    const kept: Uri[] = [];
    for (const uri of uris) if (!(await this.isExcluded(uri, asked))) kept.push(uri);
    return kept;
  }

  private divide(
    uris: readonly Uri[],
    { base, named, namedBase }: FileSettings['treebanks'],
  ): TreebankMembers[] {
    const bases = namedBase ? [namedBase] : (this.host.editor?.folders ?? []);
    const left = new Set(uris);
    const configured = Object.entries(bases.length > 0 ? named : {}).map(([name, globs]) => {
      const matchers = bases.map((folder) => matcherOf(folder, [globs].flat()));
      const taken = uris.filter((uri) => matchers.some((has) => has(uri)) && left.delete(uri));
      return { key: `${pathOf(bases[0])}#${name}`, name, uris: taken.sort(sourcesFirst) };
    });
    // The guess looks at all the files, so that naming some does not regroup the rest.
    const guessed = guessedTreebanks(uris).map(({ key, name, uris }) => ({
      key,
      name,
      uris: uris.filter((uri) => left.has(uri)),
    }));
    const root = base && pathOf(base);
    return [...configured, ...guessed]
      .filter(({ uris }) => uris.length > 0)
      .map((members) =>
        !root || members.key.startsWith(root)
          ? members
          : { ...members, key: `${root}#${members.name}` },
      );
  }

  private async near(uri: Uri): Promise<Uri[]> {
    const workspace = workspaceFolderOf(this.host, uri);
    if (workspace) return this.find(workspace);
    const names = await this.host.files.namesIn(folderOf(uri));
    return names.filter(isTreebankFile).map((name) => joined(folderOf(uri), name));
  }

  /** The editor's settings may name files with any ending, in any folder of the workspace. */
  private async find(folder?: Uri): Promise<Uri[]> {
    const { editor } = this.host;
    if (!editor) return [];
    const named = Object.values(this.settings.current.treebanks.named).flat();
    const found = [
      editor.findFiles(TREEBANK_GLOB, folder),
      ...named.map((glob) => editor.findFiles(glob)),
    ];
    return (await Promise.all(found)).flat();
  }
}

export function guessedTreebanks(uris: readonly Uri[]): TreebankMembers[] {
  const byPath = new Map(uris.map((uri) => [pathOf(uri), uri]));
  return groupTreebanks([...byPath.keys()]).map(({ key, name, paths }) => ({
    key,
    name,
    uris: paths.flatMap((path) => byPath.get(path) ?? []),
  }));
}

function sourcesFirst(a: Uri, b: Uri): number {
  return Number(isReleaseFile(a)) - Number(isReleaseFile(b));
}

function byPath(a: Uri, b: Uri): number {
  return decodeURIComponent(a) < decodeURIComponent(b) ? -1 : 1;
}
