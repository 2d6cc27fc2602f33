/** Files that belong together: they share a language, conventions and an underline budget. */
interface TreebankFiles {
  /** Stable while the files stay where they are. */
  readonly key: string;
  readonly name: string;
  /** Sources first, then release files, which are often generated from them. */
  readonly paths: readonly string[];
}

/** What a treebank's file ends in, before any `.gz`. */
export const TREEBANK_EXTENSIONS = ['conllu', 'conllup', 'conll', 'conllx', 'cupt'];
export const TREEBANK_GLOB = `**/*.{${TREEBANK_EXTENSIONS.flatMap((end) => [end, `${end}.gz`]).join()}}`;
const TREEBANK_FILE = new RegExp(String.raw`\.(${TREEBANK_EXTENSIONS.join('|')})(\.gz)?$`, 'i');

/** `en_ewt` of `en_ewt-ud-dev.conllu`, `en_ewt.conllu` or `en_ewt.train.conllu.gz`. */
const CODED_NAME = /^([a-z]{2,3}_[a-z0-9]+)(?:-ud-[a-z-]+|[.-](?:train|dev|test))?\.(?:conll|cupt)/;
const RELEASE_NAME = /-ud-(train|dev|test)[^/]*$/;
const REPOSITORY = /^(.*?(?:^|\/)UD_[^/]+-[^/]+)\//;

/**
 * Guesses treebanks from paths with forward slashes. A UD repository is one. Otherwise, files with
 * the same UD code in one folder are one, together with the uncoded files in and below that folder
 * if it has no other code. What remains is grouped by folder.
 */
export function groupTreebanks(paths: readonly string[]): TreebankFiles[] {
  const codesByFolder = new Map<string, Set<string>>();
  for (const path of paths) {
    const code = codeOf(path);
    if (code)
      codesByFolder.set(
        folderOf(path),
        (codesByFolder.get(folderOf(path)) ?? new Set<string>()).add(code),
      );
  }

  const keyOf = (path: string): string => {
    const repository = REPOSITORY.exec(path)?.[1];
    if (repository) return repository;
    if (codeOf(path)) return `${folderOf(path)}/${codeOf(path)}`;
    let folder = folderOf(path);
    while (folder !== '' && !codesByFolder.has(folder)) folder = folderOf(folder);
    const [code, other] = codesByFolder.get(folder) ?? [];
    return code && !other ? `${folder}/${code}` : folderOf(path);
  };

  const groups = new Map<string, string[]>();
  for (const path of paths) {
    const key = keyOf(path);
    if (!groups.get(key)?.push(path)) groups.set(key, [path]);
  }
  return [...groups].map(([key, members]) => ({
    key,
    name: nameOf(key) || nameOf(members[0]),
    paths: members.sort((a, b) => Number(isReleaseFile(a)) - Number(isReleaseFile(b))),
  }));
}

export function isTreebankFile(path: string): boolean {
  return TREEBANK_FILE.test(path);
}

export function isUdRepositoryName(name: string): boolean {
  return REPOSITORY.test(`${name}/`);
}

export function isReleaseFile(path: string): boolean {
  return RELEASE_NAME.test(path);
}

function codeOf(path: string): string | undefined {
  return CODED_NAME.exec(nameOf(path))?.[1];
}

function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf('/'), 0));
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}
