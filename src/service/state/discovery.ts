import {
  groupTreebanks,
  isReleaseFile,
  isTreebankFile,
  TREEBANK_GLOB,
} from '../../conllu/treebanks';
import type { Host } from '../../host/host';
import { folderOf, joined, pathOf, type Uri } from '../../host/uri';
import { workspaceFolderOf } from './places';
import type { Settings } from './settings';
import type { TreebankMembers } from './treebank';

/** Says which files belong together: as the settings have it, or else by their names and folders. */
export class Discovery {
  constructor(
    private readonly host: Host,
    private readonly settings: Settings,
  ) {}

  /** Undefined for a document that is no file. */
  async treebankOf(uri: Uri): Promise<TreebankMembers | undefined> {
    if (!this.host.files.isStored(uri)) return undefined;
    const hasFile = ({ uris }: TreebankMembers): boolean => uris.includes(uri);
    return (
      (await this.configured()).find(hasFile) ??
      guessedTreebanks([uri, ...(await this.near(uri))]).find(hasFile)
    );
  }

  async inWorkspace(): Promise<TreebankMembers[]> {
    const configured = await this.configured();
    const taken = new Set(configured.flatMap(({ uris }) => uris));
    const guessed = guessedTreebanks(await this.find(TREEBANK_GLOB)).map((members) => ({
      ...members,
      uris: members.uris.filter((uri) => !taken.has(uri)),
    }));
    return [...configured, ...guessed].filter(({ uris }) => uris.length > 0);
  }

  private configured(): Promise<TreebankMembers[]> {
    const [workspace] = this.host.editor?.folders ?? [];
    return Promise.all(
      Object.entries(this.settings.current.treebanks).map(async ([name, globs]) => {
        const found = await Promise.all([globs].flat().map((glob) => this.find(glob)));
        const uris = guessedTreebanks(found.flat()).flatMap(({ uris }) => uris);
        return {
          key: `${workspace && pathOf(workspace)}#${name}`,
          name,
          uris: uris.sort(sourcesFirst),
        };
      }),
    );
  }

  private async near(uri: Uri): Promise<Uri[]> {
    const workspace = workspaceFolderOf(this.host, uri);
    if (workspace) return this.find(TREEBANK_GLOB, workspace);
    const names = await this.host.files.namesIn(folderOf(uri));
    return names.filter(isTreebankFile).map((name) => joined(folderOf(uri), name));
  }

  private async find(glob: string, folder?: Uri): Promise<Uri[]> {
    return (await this.host.editor?.findFiles(glob, folder)) ?? [];
  }
}

export function guessedTreebanks(uris: readonly Uri[]): TreebankMembers[] {
  const byPath = new Map(uris.map((uri) => [pathOf(uri), uri]));
  return groupTreebanks([...byPath.keys()].sort()).map(({ key, name, paths }) => ({
    key,
    name,
    uris: paths.flatMap((path) => byPath.get(path) ?? []),
  }));
}

function sourcesFirst(a: Uri, b: Uri): number {
  return Number(isReleaseFile(pathOf(a))) - Number(isReleaseFile(pathOf(b)));
}
